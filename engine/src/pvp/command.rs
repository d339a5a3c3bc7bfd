//! What a player can ask of the arena.

use serde::{Deserialize, Serialize};

use super::Mode;
use crate::battle::{Orders, Side};
use crate::units::System;

/// Something to do in the arena. Its JSON is its door's arguments.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Command {
    Attack {},
    Queue {},
    /// Leaves the queue, and stops waiting on a code.
    Leave {},
    Join {},
    /// Makes a code, unless the player has one.
    Code {
        wait: bool,
    },
    Challenge {
        code: String,
        /// The kind of match that the player agreed to. Any other is refused.
        mode: Option<Mode>,
    },
    /// Makes a code for a draft duel in place of any other, and waits on it.
    DraftCode {},
    /// Begins a draft duel with the owner of a code, or without one with the planner.
    DraftDuel {
        code: Option<String>,
    },
    /// `pick` and `option` are counted from 0.
    DraftPick {
        id: i64,
        pick: u8,
        option: u8,
    },
    /// Starts the clock of an attack that has waited for a fight.
    Start {
        id: i64,
    },
    Order(MatchOrders),
    Concede {
        id: i64,
    },
    /// Puts away the result of a match, or with `defences` the report of those fought while away.
    Dismiss {
        defences: bool,
    },
}

impl Command {
    pub fn route(&self) -> &'static str {
        match self {
            Self::Attack {} => "pvp_attack",
            Self::Queue {} => "pvp_queue",
            Self::Leave {} => "pvp_leave",
            Self::Join {} => "pvp_join",
            Self::Code { .. } => "pvp_code",
            Self::Challenge { .. } => "pvp_challenge",
            Self::DraftCode {} => "pvp_draft_code",
            Self::DraftDuel { .. } => "pvp_draft_duel",
            Self::DraftPick { .. } => "pvp_draft_pick",
            Self::Start { .. } => "pvp_start",
            Self::Order(_) => "pvp_order",
            Self::Concede { .. } => "pvp_concede",
            Self::Dismiss { .. } => "pvp_dismiss",
        }
    }

    /// Whether it leads to a new match.
    pub fn seeks_a_match(&self) -> bool {
        Self::system_of(self.route()).is_some() || matches!(self, Self::DraftCode {} | Self::DraftDuel { .. })
    }

    /// The system that guards a route. What finishes a ticket or a match is never locked.
    pub fn system_of(route: &str) -> Option<System> {
        match route {
            "pvp_attack" | "pvp_challenge" | "pvp_preview" => Some(System::AutoPvp),
            "pvp_queue" | "pvp_code" => Some(System::CompetitivePvp),
            _ => None,
        }
    }
}

/// One side's orders. They name their match, game and round, so that late ones play no other.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MatchOrders {
    pub id: i64,
    pub side: Side,
    pub game: u32,
    pub round: u32,
    #[serde(flatten)]
    pub orders: Orders,
}
