//! Which spare pieces beat what is worn.

use std::collections::BTreeSet;

use super::loadout::in_use;
use super::{Loadout, Piece};
use crate::account::{Account, Kind, Place, Slot, Thing};
use crate::codex::Codex;
use crate::units::Uid;

/// The pieces in the inventory, or held for it, that would raise POWER.
pub fn upgrades(codex: &Codex, account: &Account) -> BTreeSet<Uid> {
    let Ok(worn) = Loadout::of(codex, account) else { return BTreeSet::new() };
    let (power, attachments) = (worn.rating().power, in_use(account.things.values()));
    let spares = account.things.values().filter(|thing| thing.place.is_stored());
    let pieces = spares.filter_map(|thing| Piece::gather(codex, thing, attachments.iter().copied()));
    pieces.filter(|piece| worn.power_with(piece) > Some(power)).map(|piece| piece.uid).collect()
}

/// Whether something that has just dropped would raise POWER.
pub fn is_upgrade(codex: &Codex, account: &Account, drop: &Kind) -> bool {
    let piece = Piece::gather(codex, &Thing::new(Uid(0), drop.clone(), Place::Bag), []);
    piece.is_some_and(|piece| {
        Loadout::of(codex, account).is_ok_and(|worn| worn.power_with(&piece) > Some(worn.rating().power))
    })
}

impl Loadout<'_> {
    /// In the best slot that takes the piece today. The slot keeps its soul.
    fn power_with(&self, piece: &Piece) -> Option<u32> {
        let slots = Slot::all().filter(|&slot| self.wear_error(slot, piece.base).is_none());
        let power = |slot: Slot| {
            let mut trial = self.clone();
            let soul = self.piece(slot).and_then(|worn| worn.soul);
            trial.pieces[slot.index()] = Some(Piece { soul, ..piece.clone() });
            trial.rating().power
        };
        slots.map(power).max()
    }
}
