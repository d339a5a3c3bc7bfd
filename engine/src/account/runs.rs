//! The run under way, and the paid runs that have been used.
//!
//! A run holds its party, relics and offer as values, so a change of codex alters nothing that was dealt.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::battle::{Fighter, Tactics};
use crate::effect::{Move, Passive};
use crate::units::{Floor, LineId, Time};

/// A day or a week, by the mode's cadence.
pub type Period = u64;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Runs {
    /// The one under way, or else the last.
    pub latest: Option<Run>,
    /// By mode, when its latest paid run began. A period would mislead once the mode's cadence changed.
    pub paid: BTreeMap<String, Time>,
    /// The same for the latest paid run that was cleared.
    pub cleared: BTreeMap<String, Time>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub mode: String,
    /// The one in which it began.
    pub period: Period,
    pub is_paid: bool,
    /// Counts its offers, so that a late pick answers no other.
    pub step: u32,
    pub offer: Offer,
    /// The hero first. It has three once the draft is over.
    pub party: Vec<RunMember>,
    pub relics: Vec<Relic>,
    /// Every line that has been in a drafted party.
    pub lines: Vec<LineId>,
    pub score: RunScore,
    /// The path of the latest win, until its reward is offered.
    pub reward_due: Option<Difficulty>,
    /// Each choice so far, in words.
    pub picks: Vec<String>,
    /// What it has paid.
    pub scrap: u32,
    pub prizes: Vec<Kind>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunMember {
    /// Without the relics.
    pub fighter: Fighter,
    /// The share of its max HP that is left. At 0 it has fallen.
    pub health: f64,
}

/// As of the latest win.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct RunScore {
    pub wins: u32,
    pub rounds: u32,
    pub hp_left: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    Draft(Vec<Fighter>),
    /// It stands until the fight on one of them has ended.
    Paths(Vec<Path>),
    Prizes(Vec<Kind>),
    Rewards(Vec<Reward>),
    Over(RunEnding),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunEnding {
    Cleared,
    Defeated,
    GaveUp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Ordinary,
    Elite,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Path {
    /// The floor on which these foes live.
    pub floor: Floor,
    pub foes: [Fighter; 3],
    pub tactics: Tactics,
    /// The leader's trait in words, if it is an elite.
    pub elite: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Relic(Relic),
    /// In place of one of the creatures.
    Recruit(Box<RunMember>),
    /// In place of one of the hero's.
    Move(Arc<Move>),
    /// One unit's HP, Attack and Defense grow by this share.
    Grade(f64),
    /// Those who stand regain this share of their max HP.
    Heal(f64),
    /// Everyone below this share, fallen or not, rises to it.
    Raise(f64),
}

/// Passives that serve the whole party.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Relic {
    pub id: String,
    pub name: String,
    pub icon: String,
    pub effects: Vec<Passive>,
    pub drawback: Option<Passive>,
}

impl Runs {
    pub fn under_way(&self) -> Option<&Run> {
        self.latest.as_ref().filter(|run| run.ending().is_none())
    }
}

impl Run {
    pub fn ending(&self) -> Option<RunEnding> {
        if let Offer::Over(ending) = self.offer { Some(ending) } else { None }
    }

    pub fn path(&self, index: u8) -> Option<&Path> {
        if let Offer::Paths(paths) = &self.offer { paths.get(usize::from(index)) } else { None }
    }
}

impl Path {
    pub fn difficulty(&self) -> Difficulty {
        if self.elite.is_some() { Difficulty::Elite } else { Difficulty::Ordinary }
    }
}
