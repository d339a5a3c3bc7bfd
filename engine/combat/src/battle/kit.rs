//! The moves that a unit holds, and when each is ready.

use std::ops::{BitAnd, Not, Range};

use super::ceiling::MoveBound;
use super::{Fighter, Lineup, MoveRef, Seat};

/// A boss may inherit the kits of both its actives.
pub(super) const MAX_SLOTS: usize = 3 * Fighter::MAX_MOVES;

/// The pickers sift it for every unit in every round, so its slots are kept sorted into sets.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Kit {
    len: u8,
    /// Who brought each move, and in which of their slots.
    sources: [(Seat, u8); MAX_SLOTS],
    /// An empty slot is never ready.
    ready_rounds: [u32; MAX_SLOTS],
    pub attacks: Slots,
    pub heals: Slots,
    pub debuffs: Slots,
    pub antis: Slots,
    pub heavy: Slots,
    /// As much as any of its attacks can come to.
    pub bound: MoveBound,
}

impl Kit {
    pub fn of(lineup: &Lineup, owner: Seat) -> Self {
        let none = Slots::default();
        let mut kit = Self {
            len: 0,
            sources: [(owner, 0); MAX_SLOTS],
            ready_rounds: [u32::MAX; MAX_SLOTS],
            attacks: none,
            heals: none,
            debuffs: none,
            antis: none,
            heavy: none,
            bound: MoveBound::default(),
        };
        kit.learn(lineup, owner);
        kit
    }

    /// Gains the moves that `owner` brought, ready to use.
    pub fn learn(&mut self, lineup: &Lineup, owner: Seat) {
        let room = (MAX_SLOTS - usize::from(self.len)).min(Fighter::MAX_MOVES);
        for (brought_in, known) in (0..).zip(&lineup.fighter(owner).moves).take(room) {
            let slot = self.len();
            self.len += 1;
            self.sources[usize::from(slot)] = (owner, brought_in);
            self.bound = self.bound.max(MoveBound::of(known));
            self.ready_rounds[usize::from(slot)] = 0;
            self.attacks.add_if(slot, known.is_attack());
            self.heals.add_if(slot, known.heals());
            self.debuffs.add_if(slot, known.has_debuff());
            self.antis.add_if(slot, known.anti.is_some());
            self.heavy.add_if(slot, lineup.physics.is_heavy(known.cooldown));
        }
    }

    pub fn len(&self) -> u8 {
        self.len
    }

    pub fn source(&self, slot: u8) -> Option<MoveRef> {
        (slot < self.len).then(|| self.held_at(slot))
    }

    /// For a slot from one of its own sets.
    #[inline]
    pub fn held_at(&self, slot: u8) -> MoveRef {
        let (owner, brought_in) = self.sources[usize::from(slot)];
        MoveRef::Kit(owner, brought_in)
    }

    /// `None` for an empty slot.
    pub fn cooldown_left(&self, slot: u8, round: u32) -> Option<u8> {
        self.source(slot).map(|_| self.ready_rounds[usize::from(slot)].saturating_sub(round) as u8)
    }

    pub fn rest(&mut self, slot: u8, until_round: u32) {
        self.ready_rounds[usize::from(slot)] = until_round;
    }

    pub fn ready(&self, round: u32) -> Slots {
        let mut ready = Slots::default();
        let mut add = |slots: Range<u8>| {
            slots.for_each(|slot| ready.add_if(slot, self.ready_rounds[usize::from(slot)] <= round));
        };
        // The first part unrolls, and few units have a second.
        add(0..Fighter::MAX_MOVES as u8);
        add(Fighter::MAX_MOVES as u8..self.len());
        ready
    }
}

/// A set of a unit's slots, in slot order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Slots(u16);

impl Slots {
    pub fn add_if(&mut self, slot: u8, belongs: bool) {
        self.0 |= u16::from(belongs) << slot;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let slot = (left != 0).then(|| left.trailing_zeros() as u8)?;
            left &= left - 1;
            Some(slot)
        })
    }

    pub fn iter_backwards(self) -> impl Iterator<Item = u8> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            left.checked_ilog2().inspect(|slot| left ^= 1 << slot).map(|slot| slot as u8)
        })
    }
}

impl BitAnd for Slots {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Slots {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
