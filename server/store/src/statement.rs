//! A write that is one statement. A list of them commits together.

use std::ops::RangeInclusive;

use sqlx::AssertSqlSafe;

use crate::value::Value;
use crate::{Connection, Result, StoreError, Write};

pub struct Statement {
    /// Made only of the store's own words. Anything else is bound.
    sql: String,
    values: Vec<Value<'static>>,
    /// How many rows it must touch.
    touches: RangeInclusive<u64>,
}

impl Statement {
    pub(super) fn new(sql: impl Into<String>) -> Self {
        Self { sql: sql.into(), values: Vec::new(), touches: 0..=u64::MAX }
    }

    pub(super) fn bind<'a>(mut self, value: impl Into<Value<'a>>) -> Self {
        self.values.push(value.into().into_owned());
        self
    }

    /// Unless it touches a row, the whole write is [`StoreError::Stale`].
    pub(super) fn required(self) -> Self {
        Self { touches: 1..=u64::MAX, ..self }
    }

    /// The same, unless it touches just so many.
    pub(super) fn touching(self, rows: u64) -> Self {
        Self { touches: rows..=rows, ..self }
    }
}

impl Write for Statement {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let query = self
            .values
            .iter()
            .fold(sqlx::query(AssertSqlSafe(self.sql.as_str())), |query, value| value.bind_to(query));
        let touched = query.execute(transaction).await?.rows_affected();
        if self.touches.contains(&touched) { Ok(()) } else { Err(StoreError::Stale) }
    }
}
