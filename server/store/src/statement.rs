//! A write that is one statement. A list of them commits together.

use sqlx::AssertSqlSafe;

use crate::value::Value;
use crate::{Connection, Result, StoreError, Write};

pub struct Statement {
    /// Made only of the store's own words. Anything else is bound.
    sql: String,
    values: Vec<Value<'static>>,
    is_required: bool,
}

impl Statement {
    pub(super) fn new(sql: impl Into<String>) -> Self {
        Self { sql: sql.into(), values: Vec::new(), is_required: false }
    }

    pub(super) fn bind<'a>(mut self, value: impl Into<Value<'a>>) -> Self {
        self.values.push(value.into().into_owned());
        self
    }

    /// Unless it touches a row, the whole write is [`StoreError::Stale`].
    pub(super) fn required(self) -> Self {
        Self { is_required: true, ..self }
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
        if self.is_required && touched == 0 { Err(StoreError::Stale) } else { Ok(()) }
    }
}
