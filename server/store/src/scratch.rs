//! What a throwaway game needs: room of its own in a PostgreSQL database, and copies of one account's past.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use sqlx::{AssertSqlSafe, Connection as _};

use crate::{Database, RowOwner, Statement, StoreError, Token};

pub struct ScratchSchema {
    database: Database,
    name: String,
    /// A game that is opened at it sees only this schema.
    pub url: String,
}

impl ScratchSchema {
    pub async fn create(url: &str) -> Result<Self> {
        let database = Database::from_url(url, Path::new(""))?;
        ensure!(database.postgres().is_some(), "the database URL must start with postgres:");
        let name = format!("herumon_load_{:.12}", Token::random().map_err(|error| anyhow!(error))?.hash());
        let url = format!("{url}{}options[search_path]={name}", if url.contains('?') { '&' } else { '?' });
        let schema = Self { database, name, url };
        schema.run(format!("CREATE SCHEMA {}", schema.name)).await.map(|()| schema)
    }

    pub async fn remove(self) -> Result<()> {
        self.run(format!("DROP SCHEMA {} CASCADE", self.name)).await
    }

    async fn run(&self, sql: String) -> Result<()> {
        let run = async {
            let mut connection = self.database.connection().await?;
            sqlx::raw_sql(AssertSqlSafe(sql.as_str()))
                .execute(&mut connection)
                .await
                .map_err(StoreError::from)?;
            anyhow::Ok(connection.close().await?)
        };
        run.await.with_context(|| format!("cannot run {sql} in {}", self.database))
    }
}

impl RowOwner {
    /// `copy` must be new. It takes this account's age and revision, but none of its records.
    pub fn copy_past_to(&self, copy: &Self) -> Vec<Statement> {
        const AGE: &str = "UPDATE accounts SET (revision, created_at, archived_at, archived_revision) = \
            (SELECT revision, created_at, archived_at, archived_revision FROM accounts WHERE id = $1) WHERE id = $2";
        let rows = |owner: &str, (table, columns): (&str, &str)| {
            Statement::new(format!(
                "INSERT INTO {table} ({owner}, {columns}) SELECT $2, {columns} FROM {table} WHERE {owner} = $1"
            ))
        };
        let by_id = [
            ("ledger", "revision, line, book, amount, reason, entered_at, subject"),
            ("ledger_archive", "first_revision, last_revision, last_line, last_entered_at, block"),
            ("receipts", "request_id, revision, fingerprint, answer"),
            ("receipt_archive", "block"),
        ];
        let by_alias = [
            ("telemetry", "born_at, written_at, events"),
            ("telemetry_archive", "last_id, born_at, written_at, block"),
        ];
        let by_id = by_id.into_iter().map(|table| rows("account_id", table)).chain([Statement::new(AGE)]);
        let by_alias =
            by_alias.map(|table| rows("player", table).bind(self.alias.as_str()).bind(copy.alias.as_str()));
        by_id.map(|statement| statement.bind(self.id).bind(copy.id)).chain(by_alias).collect()
    }
}
