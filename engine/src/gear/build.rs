//! Puts a saved build back on.

use super::Refit;
use crate::account::{Build, GearSlot, PartySlot, Place, Slot};

impl Refit<'_> {
    /// A step that is refused is skipped, since its piece or creature is gone, busy or out of
    /// reach; that slot keeps what it has. The party comes first, because tags test its levels.
    pub fn follow(&mut self, build: &Build) {
        for (slot, creature) in PartySlot::ALL.into_iter().zip(build.party) {
            self.detach(creature).ok();
            self.seat(slot, creature).ok();
        }
        for (slot, piece) in Slot::all().zip(build.pieces) {
            match piece {
                Some(piece) => drop(self.wear(slot, piece, false)),
                None => self.vacate(slot.place()),
            }
        }
        for (slot, soul) in GearSlot::ALL.into_iter().zip(build.souls) {
            match (soul, self.at(Place::Worn(slot))) {
                (Some(creature), _) => drop(self.attach(slot, creature)),
                (None, Some(host)) if build.pieces.contains(&Some(host)) => self.vacate(Place::Soul(host)),
                (None, _) => {}
            }
        }
    }
}
