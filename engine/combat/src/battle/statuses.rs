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
    totals: [i32; Trait::COUNT],
    /// How many have a reprisal at work.
    reprisals: i32,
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
        self.totals[kind.index()]
    }

    pub fn have_dot(&self) -> bool {
        Trait::DOTS.iter().fold(0, |any, &dot| any | self.total(dot)) != 0
    }

    pub fn have_reprisal(&self) -> bool {
        self.reprisals > 0
    }

    pub fn is_full(&self) -> bool {
        self.list.is_full()
    }

    pub fn push(&mut self, status: Status) {
        self.list.push(status);
        self.tally(self.list.len() - 1, 1);
    }

    pub fn remove(&mut self, position: usize) -> Status {
        self.tally(position, -1);
        self.list.remove(position)
    }

    pub fn clear(&mut self) {
        self.list.clear();
        (self.totals, self.reprisals) = Default::default();
    }

    pub fn edit(&mut self, position: usize, change: impl FnOnce(&mut Status)) -> &Status {
        self.tally(position, -1);
        change(&mut self.list[position]);
        self.tally(position, 1);
        &self.list[position]
    }

    /// Wakes the dormant and takes a round off the rest. Answers whether any has run out.
    pub fn count_down(&mut self) -> bool {
        let mut expired = false;
        for position in 0..self.list.len() {
            let status = &mut self.list[position];
            if status.dormant {
                self.edit(position, |status| status.dormant = false);
            } else {
                status.left = status.left.minus(1);
                expired |= status.left == Duration::Rounds(0);
            }
        }
        expired
    }

    /// Adds a status to the totals, or with a `sign` of -1 takes it out.
    fn tally(&mut self, position: usize, sign: i32) {
        let status = &self.list[position];
        if status.dormant {
            return;
        }
        for kind in status.traits.kinds() {
            self.totals[kind.index()] += sign * status.total(kind);
        }
        self.reprisals += sign * i32::from(status.reprisal.is_some());
    }
}
