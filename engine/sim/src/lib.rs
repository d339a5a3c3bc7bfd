//! Simulation: forecasts, the benchmark, the bot and the balance study.

#[cfg(not(target_family = "wasm"))]
pub mod balance;
mod benchmark;
pub mod bot;
mod forecast;

pub use benchmark::{Benchmark, Tally};
pub use forecast::{Forecast, Forecaster};
