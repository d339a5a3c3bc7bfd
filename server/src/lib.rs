//! The Herumon Tower server.
//!
//! A request passes the guards in [`http`], is judged and applied by the engine in [`game`], and is
//! made durable by [`store`] before it is answered.

pub mod audit;
mod axis;
mod balance;
pub mod cli;
pub mod clock;
pub mod codex;
pub mod edition;
mod embedded;
mod feedback;
pub mod game;
mod history;
pub mod http;
pub mod identity;
mod load;
pub mod local;
mod process;
pub mod secret;
pub mod shelf;
pub mod site;
pub mod store;
pub mod telemetry;
mod trials;
mod words;
