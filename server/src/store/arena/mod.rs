//! The arena's tables. Its writes are [`Statement`]s, which the game gathers into one transaction.

mod downtime;
mod erasure;
mod matches;
mod queue;
mod replays;
mod standings;
mod weeks;

use engine::units::Time;
pub(super) use erasure::erase_name;
pub(crate) use matches::{Kept, Part, Player, Terms};
pub(crate) use queue::{Invitation, Ticket};
pub(crate) use standings::Cut;

use super::{AccountId, Statement};

macro_rules! sql {
    ($sql:expr $(, $value:expr)* $(,)?) => {
        Statement::new($sql)$(.bind($value))*
    };
}
use sql;

impl Statement {
    /// Notes that a request was carried out. Its answer is not kept, since each is the arena as it stands.
    pub fn remember(account: AccountId, revision: u64, request_id: &str, fingerprint: &str) -> Self {
        const REMEMBER: &str = "INSERT INTO receipts (account_id, request_id, revision, fingerprint, answer) \
            VALUES ($1, $2, $3, $4, '') ON CONFLICT DO NOTHING";
        sql!(REMEMBER, account, request_id, revision, fingerprint).vital()
    }
}

fn time(millis: i64) -> Time {
    Time(millis.cast_unsigned())
}

fn small(number: i64) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
