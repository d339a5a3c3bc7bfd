//! The breeding pens. Their parents are things whose place is a pen.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Account, Creature, Gender, Place};
use crate::units::{PenNumber, Time, Uid};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pens {
    pens: [Pen; PenNumber::COUNT],
    /// The moment up to which the bars and the drain are settled.
    pub tended: Time,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pen {
    pub bought: bool,
    pub on: bool,
    pub meter: Meter,
}

/// The way to the next egg.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meter {
    pub millis: u64,
    /// The Ichor that this egg has cost so far.
    pub paid: u64,
}

impl Index<PenNumber> for Pens {
    type Output = Pen;

    fn index(&self, pen: PenNumber) -> &Pen {
        &self.pens[pen.index()]
    }
}

impl IndexMut<PenNumber> for Pens {
    fn index_mut(&mut self, pen: PenNumber) -> &mut Pen {
        &mut self.pens[pen.index()]
    }
}

impl Account {
    pub fn parent(&self, pen: PenNumber, seat: Gender) -> Option<(Uid, &Creature)> {
        self.things_at(Place::Pen(pen, seat)).find_map(|thing| Some((thing.uid, thing.kind.creature()?)))
    }
}
