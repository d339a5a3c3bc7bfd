//! The admin services: accounts, sessions, publishing and simulation.

mod accounts;
mod impact;
mod mending;
mod publishing;
mod sessions;
pub mod simulation;

pub use accounts::AccountAdmin;
pub use impact::{Impact, Losers};
pub(crate) use publishing::Columns;
pub use publishing::{Proposal, PublishFault, Publishing};
pub use sessions::AdminSessions;
