//! A write that is one statement. A list of them commits together.

use engine::units::Time;
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe};

use super::{AccountId, Connection, Result, StoreError, Write};

pub(crate) struct Statement {
    /// Made only of the store's own words. Anything else is bound.
    sql: String,
    values: Vec<Value>,
    is_vital: bool,
}

#[derive(Clone)]
pub(super) enum Value {
    Integer(Option<i64>),
    Real(f64),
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
        let query = self
            .values
            .iter()
            .fold(sqlx::query(AssertSqlSafe(self.sql.as_str())), |query, value| value.bind_to(query));
        let touched = query.execute(transaction).await?.rows_affected();
        if self.is_vital && touched == 0 { Err(StoreError::Stale) } else { Ok(()) }
    }
}

impl Value {
    pub(super) fn bind_to<'q>(&self, query: Query<'q, Any, AnyArguments>) -> Query<'q, Any, AnyArguments> {
        match self {
            Self::Integer(number) => query.bind(*number),
            Self::Real(number) => query.bind(*number),
            Self::Text(text) => query.bind(text.clone()),
        }
    }
}

macro_rules! values_from {
    ($($value:ident: $kind:ty => $made:expr,)+) => {$(
        impl From<$kind> for Value {
            fn from($value: $kind) -> Self {
                $made
            }
        }
    )+};
}

values_from! {
    number: Option<i64> => Self::Integer(number),
    number: i64 => Self::Integer(Some(number)),
    number: u64 => number.cast_signed().into(),
    number: u32 => i64::from(number).into(),
    flag: bool => i64::from(flag).into(),
    account: AccountId => account.0.into(),
    time: Time => time.0.into(),
    time: Option<Time> => time.map(|time| time.0.cast_signed()).into(),
    number: f64 => Self::Real(number),
    text: String => Self::Text(text),
    text: &str => Self::Text(text.to_owned()),
}
