//! A write that is one statement. A list of them commits together.

use engine::units::Time;
use sqlx::AssertSqlSafe;

use super::{AccountId, Connection, Result, StoreError, Write};

pub(crate) struct Statement {
    /// Made only of the store's own words. Anything else is bound.
    sql: String,
    values: Vec<Value>,
    is_vital: bool,
}

#[derive(Clone)]
pub(super) enum Value {
    Integer(i64),
    Text(String),
}

impl Statement {
    pub(super) fn new(sql: impl Into<String>) -> Self {
        Self { sql: sql.into(), values: Vec::new(), is_vital: false }
    }

    pub(super) fn bind(mut self, value: impl Into<Value>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Unless it touches a row, the whole write is [`StoreError::Stale`].
    pub(super) fn vital(self) -> Self {
        Self { is_vital: true, ..self }
    }
}

impl Write for Statement {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let mut query = sqlx::query(AssertSqlSafe(self.sql.as_str()));
        for value in &self.values {
            query = match value {
                Value::Integer(number) => query.bind(*number),
                Value::Text(text) => query.bind(text),
            };
        }
        let touched = query.execute(transaction).await?.rows_affected();
        if self.is_vital && touched == 0 { Err(StoreError::Stale) } else { Ok(()) }
    }
}

impl From<AccountId> for Value {
    fn from(account: AccountId) -> Self {
        Self::Integer(account.0)
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Integer(number.cast_signed())
    }
}

impl From<Time> for Value {
    fn from(time: Time) -> Self {
        time.0.into()
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
