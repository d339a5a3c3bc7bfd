//! Simulation: forecasts, the advisor, the planner, runs, the benchmark, the bot and the balance study.

pub mod advisor;
#[cfg(not(target_family = "wasm"))]
pub mod balance;
mod benchmark;
mod best;
pub mod bot;
mod forecast;
pub mod planner;
pub mod runs;

pub use benchmark::{Benchmark, Tally};
pub use forecast::{Forecast, Forecaster};
