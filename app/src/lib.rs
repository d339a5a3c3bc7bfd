//! The stage, its windows and the doors' signatures.

pub mod doors;
