//! What happened in a round, step by step, so that a scene can play it without running a rule.

use serde::{Deserialize, Serialize};

use super::{MoveRef, Seat, Side, Status};
use crate::effect::{Percent, Trait};

/// Where a round's events go. `()` drops them, and the compiler then drops the work of making them.
pub trait Sink {
    fn emit(&mut self, event: Event);

    /// Offered before an attack: what will make it stronger or weaker on `target`, in words. These are
    /// no events, since a kept replay's events must never change.
    #[inline(always)]
    fn explain(&mut self, _target: Seat, _modifiers: impl FnOnce() -> Vec<String>) {}
}

impl Sink for () {
    #[inline(always)]
    fn emit(&mut self, _: Event) {}
}

impl Sink for Vec<Event> {
    fn emit(&mut self, event: Event) {
        self.push(event);
    }
}

/// Every `hp` is the unit's HP after the event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// An action begins. `target` is where it lands, after any re-aim, vanish or taunt.
    Acted {
        user: Seat,
        used: MoveRef,
        target: Option<Seat>,
    },
    /// An echo casts one of its user's support moves.
    Echoed {
        user: Seat,
        used: MoveRef,
    },
    Skipped {
        seat: Seat,
        cause: Skip,
    },
    /// `amount` includes overkill, and is 0 when a signature ignores the damage.
    Damaged {
        seat: Seat,
        by: Seat,
        harm: Harm,
        amount: u32,
        hp: u32,
    },
    Healed {
        seat: Seat,
        amount: u32,
        hp: u32,
    },
    /// A status lands, or lands again and replaces the one with its key.
    StatusGained {
        seat: Seat,
        status: Status,
    },
    /// It is lengthened, shortened or partly spent. The countdown at a round's end is not reported.
    StatusChanged {
        seat: Seat,
        status: Status,
    },
    StatusLost {
        seat: Seat,
        status: Status,
        cause: Loss,
    },
    /// Attack gained for the rest of the battle.
    Empowered {
        seat: Seat,
        attack: Percent,
    },
    /// A killing blow left it at 1 HP.
    Survived {
        seat: Seat,
    },
    /// Its statuses go with it.
    Downed {
        seat: Seat,
    },
    Revived {
        seat: Seat,
        hp: u32,
    },
    Signature {
        boss: Seat,
        trigger: Trigger,
    },
    Ended {
        winner: Side,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skip {
    Bound,
    /// No move was ready.
    Waiting,
    /// Every foe had vanished.
    NoTarget,
}

/// Where damage came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    /// `weak` when the move's Anti found the target's type.
    Hit {
        weak: bool,
    },
    /// Bleed, burn, poison or wither.
    Tick(Trait),
    Thorns,
    Counter,
    Recoil,
    /// A passive's price for a removed buff.
    Strip,
}

/// Why a status ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    Expired,
    Spent,
    Cleansed,
    Stripped,
    Stolen,
    Transferred,
}

/// What a boss's signature just did, or what was done to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    Reinforced,
    ReinforcementsStopped,
    Ignored,
    Reborn,
    Neglected,
    LayersBroken,
    Adapted,
    Inherited { from: Seat },
    MadeMortal,
    Purged,
    PurgeCancelled,
}
