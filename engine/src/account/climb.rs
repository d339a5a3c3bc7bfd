//! Where the player stands in the tower, and the fight under way.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Pace;
use crate::battle::{Lineup, Orders};
use crate::codex::Codex;
use crate::dice::Seed;
use crate::units::{ClassId, Floor, FormId, Grade, ItemId, Level, LineId, ParseError, Rarity, Time, Uid};

/// Somewhere to stand. On the wire it is a floor's number, or the next number for the Abyss.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub enum Spot {
    Floor(Floor),
    Abyss,
}

impl Spot {
    pub const ABYSS_NUMBER: u32 = Floor::MAX.get() as u32 + 1;

    /// The floor whose fights and rewards are found here.
    pub fn floor(self, codex: &Codex) -> Floor {
        match self {
            Self::Floor(floor) => floor,
            Self::Abyss => codex.floors.nearest_wild(Floor::MAX),
        }
    }

    /// The straight wins that clear this floor, or deepen the Abyss.
    pub fn streak_goal(self, codex: &Codex) -> u32 {
        match self {
            Self::Floor(floor) => codex.floors.row(floor).wins.into(),
            Self::Abyss => codex.rules.abyss_wins,
        }
    }

    pub fn above(self) -> Option<Self> {
        Self::try_from(i64::from(self) + 1).ok()
    }

    pub fn below(self) -> Option<Self> {
        Self::try_from(i64::from(self) - 1).ok()
    }
}

impl From<Spot> for i64 {
    fn from(spot: Spot) -> Self {
        match spot {
            Spot::Floor(floor) => floor.get().into(),
            Spot::Abyss => Spot::ABYSS_NUMBER.into(),
        }
    }
}

impl TryFrom<i64> for Spot {
    type Error = ParseError;

    fn try_from(number: i64) -> Result<Self, ParseError> {
        if number == i64::from(Self::ABYSS_NUMBER) {
            Ok(Self::Abyss)
        } else {
            Floor::try_from(number).map(Self::Floor)
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Climb {
    pub spot: Spot,
    /// The highest floor arrived on, which every unlock reads.
    pub best: Floor,
    #[serde(default)]
    pub best_since: Time,
    /// The highest spot that may be travelled to. Every floor below it is cleared.
    pub open: Spot,
    /// Straight wins on this floor. The Abyss keeps its own.
    pub floor_streak: u32,
    pub abyss: Abyss,
    pub battles: u64,
    pub wild_wins: u32,
    /// The items that the first wild wins have given.
    pub ladder_items: Vec<ItemId>,
    /// The boss beaten last, and when it can be challenged again.
    pub boss_returns: Option<(Floor, Time)>,
    #[serde(default)]
    pub pace: Pace,
}

/// Kept while the player is away, and lost with a defeat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Abyss {
    /// Depths gained beyond the first.
    pub depth: u32,
    pub streak: u32,
}

impl Default for Climb {
    fn default() -> Self {
        Self {
            spot: Spot::Floor(Floor::MIN),
            best: Floor::MIN,
            best_since: Time::default(),
            open: Spot::Floor(Floor::MIN),
            floor_streak: 0,
            abyss: Abyss::default(),
            battles: 0,
            wild_wins: 0,
            ladder_items: Vec::new(),
            boss_returns: None,
            pace: Pace::default(),
        }
    }
}

impl Climb {
    pub fn streak(&self) -> u32 {
        match self.spot {
            Spot::Floor(_) => self.floor_streak,
            Spot::Abyss => self.abyss.streak,
        }
    }

    pub fn streak_goal(&self, codex: &Codex) -> u32 {
        self.spot.streak_goal(codex)
    }

    /// How many times over the Abyss has strengthened the enemies at a spot.
    pub fn depth_at(&self, spot: Spot) -> u32 {
        if spot == Spot::Abyss { self.abyss.depth } else { 0 }
    }

    /// The floor's number, or the Abyss's.
    pub fn number(&self) -> u32 {
        match self.spot {
            Spot::Floor(floor) => floor.get().into(),
            Spot::Abyss => Spot::ABYSS_NUMBER.saturating_add(self.abyss.depth),
        }
    }

    pub fn has_cleared(&self, floor: Floor) -> bool {
        Spot::Floor(floor) < self.open
    }
}

/// The wild creatures of one floor.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    pub floor: Floor,
    pub spawns: Vec<Spawn>,
    /// When the wait for the next spawn began. It means nothing while the pool is full.
    pub since: Time,
    pub last_id: u32,
}

/// A wild creature, rolled once.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    pub id: u32,
    pub form: FormId,
    pub level: Level,
    pub grade: Grade,
    pub mutant: bool,
}

/// A battle as it opened. It holds everything that its rounds depend on, so nothing that changes
/// meanwhile, the codex included, can alter them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    /// Counts the account's battles, and tells their seeds apart.
    pub number: u64,
    pub lineup: Arc<Lineup>,
    #[serde(rename = "spawn")]
    pub purpose: Purpose,
    pub foes: [Foe; 3],
    pub class: ClassId,
    /// The creatures that a win pays, wherever they are by then.
    pub earners: Vec<Uid>,
    pub codex: String,
    pub engine: u32,
}

/// What a fight is for. Stored, a wild fight is its spawn's id and a boss fight is null.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Purpose {
    /// A win takes this spawn off the floor.
    Wild(u32),
    /// Along this one of the paths that the run offers.
    Run {
        path: u8,
    },
    Boss,
}

/// What an enemy is worth.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    pub level: Level,
    pub rarity: Rarity,
    /// A boss has none.
    pub form: Option<FormId>,
}

impl Foe {
    pub fn line(self) -> Option<LineId> {
        self.form.map(|form| form.line)
    }
}

/// With the lineup, enough to play a round again to the same bits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayedRound {
    pub seed: Seed,
    pub orders: Orders,
}
