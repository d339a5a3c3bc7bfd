//! Battles played to their end with nobody watching.

pub mod balance;
mod bench;
pub mod bot;
mod forecast;

use std::sync::Arc;

pub use bench::{Bench, Tally};
pub use forecast::{Forecast, Forecaster};

use crate::battle::{Autoplay, Battle, Lineup};
use crate::dice::Dice;

/// Plays a whole battle, the home side on autoplay.
pub fn play_out(lineup: Arc<Lineup>, settings: &Autoplay, dice: &mut Dice) -> Battle {
    let mut battle = Battle::new(lineup);
    battle.play_out(settings, dice);
    battle
}
