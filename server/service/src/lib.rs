//! What the server does, with no HTTP and no SQL: a small struct for each job.
//!
//! [`Game`] joins them. A request arrives as a [`Caller`], is judged by the engine, and is written by
//! `Accounts::carry_out` before it is answered.

mod accounts;
pub mod admin;
mod admin_log;
mod analytics;
mod arena;
pub mod audit;
mod caller;
pub mod clock;
pub mod codex;
mod core;
pub mod demo;
pub mod editions;
mod errors;
pub mod feedback;
mod game;
pub mod history;
pub mod hypotheses;
pub mod identity;
pub mod jobs;
mod limits;
pub mod logins;
mod moderation;
mod occupancy;
mod open_pages;
mod play;
pub mod process;
mod removal;
mod secret;
mod sessions;
mod telemetry_history;
mod trials;

pub use admin_log::Admin;
pub use caller::{Caller, Credentials};
pub use game::{Game, Setup};
pub use limits::address_prefix;
pub use play::ShownPrices;
pub use secret::Secret;
pub use telemetry_history::History;
