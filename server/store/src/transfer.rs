//! Copies every row between a SQLite and a PostgreSQL database of the same schema.
//!
//! The tables are read from SQLite's own catalogue, so a new one needs no line here.

use anyhow::{Context, Result};
use futures::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Connection as _, Row};

use crate::dialect::Dialect;
use crate::value::Value;
use crate::{Connection, rows};

const ROWS_IN_MEMORY: usize = 1024;

struct Table {
    name: String,
    /// Each one's name and declared type.
    columns: Vec<(String, String)>,
    /// The tables that its rows refer to.
    parents: Vec<String>,
    /// The column that numbers its rows, and never uses a number twice.
    counter: Option<String>,
}

/// Replaces all that `target` holds, in one transaction. `source` should be reading one instant.
pub(super) async fn copy(source: &mut Connection, target: &mut Connection) -> Result<()> {
    let sqlite = if Dialect::of(source) == Dialect::Sqlite { &mut *source } else { &mut *target };
    let tables = parents_first(tables(sqlite).await?);
    let mut target = target.begin().await?;
    for Table { name, .. } in tables.iter().rev() {
        sqlx::raw_sql(AssertSqlSafe(format!("DELETE FROM {name}"))).execute(&mut *target).await?;
    }
    for table in &tables {
        let failed = || format!("cannot copy the table {}", table.name);
        table.copy_rows(source, &mut target).await.with_context(failed)?;
        table.copy_counter(source, &mut target).await.with_context(failed)?;
    }
    Ok(target.commit().await?)
}

async fn tables(sqlite: &mut Connection) -> sqlx::Result<Vec<Table>> {
    const TABLES: &str = "SELECT name, sql FROM sqlite_schema \
        WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_sqlx_*'";
    const COLUMNS: &str = "SELECT name, type FROM pragma_table_info($1)";
    const PARENTS: &str = r#"SELECT "table" FROM pragma_foreign_key_list($1) WHERE "table" <> $1"#;
    const KEY: &str = "SELECT name FROM pragma_table_info($1) WHERE pk = 1";

    let mut tables = Vec::new();
    for (name, sql) in sqlx::query_as::<_, (String, String)>(TABLES).fetch_all(&mut *sqlite).await? {
        let columns = sqlx::query_as(COLUMNS).bind(&name).fetch_all(&mut *sqlite).await?;
        let parents = sqlx::query_scalar(PARENTS).bind(&name).fetch_all(&mut *sqlite).await?;
        let key = sqlx::query_scalar(KEY).bind(&name).fetch_optional(&mut *sqlite).await?;
        tables.push(Table { name, columns, parents, counter: key.filter(|_| sql.contains("AUTOINCREMENT")) });
    }
    Ok(tables)
}

fn parents_first(mut waiting: Vec<Table>) -> Vec<Table> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_free = |table: &Table| waiting.iter().all(|other| !table.parents.contains(&other.name));
        let next = waiting.iter().position(is_free).unwrap_or(0);
        ordered.push(waiting.remove(next));
    }
    ordered
}

impl Table {
    async fn copy_rows(&self, source: &mut Connection, target: &mut Connection) -> sqlx::Result<()> {
        let columns = self.columns.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
        let insert = format!("INSERT INTO {} ({columns}) VALUES ..", self.name);
        let mut read =
            sqlx::query(AssertSqlSafe(format!("SELECT {columns} FROM {}", self.name))).fetch(source);
        let mut held = Vec::new();
        while let Some(row) = read.try_next().await? {
            held.push(self.cells(&row)?);
            if held.len() == ROWS_IN_MEMORY {
                rows::execute(target, &insert, &std::mem::take(&mut held)).await?;
            }
        }
        rows::execute(target, &insert, &held).await.map(drop)
    }

    fn cells(&self, row: &AnyRow) -> sqlx::Result<Vec<Value<'static>>> {
        let cell = |(index, (_, declared)): (usize, &(String, String))| match declared.as_str() {
            "INTEGER" => row.try_get(index).map(Value::Integer),
            "REAL" => row.try_get(index).map(Value::Real),
            "BLOB" => row.try_get(index).map(Value::Bytes),
            _ => row.try_get(index).map(|text: Option<String>| Value::Text(text.map(Into::into))),
        };
        self.columns.iter().enumerate().map(cell).collect()
    }

    /// The counter may be past every row that is left.
    async fn copy_counter(&self, source: &mut Connection, target: &mut Connection) -> sqlx::Result<()> {
        let Some(column) = &self.counter else { return Ok(()) };
        let read = match Dialect::of(source) {
            Dialect::Sqlite => {
                sqlx::query_scalar("SELECT MAX(seq) FROM sqlite_sequence WHERE name = $1").bind(&self.name)
            }
            Dialect::Postgres => sqlx::query_scalar(
                "SELECT pg_sequence_last_value(CAST(pg_get_serial_sequence($1, $2) AS regclass))",
            )
            .bind(&self.name)
            .bind(column),
        };
        let last: Option<i64> = read.fetch_one(source).await?;
        let Some(last @ 1..) = last else { return Ok(()) };
        let write = match Dialect::of(target) {
            Dialect::Sqlite => sqlx::query(
                "DELETE FROM sqlite_sequence WHERE name = $1; INSERT INTO sqlite_sequence VALUES ($1, $2)",
            )
            .bind(&self.name)
            .bind(last),
            Dialect::Postgres => sqlx::query("SELECT setval(pg_get_serial_sequence($1, $2), $3)")
                .bind(&self.name)
                .bind(column)
                .bind(last),
        };
        write.execute(target).await.map(drop)
    }
}
