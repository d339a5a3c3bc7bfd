//! The player's PvP record. The defence rating is not here, since nobody may see it.

use serde::{Deserialize, Serialize};

use crate::battle::Figure;
use crate::codex::Boon;
use crate::units::{Level, Time};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    /// The kind of match that the player is in. It locks the doors.
    pub engaged: Option<Mode>,
    /// Each begins with its first rated match.
    pub auto: Option<ModeRecord>,
    pub live: Option<ModeRecord>,
    /// A day, and the attacks that were left on it.
    pub attacks: Option<(u64, u32)>,
    /// The weeks won.
    pub medals: Vec<u64>,
    /// What the latest weekly close paid.
    pub prize: Option<Prize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// One game against a snapshot.
    Auto,
    /// Competitive.
    Live,
}

/// One mode's record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ModeRecord {
    /// As of the last match. Elo uses only its rating.
    pub skill: Glicko,
    pub wins: u32,
    pub losses: u32,
    pub played: Time,
    /// The team that last won.
    pub team: Option<[Portrait; 3]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prize {
    pub week: u64,
    pub rank: Option<u32>,
    pub boons: Vec<Boon>,
    pub days: u16,
    pub medal: bool,
    pub wraithgold: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Glicko {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
}

/// What a board or a profile shows of a fighter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Portrait {
    pub name: String,
    pub figure: Figure,
    pub level: Level,
}
