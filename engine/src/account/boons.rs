//! Incense and Bait, and when each has been at work.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::codex::Boon;
use crate::units::Time;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Boons {
    /// Past ones are kept too, since a floor left alone is worked out only when it is next touched.
    pub spells: Vec<BoonPeriod>,
    /// Those whose trial has been bought.
    pub tried: BTreeSet<Boon>,
}

/// An unbroken stretch of one boon.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BoonPeriod {
    pub boon: Boon,
    pub from: Time,
    pub until: Time,
}

impl Boons {
    /// When a boon will run out, if it is at work at `time`.
    pub fn lasts_until(&self, boon: Boon, time: Time) -> Option<Time> {
        let covers = |spell: &&BoonPeriod| spell.boon == boon && (spell.from..spell.until).contains(&time);
        self.spells.iter().find(covers).map(|spell| spell.until)
    }

    /// The first moment after `time` at which a boon starts or runs out.
    pub fn next_change(&self, time: Time) -> Option<Time> {
        self.spells.iter().flat_map(|spell| [spell.from, spell.until]).filter(|&edge| edge > time).min()
    }

    /// Starts a boon now, or adds to the time that it has left.
    pub(crate) fn prolong(&mut self, boon: Boon, now: Time, millis: u64) {
        match self.spells.iter_mut().rfind(|spell| spell.boon == boon).filter(|spell| spell.until >= now) {
            Some(spell) => spell.until = spell.until.plus_millis(millis),
            None => self.spells.push(BoonPeriod { boon, from: now, until: now.plus_millis(millis) }),
        }
    }
}
