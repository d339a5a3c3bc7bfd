//! The game outside a battle, played through its doors.

// A test that cannot set itself up should fail on the spot.
#![allow(clippy::unwrap_used)]

mod bags;
mod bosses;
mod climbing;
mod creation;
mod dismantling;
mod faults;
mod formulas;
mod hatching;
mod pools;
mod rewards;
mod spreadsheets;
mod stock;
mod support;
