//! The rules of Herumon Tower.
//!
//! The crate is pure: time and randomness arrive as arguments, so the browser's preview and the
//! server's commit run the same code and reach the same verdict.

pub mod battle;
pub mod dice;
pub mod effect;
pub mod units;
