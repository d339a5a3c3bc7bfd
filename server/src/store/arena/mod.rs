//! The arena's tables. Its writes are [`Edit`]s, which the game gathers into one transaction.

mod matches;
mod queue;
mod replays;
mod standings;
mod weeks;

use engine::units::Time;
pub(crate) use matches::{Kept, Part, Player, Terms};
pub(crate) use queue::{Invitation, Ticket};
pub(crate) use standings::Cut;

use super::{AccountId, Connection, Result, StoreError, Write};

/// One statement and its values.
pub(crate) struct Edit {
    sql: &'static str,
    values: Vec<Value>,
    guarded: bool,
}

enum Value {
    Integer(Option<i64>),
    Real(f64),
    Text(String),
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

macro_rules! edit {
    ($sql:expr $(, $value:expr)* $(,)?) => {
        Edit { sql: $sql, values: vec![$($value.into()),*], guarded: false }
    };
}
use edit;

impl Edit {
    /// Makes the whole transaction [`StoreError::Stale`] unless this changes a row.
    fn guarded(self) -> Self {
        Self { guarded: true, ..self }
    }

    /// Notes that a request was carried out. Its answer is not kept, since each is the arena as it stands.
    pub fn remember(account: AccountId, revision: u64, request_id: &str, fingerprint: &str) -> Self {
        const REMEMBER: &str = "INSERT INTO receipts (account_id, request_id, revision, fingerprint, answer) \
            VALUES ($1, $2, $3, $4, '') ON CONFLICT DO NOTHING";
        edit!(REMEMBER, account, request_id, revision, fingerprint).guarded()
    }
}

impl Write for Edit {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let query = self.values.iter().fold(sqlx::query(self.sql), |query, value| match value {
            Value::Integer(number) => query.bind(*number),
            Value::Real(number) => query.bind(*number),
            Value::Text(text) => query.bind(text.as_str()),
        });
        let changed = query.execute(transaction).await?.rows_affected();
        if self.guarded && changed == 0 { Err(StoreError::Stale) } else { Ok(()) }
    }
}

fn time(millis: i64) -> Time {
    Time(millis.cast_unsigned())
}

fn small(number: i64) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
