//! Many rows in one statement. A statement's trip to the database costs more than its work there.

use std::borrow::Cow;
use std::fmt::Write;

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe};

use super::Connection;

/// Rows go in powers of two up to this many, so that there are few statements to keep prepared.
const MOST_ROWS: usize = 32;

/// PostgreSQL wants to know the type even of a null.
pub(super) enum Cell<'a> {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<Cow<'a, str>>),
}

impl From<i64> for Cell<'_> {
    fn from(number: i64) -> Self {
        Self::Integer(Some(number))
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Some(text.into()))
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(Some(text.into()))
    }
}

/// Runs `sql` with the rows in place of its `VALUES ..`, and answers how many rows it changed.
pub(super) async fn execute<'a>(
    connection: &mut Connection,
    sql: &str,
    rows: &[impl AsRef<[Cell<'a>]> + Sync],
) -> sqlx::Result<u64> {
    let mut changed = 0;
    for query in queries(sql, rows) {
        changed += query.execute(&mut *connection).await?.rows_affected();
    }
    Ok(changed)
}

/// The same for a statement that reads.
pub(super) async fn fetch<'a>(
    connection: &mut Connection,
    sql: &str,
    rows: &[impl AsRef<[Cell<'a>]> + Sync],
) -> sqlx::Result<Vec<AnyRow>> {
    let mut found = Vec::new();
    for query in queries(sql, rows) {
        found.extend(query.fetch_all(&mut *connection).await?);
    }
    Ok(found)
}

fn queries<'a>(sql: &str, mut rows: &[impl AsRef<[Cell<'a>]>]) -> Vec<Query<'static, Any, AnyArguments>> {
    let mut queries = Vec::new();
    while let Some(power) = rows.len().min(MOST_ROWS).checked_ilog2() {
        let (these, others) = rows.split_at(1 << power);
        queries.push(query(sql, these));
        rows = others;
    }
    queries
}

fn query<'a>(sql: &str, rows: &[impl AsRef<[Cell<'a>]>]) -> Query<'static, Any, AnyArguments> {
    let (mut values, mut bound) = (String::from("VALUES "), 0);
    for row in rows {
        for column in 0..row.as_ref().len() {
            bound += 1;
            let before = if column > 0 {
                ","
            } else if bound > 1 {
                "),("
            } else {
                "("
            };
            write!(values, "{before}${bound}").ok();
        }
    }
    values.push(')');
    let query = sqlx::query(AssertSqlSafe(sql.replacen("VALUES ..", &values, 1)));
    rows.iter().flat_map(AsRef::as_ref).fold(query, |query, cell| match cell {
        Cell::Integer(number) => query.bind(*number),
        Cell::Real(number) => query.bind(*number),
        Cell::Text(text) => query.bind(text.as_deref()),
    })
}
