//! Room in a PostgreSQL database for a throwaway game, apart from whatever else it holds.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use sqlx::{AssertSqlSafe, Connection as _};

use crate::{Database, StoreError, Token};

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
