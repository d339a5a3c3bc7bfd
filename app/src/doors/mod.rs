//! The doors as both sides see them: their paths, and what goes in and comes out.
//!
//! Each of the engine's doors gets its server function here from [`engine::for_each_door!`], so a
//! new door needs no line in this crate.

pub mod arena;
#[cfg(feature = "ssr")]
mod arena_host;
mod context;
mod error;
#[cfg(feature = "ssr")]
mod host;
mod letter;
mod membership;
#[cfg(feature = "ssr")]
mod reception;

#[cfg(feature = "ssr")]
pub use arena_host::ArenaHost;
pub use context::{CONTEXT_HEADER, Context};
use engine::account::{Account, Change};
use engine::door::Report;
use engine::units::Time;
pub use error::{DoorError, ReadOnlyCause};
#[cfg(feature = "ssr")]
pub use host::{Host, HostFuture};
pub use letter::{Filed, Letter, LetterKind};
pub use membership::{
    Consequences, DELETE_WORD, Denial, GRACE_DAYS, Membership, Parting, Provider, RESET_WORD,
};
#[cfg(feature = "ssr")]
pub use reception::Reception;
use serde::{Deserialize, Serialize};

/// Names the browser window that a request comes from. The last to ask `guest` plays the account.
pub const WINDOW_HEADER: &str = "herumon-window";
/// Names, in every answer, the page and codex that the server serves.
pub const BUILD_HEADER: &str = "herumon-build";

/// The WebSocket that sends an open page each new [`Version`] of its account, or why it may not play.
pub const ACCOUNT_SOCKET_PATH: &str = "/account/socket";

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
