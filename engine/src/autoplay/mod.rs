//! Autoplay and its running tally. A round's orders come from
//! [`Battle::autoplay`](crate::battle::Battle::autoplay).
//!
//! Autoplay has no door of its own. It opens the same ones as the player, and only while the game is open.

mod findings;
mod pursuit;
mod run;
mod step;
mod tally;

pub use findings::Findings;
pub use run::Run;
pub use step::Step;
pub use tally::Tally;
