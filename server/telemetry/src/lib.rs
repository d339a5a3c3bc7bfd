//! Telemetry: what players do, under a salted ID, for balancing the game.
//!
//! A door only leaves a [`Capture`] in memory. A job later replays the battles and writes the lot,
//! so telemetry can neither slow a door nor fail one. When the store falls behind, events are lost.

mod capture;
pub mod chart;
mod collector;
pub mod dates;
pub mod event;
pub mod export;
pub mod figures;
mod history;
mod replay;
pub mod report;
mod runs;

pub use capture::duel;
pub use capture::{Before, Capture};
pub use collector::Collector;
pub use history::{HistoryPage, HistoryReader};
