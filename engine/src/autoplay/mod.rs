//! Autoplay between battles, and its running tally. Within a battle it is
//! [`Battle::autoplay`](crate::battle::Battle::autoplay).
//!
//! Autoplay has no door of its own. It opens the same ones as the player, and only while the game is open.

mod step;
mod tally;

pub use step::{Errand, Step, next_step};
pub use tally::Tally;
