//! An arrangement of gear, souls and party, remembered by uid.

use serde::{Deserialize, Serialize};

use super::{Account, GearSlot, PartySlot, Slot};
use crate::units::Uid;

/// It is a memory and not a place, so it may name things that have since gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// In the order of [`Slot::all`].
    pub pieces: [Option<Uid>; Slot::COUNT],
    pub souls: [Option<Uid>; GearSlot::COUNT],
    pub party: [Uid; PartySlot::COUNT],
}

impl Build {
    /// How many of the things that it names are not where it puts them in `other`.
    pub fn missing_from(&self, other: &Self) -> usize {
        let wanted = self.pieces.into_iter().chain(self.souls).chain(self.party.map(Some));
        let found = other.pieces.into_iter().chain(other.souls).chain(other.party.map(Some));
        wanted.zip(found).filter(|(wanted, found)| wanted.is_some() && wanted != found).count()
    }
}

impl Account {
    /// One of the current class's builds.
    pub fn saved_build(&self, number: u8) -> Option<&Build> {
        self.builds.get(&self.hero.class)?.get(&number)
    }
}
