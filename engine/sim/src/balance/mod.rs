//! Measures the game against the bands that it is tuned to. `docs/designers/balance.md` has the method.
//!
//! Each trial is a pure function of the codex and its arguments, so a caller may run them on any
//! number of threads and reach the same figures.

pub mod bands;
mod bosses;
mod climbs;
mod duels;
mod lines;
mod study;

pub use bosses::BossTrial;
pub use climbs::{BossFigures, ClimbResult, WildFigures};
pub use duels::duel_share;
pub use lines::{GradeWorth, LineTrial, wild_win_rate};
pub use study::{Matchup, Progress, Sample, Study, percent};

fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
