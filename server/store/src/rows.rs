//! Many rows in one statement. A statement's trip to the database costs more than its work there.

use std::fmt::Write;

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe};

use crate::Connection;
use crate::dialect::Dialect;
use crate::value::Value;

/// Rows go in powers of two up to this many, so that there are few statements to keep prepared.
const MOST_ROWS: usize = 32;

/// Runs `sql` with the rows in place of its `VALUES ..`, and answers how many rows it changed.
pub(super) async fn execute<'a>(
    connection: &mut Connection,
    sql: &str,
    rows: &[impl AsRef<[Value<'a>]> + Sync],
) -> sqlx::Result<u64> {
    let mut changed = 0;
    for query in queries(Dialect::of(connection), sql, rows) {
        changed += query.execute(&mut *connection).await?.rows_affected();
    }
    Ok(changed)
}

/// The same for a statement that reads.
pub(super) async fn fetch<'a>(
    connection: &mut Connection,
    sql: &str,
    rows: &[impl AsRef<[Value<'a>]> + Sync],
) -> sqlx::Result<Vec<AnyRow>> {
    let mut found = Vec::new();
    for query in queries(Dialect::of(connection), sql, rows) {
        found.extend(query.fetch_all(&mut *connection).await?);
    }
    Ok(found)
}

fn queries<'a>(
    dialect: Dialect,
    sql: &str,
    mut rows: &[impl AsRef<[Value<'a>]>],
) -> Vec<Query<'static, Any, AnyArguments>> {
    let mut queries = Vec::new();
    while let Some(power) = rows.len().min(MOST_ROWS).checked_ilog2() {
        let (these, others) = rows.split_at(1 << power);
        queries.push(query(dialect, sql, these));
        rows = others;
    }
    queries
}

fn query<'a>(
    dialect: Dialect,
    sql: &str,
    rows: &[impl AsRef<[Value<'a>]>],
) -> Query<'static, Any, AnyArguments> {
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
            values.push_str(before);
            match dialect {
                // It would search all the numbered ones for each that is bound.
                Dialect::Sqlite => values.push('?'),
                Dialect::Postgres => _ = write!(values, "${bound}"),
            }
        }
    }
    values.push(')');
    let query = sqlx::query(AssertSqlSafe(sql.replacen("VALUES ..", &values, 1)));
    rows.iter().flat_map(AsRef::as_ref).fold(query, |query, value| value.bind_to(query))
}
