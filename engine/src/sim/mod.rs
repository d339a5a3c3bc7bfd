//! Battles played to their end with nobody watching.

pub mod balance;
mod bench;
pub mod bot;
mod forecast;

pub use bench::{Bench, Tally};
pub use forecast::{Forecast, Forecaster};
