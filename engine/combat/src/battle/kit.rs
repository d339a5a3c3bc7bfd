//! The moves that a unit holds, and when each is ready.

use std::ops::{BitAnd, Not, Range};

use arrayvec::ArrayVec;

use super::{Fighter, Lineup, MoveRef, Seat};

/// A boss may inherit the kits of both its actives.
pub(super) const MAX_SLOTS: usize = 3 * Fighter::MAX_MOVES;

/// The pickers sift it for every unit in every round, so its slots are kept sorted into sets.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Kit {
    sources: ArrayVec<MoveRef, MAX_SLOTS>,
    /// An empty slot is never ready.
    ready_rounds: [u32; MAX_SLOTS],
    pub attacks: Slots,
    pub heals: Slots,
    pub debuffs: Slots,
    pub antis: Slots,
    pub heavy: Slots,
}

impl Kit {
    pub fn of(lineup: &Lineup, owner: Seat) -> Self {
        let none = Slots::default();
        let mut kit = Self {
            sources: ArrayVec::new(),
            ready_rounds: [u32::MAX; MAX_SLOTS],
            attacks: none,
            heals: none,
            debuffs: none,
            antis: none,
            heavy: none,
        };
        kit.learn(lineup, owner);
        kit
    }

    /// Gains the moves that `owner` brought, ready to use.
    pub fn learn(&mut self, lineup: &Lineup, owner: Seat) {
        let room = self.sources.remaining_capacity().min(Fighter::MAX_MOVES);
        for (brought_in, known) in (0..).zip(&lineup.fighter(owner).moves).take(room) {
            let slot = self.len();
            self.sources.push(MoveRef::Kit(owner, brought_in));
            self.ready_rounds[usize::from(slot)] = 0;
            self.attacks.add_if(slot, known.is_attack());
            self.heals.add_if(slot, known.heals());
            self.debuffs.add_if(slot, known.has_debuff());
            self.antis.add_if(slot, known.anti.is_some());
            self.heavy.add_if(slot, lineup.physics.is_heavy(known.cooldown));
        }
    }

    pub fn len(&self) -> u8 {
        self.sources.len() as u8
    }

    pub fn source(&self, slot: u8) -> Option<MoveRef> {
        self.sources.get(usize::from(slot)).copied()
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
