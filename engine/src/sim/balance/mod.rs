//! Measures the game against the bands that it is tuned to. `docs/designers/balance.md` has the method.
//!
//! Each trial is a pure function of the codex and its arguments, so a caller may run them on any
//! number of threads and reach the same figures.

mod climbs;
mod duels;
mod lines;

pub use climbs::{Ascent, BossFigures, WildFigures};
pub use duels::duel_share;
pub use lines::{LineTrial, wild_win_rate};
