//! Finds and opens a database, of either kind.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyConnectOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection as _};

use crate::dialect::Dialect;
use crate::pool::Pool;
use crate::{Connection, StoreError, files, schema};

const READERS: u32 = 4;
const BACKGROUND_READERS: u32 = 2;
/// Each covers the wait for a connection too.
const DOOR_DEADLINE: Duration = Duration::from_secs(10);
const BACKGROUND_DEADLINE: Duration = Duration::from_secs(300);
/// On macOS an ordinary flush stops at the drive's cache. Any connection may fold the log in.
const SQLITE_DURABLE: &str = "PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON";
/// The cache holds a whole batch, and a statement of many rows keeps its undo log out of a file. The log
/// starts over only once all of it is folded in, so under steady load the writer does the last of that.
const SQLITE_WRITER: &str = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; \
    PRAGMA cache_size = -32000; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 8000; \
    PRAGMA journal_size_limit = 64000000";
const SQLITE_CHECKPOINTS: &str = "PRAGMA synchronous = FULL";
const SQLITE_READER: &str = "PRAGMA query_only = ON";

/// Where a game is kept. It is shown without its URL, which may hold a password.
#[derive(Clone)]
pub struct Database(Site);

#[derive(Clone)]
enum Site {
    Sqlite(PathBuf),
    Postgres { url: String, options: Box<PgConnectOptions>, data_folder: PathBuf },
}

pub(super) struct Pools {
    /// Holds the one connection that writes.
    pub writing: Pool,
    pub reading: Pool,
    pub background: Pool,
    /// Only SQLite has them.
    pub checkpoints: Option<Pool>,
}

impl Database {
    pub fn in_folder(folder: &Path) -> Self {
        Self::in_file(&folder.join("herumon.db"))
    }

    pub fn in_file(file: &Path) -> Self {
        Self(Site::Sqlite(file.to_owned()))
    }

    /// A file's backups are kept beside it, and PostgreSQL's in the data folder.
    pub fn from_url(url: &str, data_folder: &Path) -> Result<Self> {
        const UNREADABLE: &str = "the database URL cannot be read";
        match url.split_once(':') {
            Some(("sqlite", _)) => {
                let options: SqliteConnectOptions = url.parse().context(UNREADABLE)?;
                let in_memory = url.contains(":memory:") || url.contains("mode=memory");
                ensure!(
                    !in_memory && options.get_filename() != Path::new(""),
                    "the database URL names no file, so the game would be lost"
                );
                Ok(Self::in_file(options.get_filename()))
            }
            Some(("postgres" | "postgresql", _)) => {
                let options = Box::new(url.parse().context(UNREADABLE)?);
                Ok(Self(Site::Postgres { url: url.to_owned(), options, data_folder: data_folder.to_owned() }))
            }
            _ => bail!("a game is kept in SQLite or PostgreSQL; give a URL that starts sqlite: or postgres:"),
        }
    }

    /// The file of a SQLite database.
    pub fn file(&self) -> Option<&Path> {
        match &self.0 {
            Site::Sqlite(file) => Some(file),
            Site::Postgres { .. } => None,
        }
    }

    pub(super) fn postgres(&self) -> Option<&PgConnectOptions> {
        match &self.0 {
            Site::Sqlite(_) => None,
            Site::Postgres { options, .. } => Some(options),
        }
    }

    pub(super) fn dialect(&self) -> Dialect {
        if self.file().is_some() { Dialect::Sqlite } else { Dialect::Postgres }
    }

    /// What its backups' names begin with.
    pub(super) fn name(&self) -> String {
        let name = match &self.0 {
            Site::Sqlite(file) => file.file_stem().unwrap_or_default().to_string_lossy(),
            Site::Postgres { options, .. } => options.get_database().unwrap_or(options.get_username()).into(),
        };
        name.replace(std::path::is_separator, "_")
    }

    pub(super) fn backups_folder(&self) -> PathBuf {
        match &self.0 {
            Site::Sqlite(file) => file.with_file_name("backups"),
            Site::Postgres { data_folder, .. } => data_folder.join("backups"),
        }
    }

    /// Answers whether it holds a game, and refuses one that opening would migrate. A server of the
    /// build that wrote it may still be running.
    pub async fn holds_current_game(&self) -> Result<bool> {
        let read = async {
            let mut connection = self.connection().await?;
            let applied = schema::applied(&mut connection).await;
            connection.close().await.ok();
            let applied = applied?;
            ensure!(
                !schema::is_outdated(&applied)?,
                "it was written by an older build, and has been left untouched; serve it once to migrate it"
            );
            Ok(!applied.is_empty())
        };
        read.await.with_context(|| format!("cannot open the database {self}"))
    }

    /// Opens the database and brings it up to this build's schema.
    pub(super) async fn connect(&self) -> Result<Pools> {
        let open = async {
            self.migrate().await?;
            let writing = self.pool(SQLITE_WRITER, 1, DOOR_DEADLINE)?;
            writing.with(|_| Box::pin(async { Ok(()) })).await?;
            anyhow::Ok(Pools {
                writing,
                reading: self.pool(SQLITE_READER, READERS, DOOR_DEADLINE)?,
                background: self.pool(SQLITE_READER, BACKGROUND_READERS, BACKGROUND_DEADLINE)?,
                checkpoints: self
                    .file()
                    .map(|_| self.pool(SQLITE_CHECKPOINTS, 1, BACKGROUND_DEADLINE))
                    .transpose()?,
            })
        };
        open.await.with_context(|| format!("cannot open the database {self} for writing"))
    }

    /// It uses no pool, since a migration has no deadline.
    async fn migrate(&self) -> Result<()> {
        let mut connection = self.connection().await?;
        if let Some(Err(error)) = self.file().map(files::make_database_private) {
            tracing::warn!("other users can read {self}, and that could not be changed: {error}");
        }
        self.remove_abandoned_copies();
        let migrate = async {
            if schema::is_outdated(&schema::applied(&mut connection).await?)? {
                let backup = self.back_up_before("migration").await?;
                tracing::info!("migrating the database, which is backed up to {}", backup.display());
            }
            if self.dialect() == Dialect::Sqlite {
                let write_ahead = sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut connection).await;
                write_ahead.map_err(StoreError::from)?;
            }
            schema::migrate(&mut connection).await
        };
        let migrated = migrate.await;
        connection.close().await.ok();
        migrated
    }

    /// One connection, to the database as it is.
    pub(super) async fn connection(&self) -> Result<Connection> {
        self.file().map(files::make_database_if_missing).transpose()?;
        let mut connection = self.options()?.connect().await.map_err(StoreError::from)?;
        if self.dialect() == Dialect::Sqlite {
            sqlx::raw_sql(SQLITE_DURABLE).execute(&mut connection).await.map_err(StoreError::from)?;
        }
        Ok(connection)
    }

    fn options(&self) -> Result<AnyConnectOptions> {
        sqlx::any::install_default_drivers();
        let options: sqlx::Result<AnyConnectOptions> = match &self.0 {
            Site::Sqlite(file) => sqlite_url(&std::path::absolute(file)?)?.parse(),
            Site::Postgres { url, .. } => url.parse(),
        };
        Ok(options.map_err(StoreError::from)?.disable_statement_logging())
    }

    fn pool(&self, pragmas: &str, size: u32, deadline: Duration) -> Result<Pool> {
        let millis = deadline.as_millis();
        let setup = match self.dialect() {
            Dialect::Sqlite => format!("{SQLITE_DURABLE}; {pragmas}"),
            // It gives up when we do, and so frees the locks of a server that has gone.
            Dialect::Postgres => {
                format!(
                    "SET statement_timeout = {millis}; SET idle_in_transaction_session_timeout = {millis}"
                )
            }
        };
        Ok(Pool::new(self.options()?, setup, size, deadline))
    }
}

impl Display for Database {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Site::Sqlite(file) => file.display().fmt(f),
            Site::Postgres { options, .. } => {
                let name = options.get_database().unwrap_or(options.get_username());
                match options.get_socket() {
                    Some(folder) => write!(f, "{name} in {}", folder.display()),
                    None => write!(f, "{name} on {}:{}", options.get_host(), options.get_port()),
                }
            }
        }
    }
}

/// Written by hand, since sqlx's own reads a drive letter as a host and leaves `%` as it is.
fn sqlite_url(file: &Path) -> Result<String> {
    let file = file.to_str().context("the path is not Unicode")?;
    Ok(format!("sqlite:{}", utf8_percent_encode(file, NON_ALPHANUMERIC)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_path_reaches_sqlite_as_it_is() -> Result<()> {
        for path in
            [r"C:\Users\Åsa Berg\herumon.db", r"\\?\UNC\nas\games\herumon.db", "/srv/100%25 #1?/herumon.db"]
        {
            let options: AnyConnectOptions = sqlite_url(Path::new(path))?.parse()?;
            assert_eq!(SqliteConnectOptions::try_from(&options)?.get_filename(), Path::new(path));
        }
        Ok(())
    }

    #[tokio::test]
    async fn every_connection_flushes_through_the_drives_cache() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let database = Database::in_folder(folder.path());
        let Pools { writing, reading, .. } = database.connect().await?;
        let (mut writer, mut reader) = (writing.lease().await?, reading.lease().await?);
        for connection in [writer.connection(), reader.connection(), &mut database.connection().await?] {
            for pragma in ["PRAGMA fullfsync", "PRAGMA checkpoint_fullfsync"] {
                assert_eq!(sqlx::query_scalar::<_, i64>(pragma).fetch_one(&mut *connection).await?, 1);
            }
        }
        Ok(())
    }
}
