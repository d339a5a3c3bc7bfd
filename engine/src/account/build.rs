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
    /// Everything that it names: pieces, the party, then souls.
    pub fn uids(&self) -> impl Iterator<Item = Uid> + use<> {
        self.pieces.into_iter().chain(self.party.map(Some)).chain(self.souls).flatten()
    }
}

impl Account {
    /// One of the current class's builds.
    pub fn saved_build(&self, number: u8) -> Option<&Build> {
        self.builds.get(&self.hero.class)?.get(&number)
    }
}
