//! A buff or debuff on a unit.

use serde::{Deserialize, Serialize};

use super::{MoveRef, Seat};
use crate::effect::{Duration, Move, MoveKey, Percent, Reprisal, StatusName, StatusSpec, Trait, Traits};

/// What a status is known by. A unit has one status per key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StatusKey {
    Debuff(StatusName),
    /// `part` tells apart the buffs of one move that cannot merge: see [`Move::buff_part`].
    Buff {
        source: MoveKey,
        part: u8,
    },
}

impl StatusKey {
    pub(super) fn of_buff(used: &Move, spec: &StatusSpec) -> Self {
        Self::Buff { source: used.key(), part: used.buff_part(spec) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub key: StatusKey,
    pub origin: MoveRef,
    pub caster: Seat,
    /// The figures of one stack.
    pub traits: Traits,
    pub reprisal: Option<Reprisal>,
    /// Counting the current round.
    pub left: Duration,
    /// What a refresh restores.
    pub span: Duration,
    pub stacks: u8,
    pub max_stacks: u8,
    pub hostile: bool,
    pub sticky: bool,
    /// It neither works nor counts down until the next round.
    pub dormant: bool,
}

impl Status {
    #[inline]
    pub(super) fn new(key: StatusKey, spec: &StatusSpec, origin: MoveRef, caster: Seat) -> Self {
        Self {
            key,
            origin,
            caster,
            traits: spec.traits,
            reprisal: spec.reprisal,
            left: spec.duration,
            span: spec.duration,
            stacks: 1,
            max_stacks: spec.max_stacks,
            hostile: matches!(key, StatusKey::Debuff(_)) || spec.is_burden(),
            sticky: spec.sticky,
            dormant: spec.next_round,
        }
    }

    /// As a caster of that potency casts it.
    #[inline]
    pub(super) fn scale(&mut self, potency: f64) {
        self.traits.scale_all(potency);
        if let Some(reprisal) = self.reprisal {
            self.reprisal = reprisal.scaled(potency);
        }
    }

    /// For one that has yet to land.
    pub(super) fn last_for(&mut self, duration: Duration) {
        (self.left, self.span) = (duration, duration);
    }

    /// Whether it has the trait, and is at work.
    pub(super) fn grants(&self, kind: Trait) -> bool {
        self.traits.has(kind) && !self.dormant
    }

    /// The trait's figure over all stacks.
    pub(super) fn total(&self, kind: Trait) -> i32 {
        if self.dormant { 0 } else { self.traits.get(kind) * i32::from(self.stacks) }
    }

    pub(super) fn percent(&self, kind: Trait) -> Percent {
        Percent::from_hundredths(self.total(kind))
    }

    pub(super) fn is_guard(&self) -> bool {
        !self.hostile && self.total(Trait::Defense) > 0
    }

    pub(super) fn is_loose_buff(&self) -> bool {
        !self.hostile && !self.sticky
    }

    pub(super) fn is_loose_debuff(&self) -> bool {
        self.hostile && !self.sticky
    }

    pub(super) fn active_reprisal(&self) -> Option<Reprisal> {
        self.reprisal.filter(|_| !self.dormant)
    }

    pub(super) fn is_worn_by_hits(&self) -> bool {
        self.grants(Trait::Shield)
            || self.grants(Trait::Exposed)
            || self.active_reprisal().is_some_and(|reprisal| reprisal.once)
    }

    /// Gives up what one hit uses: a shield's charge, an exposure, a one-time reprisal.
    pub(super) fn wear(&mut self) {
        self.traits.set(Trait::Exposed, 0);
        self.traits.set(Trait::Charges, (self.traits.get(Trait::Charges) - 1).max(0));
        if !self.traits.has(Trait::Charges) {
            self.traits.set(Trait::Shield, 0);
        }
        self.reprisal.take_if(|reprisal| reprisal.once);
    }

    pub(super) fn is_over(&self) -> bool {
        self.left == Duration::Rounds(0) || (self.traits.is_empty() && self.reprisal.is_none())
    }

    /// Becomes the merger of this new application with the `running` one of the same key.
    pub(super) fn absorb(&mut self, running: &Self) {
        self.traits.merge(&running.traits);
        self.reprisal = match (self.reprisal, running.reprisal) {
            (Some(new), Some(old)) if old.is_stronger_than(&new) => Some(old),
            (new, old) => new.or(old),
        };
        let gained = if self.max_stacks > 1 { self.stacks } else { 0 };
        self.max_stacks = self.max_stacks.max(running.max_stacks);
        self.stacks = (running.stacks + gained).min(self.max_stacks);
        self.sticky |= running.sticky;
        if self.dormant && !running.dormant {
            self.dormant = false;
            self.left = self.left.plus(1);
        }
        // A debuff takes the new duration. A buff does too, unless a short echo would cut it.
        if !self.hostile {
            self.left = self.left.max(running.left);
        }
    }
}
