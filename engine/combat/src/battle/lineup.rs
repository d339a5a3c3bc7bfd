//! Who fights, and under what rules. It holds all that a battle needs, so a stored battle ends on
//! the codex that it began with.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Physics, Seat};
use crate::effect::{Move, Passive, Signature};
use crate::units::{ClassId, FormId, Grade, Level, Stage, Stat, Types, round};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    pub physics: Physics,
    /// Home, then away.
    pub teams: [[Fighter; 3]; 2],
    /// How the away side chooses when nobody gives it orders.
    pub tactics: Tactics,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub name: String,
    pub figure: Figure,
    pub level: Level,
    pub types: Types,
    pub max_hp: u32,
    /// For a fighter who opens the battle below full HP. It opens with at least 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_hp: Option<u32>,
    /// It fell in an earlier fight of a run, and takes no part in this one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_fallen: bool,
    pub attack: u32,
    pub defense: u32,
    pub speed: u32,
    pub potency: f64,
    /// One to four.
    pub moves: Vec<Arc<Move>>,
    pub ultimate: Option<Arc<Move>>,
    /// Already scaled, and given to each unit that they serve. `hp` belongs in `max_hp` instead.
    pub passives: Vec<Passive>,
    pub is_boss: bool,
    /// Its name and rule. Only the first fighter of a team can have one.
    pub signature: Option<(String, Signature)>,
}

/// What a fighter looks like. No rule reads it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Creature { form: FormId, grade: Grade, mutant: bool },
    Hero { class: ClassId, stage: Stage, grade: Grade },
    Boss { id: String, grade: Grade, mutant: bool },
}

impl Figure {
    pub fn grade(&self) -> Grade {
        let (Self::Creature { grade, .. } | Self::Hero { grade, .. } | Self::Boss { grade, .. }) = self;
        *grade
    }

    pub fn grade_mut(&mut self) -> &mut Grade {
        let (Self::Creature { grade, .. } | Self::Hero { grade, .. } | Self::Boss { grade, .. }) = self;
        grade
    }

    /// A hero or a boss has none.
    pub fn form(&self) -> Option<FormId> {
        if let Self::Creature { form, .. } = self { Some(*form) } else { None }
    }
}

/// How enemies choose. Each tier adds to the one before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tactics {
    #[default]
    Random,
    /// Aims at the lowest HP.
    Tier1,
    /// Takes sure kills, plays Anti attacks and holds heavy moves.
    Tier2,
    /// Hunts supporters, and debuffs them first.
    Tier3,
}

impl Tactics {
    /// What a player is told of it.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Random => "Picks its moves and targets at random.",
            Self::Tier1 => "Goes for whoever has the least HP.",
            Self::Tier2 => {
                "Takes any sure kill, plays its Anti attacks, and otherwise goes for the least HP."
            }
            Self::Tier3 => {
                "Takes any sure kill, plays its Anti attacks, and otherwise hunts your supporters."
            }
        }
    }

    /// 0 is [`Self::Random`].
    pub fn from_tier(tier: u8) -> Option<Self> {
        [Self::Random, Self::Tier1, Self::Tier2, Self::Tier3].get(usize::from(tier)).copied()
    }
}

/// Where a move is found in the lineup. A boss can use one that another fighter brought.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveRef {
    Kit(Seat, u8),
    Ultimate(Seat),
}

impl Fighter {
    pub const MAX_MOVES: usize = 4;

    /// Multiplies its max HP, Attack and Defense.
    pub fn scale(&mut self, hp: f64, attack: f64, defense: f64) {
        for (stat, factor) in
            [(&mut self.max_hp, hp), (&mut self.attack, attack), (&mut self.defense, defense)]
        {
            *stat = round(f64::from(*stat) * factor).max(1);
        }
    }

    /// Gives it a passive. One of `hp` changes its max HP, since no round would read that.
    pub fn gain(&mut self, passive: Passive) {
        match passive.plain_stat() {
            Some((Stat::Hp, share)) => self.scale(1.0 + share, 1.0, 1.0),
            _ => self.passives.push(passive),
        }
    }
}

impl Lineup {
    pub fn fighter(&self, seat: Seat) -> &Fighter {
        &self.teams.as_flattened()[seat.index()]
    }

    /// `None` only for a reference from another battle.
    pub fn move_at(&self, source: MoveRef) -> Option<&Arc<Move>> {
        match source {
            MoveRef::Kit(owner, slot) => self.fighter(owner).moves.get(usize::from(slot)),
            MoveRef::Ultimate(owner) => self.fighter(owner).ultimate.as_ref(),
        }
    }

    pub(super) fn signature(&self, seat: Seat) -> Option<Signature> {
        self.fighter(seat).signature.as_ref().filter(|_| seat.is_leader()).map(|&(_, signature)| signature)
    }

    pub fn move_name(&self, source: MoveRef) -> &str {
        self.move_at(source).map_or("a move", |known| &known.name)
    }
}
