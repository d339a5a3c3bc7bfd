//! The `herumon` binary: its command line, and the files that it holds.
//!
//! The server itself is the crates beside this one: `web` over `service` over `store`.

pub mod cli;
mod connections;
pub mod embedded;
pub mod local;
