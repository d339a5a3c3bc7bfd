//! The arena's tables. Its writes are [`Statement`](crate::Statement)s, gathered into one transaction.

mod downtime;
mod erasure;
mod matches;
mod new_standings;
mod queue;
mod replays;
mod standings;
mod trials;
mod weeks;

use engine::units::Time;
pub(super) use erasure::erase_name;
pub use matches::{MatchBody, Part, Player, StoredMatch};
pub use new_standings::NewStandings;
pub use queue::{StoredCode, Ticket};
pub use standings::BoardRefresh;

macro_rules! sql {
    ($sql:expr $(, $value:expr)* $(,)?) => {
        $crate::Statement::new($sql)$(.bind($value))*
    };
}
use sql;

fn time(millis: i64) -> Time {
    Time(millis.cast_unsigned())
}

fn small(number: i64) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
