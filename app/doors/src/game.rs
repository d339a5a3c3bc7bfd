//! The doors by which the game is played.
//!
//! Each of the engine's gets its server function from [`engine::for_each_door!`], so a new one needs no
//! line here.

use engine::account::{Account, Change};
use engine::door::{Intent, Report};
use engine::units::Time;
use serde::{Deserialize, Serialize};

use crate::bug_report::{BugReport, Filed};
use crate::declare::{doors, server_function};
use crate::error::DoorError;

/// Enough to tell whether a page's copy of the account, or of its defences, is behind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub revision: u64,
    /// Those not yet reported. A defence leaves the revision as it is.
    pub defences: u32,
}

/// A frame of the account's socket.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AccountFrame {
    Version(Version),
    /// It is the last.
    Refused(DoorError),
}

/// The whole account. There is none until a character is created.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub revision: u64,
    pub now: Time,
    pub account: Option<Account>,
}

/// What one door did. Its changes lead from the revision before this one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub revision: u64,
    pub now: Time,
    pub changes: Vec<Change>,
    pub report: Report,
}

/// The answer to `guest`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// Whether the caller already had a session.
    pub returning: bool,
}

doors! {
    GameApi {
        fn open(&self, request_id: String, intent: Intent) -> Answer;
    }

    /// Sets the session cookie: the caller's own if it is valid, or else a new account's.
    Retried fn guest() -> Welcome;
    Retried fn snapshot() -> Snapshot;
    Retried fn version() -> Version;
    /// Does nothing itself. Its guards and headers tell an idle window of a takeover or a new build.
    Retried fn pulse() -> ();
    Retried fn report(request_id: String, #[server(flatten)] report: BugReport) -> Filed;
}

macro_rules! engine_doors {
    ($($route:ident => $door:ident,)+) => {
        engine_doors!(@all create => Create, $($route => $door,)+);
    };
    (@all $($route:ident => $door:ident,)+) => {
        $(server_function! {
            Retried fn $route(request_id: String, #[server(flatten)] door: engine::door::$door) -> Answer
                = GameApi::open(request_id, door.into())
        })+

        /// Calls the server function of the intent's door.
        pub async fn open(request_id: String, intent: Intent) -> Result<Answer, DoorError> {
            match intent { $(Intent::$door(door) => $route(request_id, door).await,)+ }
        }
    };
}
engine::for_each_door!(engine_doors);
