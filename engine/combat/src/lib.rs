//! Battles, and the values that they are written in. Other crates reach them through `engine`.
//!
//! They are a crate of their own so that the browser's build can compile them for speed, and all
//! else for size.

pub mod battle;
pub mod dice;
pub mod effect;
pub mod units;
