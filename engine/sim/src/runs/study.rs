//! One kind of player's Daily Trials over many days.

use std::collections::BTreeMap;
use std::ops::Range;

use engine::account::{Offer, Reward, Run, RunEnding};
use engine::battle::Figure;
use engine::codex::{Codex, TRIAL};
use engine::dice::{Dice, Seed};
use engine::refusal::{Refusal, RunError};
use engine::runs::Dealer;
use engine::units::ClassId;
use rayon::prelude::*;
use serde::Serialize;

use super::Player;

/// A server's days are dealt from its own secret. These are the same everywhere.
const KEY: [u8; 32] = [0; 32];

#[derive(Debug, Clone, Default)]
pub struct TrialStudy {
    /// Each day's, as it ended.
    pub runs: Vec<Run>,
    /// By ID.
    pub relics: BTreeMap<String, RelicRecord>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct RelicRecord {
    pub offered: u32,
    pub taken: u32,
}

impl TrialStudy {
    /// The days are counted from the Unix epoch.
    pub fn run(codex: &Codex, player: Player, days: Range<u64>) -> Result<Self, Refusal> {
        let days: Vec<_> =
            days.into_par_iter().map(|day| play_day(codex, player, day)).collect::<Result<_, _>>()?;
        let mut study = Self::default();
        for (run, offered) in days {
            for id in offered {
                study.relics.entry(id).or_default().offered += 1;
            }
            for relic in &run.relics {
                study.relics.entry(relic.id.clone()).or_default().taken += 1;
            }
            study.runs.push(run);
        }
        Ok(study)
    }

    /// The same for one day, on the calling thread.
    pub fn clears(codex: &Codex, player: Player, day: u64) -> Result<bool, Refusal> {
        Ok(play_day(codex, player, day)?.0.ending() == Some(RunEnding::Cleared))
    }

    fn cleared(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| run.ending() == Some(RunEnding::Cleared))
    }

    pub fn clear_rate(&self) -> f64 {
        self.cleared().count() as f64 / self.runs.len().max(1) as f64
    }

    /// Each hero's share of the clears.
    pub fn heroes(&self) -> BTreeMap<ClassId, f64> {
        let (mut shares, each) = (BTreeMap::new(), (self.cleared().count() as f64).recip());
        for hero in self.cleared().filter_map(|run| run.party.first()) {
            if let Figure::Hero { class, .. } = hero.fighter.figure {
                *shares.entry(class).or_default() += each;
            }
        }
        shares
    }

    /// The mean length of a clear.
    pub fn rounds(&self) -> f64 {
        self.cleared().map(|run| f64::from(run.score.rounds)).sum::<f64>()
            / self.cleared().count().max(1) as f64
    }
}

/// The run, and the relics that it was offered.
fn play_day(codex: &Codex, player: Player, day: u64) -> Result<(Run, Vec<String>), Refusal> {
    let mode = codex.run_mode(TRIAL).ok_or(RunError::NoSuchMode)?;
    let dealer = Dealer { codex, mode, key: KEY, period: day };
    let (mut run, mut offered) = (Run::begin(dealer, None, false)?, Vec::new());
    player.finish(&mut run, dealer, &mut Dice::new(Seed(day)), |run| {
        let Offer::Rewards(rewards) = &run.offer else { return };
        for reward in rewards {
            if let Reward::Relic(relic) = reward {
                offered.push(relic.id.clone());
            }
        }
    })?;
    Ok((run, offered))
}
