//! Measures the game against the bands that it is tuned to. `docs/designers/balance.md` has the method.
//!
//! Each trial is a pure function of the codex and its arguments, so a caller may run them on any
//! number of threads and reach the same figures.

pub mod bands;
mod climbs;
mod duels;
mod lines;
mod study;

pub use climbs::{BossFigures, ClimbResult, WildFigures};
pub use duels::duel_share;
pub use lines::{LineTrial, wild_win_rate};
pub use study::{Matchup, Progress, Study, percent};
