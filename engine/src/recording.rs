//! A battle as its lineup, orders and seeds, which play it to the same bits under the same engine.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::account::PlayedRound;
use crate::battle::{Battle, IllegalOrder, Lineup, Orders, Sink};
use crate::dice::Seed;
use crate::units::Floor;

/// One resolved round.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub seed: Seed,
    pub home: Orders,
    /// Without them, the away side played by the lineup's tactics.
    pub away: Option<Orders>,
}

impl From<&PlayedRound> for Turn {
    fn from(played: &PlayedRound) -> Self {
        Self { seed: played.seed, home: played.orders, away: None }
    }
}

impl Turn {
    pub fn play(&self, battle: &mut Battle, sink: &mut impl Sink) -> Result<(), IllegalOrder> {
        match &self.away {
            Some(away) => battle.play_both(&self.home, away, self.seed, sink),
            None => battle.play(&self.home, self.seed, sink),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub title: String,
    /// How it ended, in words, since a forfeit is in none of its rounds.
    pub ending: String,
    pub backdrop: Floor,
    pub lineup: Arc<Lineup>,
    /// Each game starts afresh from the lineup.
    pub games: Vec<Vec<Turn>>,
    pub engine: u32,
    pub codex: String,
}
