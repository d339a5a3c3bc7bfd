//! The doors as Leptos server functions, and what goes in and comes out of them.
//!
//! The page calls these functions. On the server, with `ssr`, each one calls a method of a trait that
//! the `service` crate implements.

pub mod account;
mod bug_report;
mod declare;
pub mod display;
mod error;
pub mod game;
mod protocol;
mod provider;
pub mod pvp;
pub mod retry;
mod revision;
pub mod runs;
mod screen;
#[cfg(feature = "ssr")]
mod serve;

pub use bug_report::{BugReport, Filed, ReportKind};
pub use error::{AccountError, DoorError, ReadOnlyCause};
#[cfg(feature = "ssr")]
pub use protocol::{ApiFuture, BODY_LIMIT};
pub use protocol::{Transport, install_transport};
pub use provider::Provider;
pub use revision::Revision;
pub use screen::{CONTEXT_HEADER, ScreenContext};
#[cfg(feature = "ssr")]
pub use serve::{route, routes, serve};

/// Names the browser window that a request comes from. The last to ask `guest` plays the account.
pub const WINDOW_HEADER: &str = "herumon-window";
/// Names the page and codex: in an answer the server's, and in a request the caller's.
pub const BUILD_HEADER: &str = "herumon-build";

/// The WebSocket that sends an open page each new version of its account, or why it may not play.
pub const ACCOUNT_SOCKET_PATH: &str = "/account/socket";
