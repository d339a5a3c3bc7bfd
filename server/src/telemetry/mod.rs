//! What players do, under a salted ID, for balancing the game.
//!
//! A door only leaves a [`Sighting`] in memory. A chore later replays the battles and writes the lot,
//! so telemetry can neither slow a door nor fail one. When the store falls behind, events are lost.

mod collector;
pub mod event;
pub mod export;
mod history;
mod replay;
pub mod report;
mod sighting;

pub use collector::Telemetry;
pub use history::History;
pub(crate) use sighting::duel;
pub use sighting::{Before, Sighting};

/// Tells one player's events from another's. Only the game's secret leads to it from an account.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub String);
