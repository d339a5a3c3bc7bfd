//! Finds, opens and migrates a SQLite database.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, SqlSafeStr, SqlitePool};

use super::StoreError;
use crate::embedded;

const READERS: u32 = 4;

/// Where a game is kept.
#[derive(Clone)]
pub struct Database(SqliteConnectOptions);

impl Database {
    pub fn in_folder(folder: &Path) -> Self {
        Self(SqliteConnectOptions::new().filename(folder.join("herumon.db")))
    }

    /// Its errors never quote the URL, which may hold a password.
    pub fn from_url(url: &str) -> Result<Self> {
        ensure!(
            url.starts_with("sqlite:"),
            "this build keeps games in SQLite only; give a database URL such as sqlite:game.db"
        );
        let options: SqliteConnectOptions = url.parse().context("the database URL cannot be read")?;
        let in_memory = url.contains(":memory:") || url.contains("mode=memory");
        ensure!(
            !in_memory && options.get_filename() != Path::new(""),
            "the database URL names no file, so the game would be lost"
        );
        Ok(Self(options))
    }

    pub fn file(&self) -> &Path {
        self.0.get_filename()
    }

    /// Answers the pool of the one connection that writes, and the pool of those that read.
    pub(super) async fn connect(&self) -> Result<(SqlitePool, SqlitePool)> {
        let options = self
            .0
            .clone()
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .foreign_keys(true)
            .disable_statement_logging();
        // A connection to a file does not go stale, so it needs neither testing nor retiring.
        let pool = SqlitePoolOptions::new().test_before_acquire(false).idle_timeout(None).max_lifetime(None);

        let open = async {
            let writing = pool
                .clone()
                .max_connections(1)
                .connect_with(options.clone())
                .await
                .map_err(StoreError::from)?;
            migrate(&writing).await?;
            anyhow::Ok((writing, pool.max_connections(READERS).connect_lazy_with(options.read_only(true))))
        };
        open.await.with_context(|| format!("cannot open the database {} for writing", self.file().display()))
    }
}

async fn migrate(writing: &SqlitePool) -> Result<()> {
    let migrations = embedded::MIGRATIONS.iter().map(|&(name, sql)| {
        let (number, description) = name.split_once('_').context("a migration's name has no number")?;
        let sql = std::str::from_utf8(sql)?.into_sql_str();
        Ok(Migration::new(number.parse()?, description.into(), MigrationType::Simple, sql, false))
    });
    match Migrator::with_migrations(migrations.collect::<Result<_>>()?).run(writing).await {
        Err(MigrateError::VersionMissing(_)) => Err(StoreError::FromNewerBuild.into()),
        Err(MigrateError::Execute(error)) => Err(StoreError::from(error).into()),
        result => Ok(result?),
    }
}
