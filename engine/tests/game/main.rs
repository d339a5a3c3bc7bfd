//! The game outside a battle, played through its doors.

// A test that cannot set itself up should fail on the spot.
#![allow(clippy::unwrap_used)]

mod advancing;
mod advice;
mod any_action;
mod arena;
mod arena_judges;
mod autoplay;
mod bags;
mod boons;
mod bosses;
mod bot;
mod breeding;
mod climbing;
mod collection;
mod combos;
mod creation;
mod design;
mod devouring;
mod dismantling;
mod faults;
mod findings;
mod forecasts;
mod formulas;
mod full_bags;
mod gear;
mod hatching;
mod hunting;
mod losses;
mod nicknames;
mod opening;
mod pace;
mod planner;
mod pools;
mod presentation;
mod rates;
mod recaps;
mod released_codex;
mod replays;
mod rewards;
mod runs;
mod searching;
#[path = "../../combat/tests/support/seeded.rs"]
mod seeded;
mod settings;
mod spreadsheets;
mod stock;
mod support;
mod trading;
mod words;
mod wraithgold;
