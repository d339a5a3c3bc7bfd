//! What the player has done in the arena. The defence rating is not here, since nobody may see it.

use serde::{Deserialize, Serialize};

use crate::pvp::{Ladder, Mode, Prize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    /// The kind of match that the player is in. It locks the doors.
    pub engaged: Option<Mode>,
    /// Each begins with its first rated match.
    pub auto: Option<Ladder>,
    pub live: Option<Ladder>,
    /// A day, and the attacks that were left on it.
    pub attacks: Option<(u64, u32)>,
    /// The weeks won.
    pub medals: Vec<u64>,
    /// What the latest weekly close paid.
    pub prize: Option<Prize>,
}
