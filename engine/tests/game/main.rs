//! The game outside a battle, played through its doors.

// A test that cannot set itself up should fail on the spot.
#![allow(clippy::unwrap_used)]

mod bosses;
mod climbing;
mod creation;
mod faults;
mod formulas;
mod pools;
mod rewards;
mod spreadsheets;
mod support;
