//! Where one test's game is kept: a folder, and a database of either kind.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use reqwest::Url;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row};
use store::Database;
use tempfile::TempDir;

/// Names a throwaway PostgreSQL, as `scripts/with-postgres` does. Without it, games are kept in SQLite.
const CLUSTER_VARIABLE: &str = "HERUMON_TEST_POSTGRES";

/// Each table's rows as text, in order.
pub type Contents = BTreeMap<String, Vec<String>>;

pub struct TestDatabase {
    folder: TempDir,
    url: String,
    /// The cluster's URL, and the name of this game's database there.
    postgres: Option<(String, String)>,
}

impl TestDatabase {
    /// An empty database of the kind under test.
    pub async fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let Ok(cluster) = std::env::var(CLUSTER_VARIABLE) else { return Self::sqlite() };
        let name = format!("game_{}_{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        execute(&cluster, &format!("CREATE DATABASE {name}")).await;
        let mut url = Url::parse(&cluster).unwrap();
        url.set_path(&name);
        Self { folder: TempDir::new().unwrap(), url: url.into(), postgres: Some((cluster, name)) }
    }

    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        let url = format!("sqlite:{}", folder.path().join("herumon.db").display());
        Self { folder, url, postgres: None }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    #[cfg(unix)]
    pub fn reach_at(&mut self, url: String) {
        self.url = url;
    }

    pub fn database(&self) -> Database {
        Database::from_url(&self.url, self.folder()).unwrap()
    }

    pub async fn execute(&self, sql: &str) {
        execute(&self.url, sql).await;
    }

    pub async fn rows(&self, sql: &str) -> Vec<AnyRow> {
        let mut connection = connect(&self.url).await;
        let rows = sqlx::query(AssertSqlSafe(sql)).fetch_all(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        rows
    }

    /// Everything stored, in a form that is the same for both kinds of database.
    pub async fn contents(&self) -> Contents {
        let tables = match self.postgres {
            Some(_) => "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = 'public'",
            None => "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
        };
        let mut connection = connect(&self.url).await;
        let tables: Vec<String> = sqlx::query_scalar(tables).fetch_all(&mut connection).await.unwrap();
        let mut contents = Contents::new();
        for table in tables.into_iter().filter(|table| table != "_sqlx_migrations") {
            let all = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}")));
            let mut rows: Vec<_> = all.fetch_all(&mut connection).await.unwrap().iter().map(text).collect();
            rows.sort();
            contents.insert(table, rows);
        }
        connection.close().await.unwrap();
        contents
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        let Some((cluster, name)) = self.postgres.take() else { return };
        // The test's own runtime may be shutting down.
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(execute(&cluster, &format!("DROP DATABASE {name} WITH (FORCE)")));
        });
    }
}

async fn connect(url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await.unwrap()
}

async fn execute(url: &str, sql: &str) {
    let mut connection = connect(url).await;
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

fn text(row: &AnyRow) -> String {
    let cell = |index: usize| {
        let integer = row.try_get(index).map(|cell: Option<i64>| format!("{cell:?}"));
        let real = |_| row.try_get(index).map(|cell: Option<f64>| format!("{cell:?}"));
        let bytes = |_| row.try_get(index).map(|cell: Vec<u8>| hex::encode(cell));
        integer
            .or_else(real)
            .or_else(bytes)
            .unwrap_or_else(|_| format!("{:?}", row.get::<Option<String>, _>(index)))
    };
    (0..row.len()).map(cell).collect::<Vec<_>>().join(" ")
}
