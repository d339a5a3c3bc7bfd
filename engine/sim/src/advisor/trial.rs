//! One party's battles at one spot, kept one by one so that two parties can be compared seed for seed.

use engine::account::Account;
use engine::battle::Side;
use engine::codex::Codex;
use engine::gear::Loadout;
use engine::refusal::Refusal;
use engine::units::Floor;
use serde::{Deserialize, Serialize};

use crate::Forecaster;

/// What all of a side's HP counts for, beside a win. It shows the way where every battle is lost.
const HP_WORTH: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Venue<'a> {
    pub codex: &'a Codex,
    pub floor: Floor,
    pub depth: u32,
}

/// The mean of some battles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub chance: f64,
    /// Shares of each side's HP at the end.
    pub party_left: f64,
    pub foes_left: f64,
    pub rounds: f64,
}

impl Outlook {
    pub(super) fn score(self) -> f64 {
        self.chance + HP_WORTH * (self.party_left - self.foes_left)
    }
}

pub(super) struct Trial<'a> {
    forecaster: Forecaster<'a>,
    battles: Vec<Outlook>,
}

/// How much higher one party scores than another.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lead {
    pub mean: f64,
    pub standard_error: f64,
}

impl<'a> Venue<'a> {
    pub fn trial(self, account: &Account, first_seed: u64) -> Result<Trial<'a>, Refusal> {
        let party = Loadout::of(self.codex, account)?.fighters("")?;
        let forecaster =
            Forecaster::new(self.codex, party, account.settings.play.orders, self.floor, self.depth);
        Ok(Trial { forecaster: forecaster.starting_at(first_seed), battles: Vec::new() })
    }
}

impl Trial<'_> {
    /// Over its first `count` battles. Each is fought only once, however often this is asked.
    pub fn outlook(&mut self, count: usize) -> Result<Outlook, Refusal> {
        let battles = self.first(count)?;
        let mean = |figure: fn(&Outlook) -> f64| battles.iter().map(figure).sum::<f64>() / count as f64;
        Ok(Outlook {
            chance: mean(|battle| battle.chance),
            party_left: mean(|battle| battle.party_left),
            foes_left: mean(|battle| battle.foes_left),
            rounds: mean(|battle| battle.rounds),
        })
    }

    /// Over the first `count` battles of a trial on the same seeds.
    pub fn lead_over(&mut self, rival: &mut Self, count: usize) -> Result<Lead, Refusal> {
        let pairs = self.first(count)?.iter().zip(rival.first(count)?);
        let leads: Vec<_> = pairs.map(|(own, other)| own.score() - other.score()).collect();
        let mean = leads.iter().sum::<f64>() / count as f64;
        let spread: f64 = leads.iter().map(|lead| (lead - mean) * (lead - mean)).sum();
        Ok(Lead { mean, standard_error: spread.sqrt() / count as f64 })
    }

    fn first(&mut self, count: usize) -> Result<&[Outlook], Refusal> {
        while self.battles.len() < count {
            let battle = self.forecaster.fight_one()?;
            self.battles.push(Outlook {
                chance: (battle.outcome() == Some(Side::Home)).into(),
                party_left: battle.hp_left(Side::Home),
                foes_left: battle.hp_left(Side::Away),
                rounds: battle.rounds_played().into(),
            });
        }
        Ok(&self.battles[..count])
    }
}
