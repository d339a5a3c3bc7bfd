//! The statuses on one unit, with their figures kept summed.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::Status;
use crate::effect::{Duration, Trait};

/// On a unit with this many, a new status pushes out the one nearest its end.
pub(super) const MAX_STATUSES: usize = 16;

/// Oldest first. A round reads a trait's total dozens of times for each time that it changes.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Statuses {
    list: ArrayVec<Status, MAX_STATUSES>,
    totals: Totals,
}

/// Of the statuses that are at work.
#[derive(Debug, Clone, Default, PartialEq)]
struct Totals {
    figures: [i32; Trait::COUNT],
    reprisals: i32,
    /// A bit for each trait that one has granted. Only `clear` takes a bit back.
    granted: u32,
}

impl Deref for Statuses {
    type Target = [Status];

    fn deref(&self) -> &[Status] {
        &self.list
    }
}

impl Statuses {
    /// The trait's figure over all of them and their stacks.
    pub fn total(&self, kind: Trait) -> i32 {
        self.totals.figures[kind.index()]
    }

    /// Whether to look for one that grants the trait. A total of 0 cannot tell, since figures may cancel out.
    pub fn may_grant(&self, kind: Trait) -> bool {
        self.totals.granted & 1 << kind.index() != 0
    }

    pub fn have_dot(&self) -> bool {
        Trait::DOTS.iter().fold(0, |any, &dot| any | self.total(dot)) != 0
    }

    pub fn have_reprisal(&self) -> bool {
        self.totals.reprisals > 0
    }

    pub fn is_full(&self) -> bool {
        self.list.is_full()
    }

    #[inline]
    pub fn push(&mut self, status: &Status) {
        self.totals.add(status, 1);
        self.list.push(*status);
    }

    #[inline]
    pub fn remove(&mut self, position: usize) -> Status {
        self.totals.add(&self.list[position], -1);
        self.list.remove(position)
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.totals = Totals::default();
    }

    pub fn edit(&mut self, position: usize, change: impl FnOnce(&mut Status)) -> &Status {
        self.totals.add(&self.list[position], -1);
        change(&mut self.list[position]);
        self.totals.add(&self.list[position], 1);
        &self.list[position]
    }

    /// Wakes the dormant and takes a round off the rest. Answers whether any has run out.
    #[inline]
    pub fn count_down(&mut self) -> bool {
        let (mut expired, mut asleep) = (false, false);
        for status in &mut self.list {
            asleep |= status.dormant;
            if let (Duration::Rounds(left), false) = (&mut status.left, status.dormant) {
                *left = left.saturating_sub(1);
                expired |= *left == 0;
            }
        }
        if asleep {
            self.wake();
        }
        expired
    }

    #[cold]
    fn wake(&mut self) {
        for position in 0..self.list.len() {
            self.edit(position, |status| status.dormant = false);
        }
    }
}

impl Totals {
    /// With a `sign` of -1, takes the status out.
    #[inline]
    fn add(&mut self, status: &Status, sign: i32) {
        if status.dormant {
            return;
        }
        for kind in status.traits.kinds() {
            self.figures[kind.index()] += sign * status.total(kind);
            self.granted |= 1 << kind.index();
        }
        self.reprisals += sign * i32::from(status.reprisal.is_some());
    }
}
