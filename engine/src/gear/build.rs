//! Applies as much of a saved build as the rules allow.

use super::{Refit, Role, Skipped};
use crate::account::{Build, GearSlot, PartySlot, Place, Slot};
use crate::refusal::{GearError, Refusal};
use crate::units::{LineId, Uid};

impl Refit<'_> {
    /// A role whose piece or creature cannot go on keeps what it has, and is noted as skipped.
    pub fn follow(&mut self, build: &Build) {
        // Later steps may free the room that earlier ones take, so the whole is tried first.
        let mut whole = self.clone();
        whole.take_steps(build, |_| Ok(()));
        if whole.check().is_ok() {
            *self = whole;
            return;
        }
        // A step that is taken may make room for one that was refused.
        for _ in steps(build) {
            if !self.take_steps(build, Self::check) {
                break;
            }
        }
    }

    /// Takes each step that leaves `check` content, and answers whether one changed anything.
    fn take_steps(&mut self, build: &Build, check: fn(&Self) -> Result<(), Refusal>) -> bool {
        let (mut skipped, mut has_moved) = (Vec::new(), false);
        for (role, wanted) in steps(build) {
            if self.holder(role) == wanted {
                continue;
            }
            let mut trial = self.clone();
            match trial.fill(role, wanted, build).and_then(|()| check(&trial)) {
                Ok(()) => {
                    has_moved |= trial.holder(role) == wanted;
                    *self = trial;
                }
                Err(reason) => skipped.push(Skipped { role, wanted, reason }),
            }
        }
        self.skipped = skipped;
        has_moved
    }

    fn fill(&mut self, role: Role, wanted: Option<Uid>, build: &Build) -> Result<(), Refusal> {
        match (role, wanted) {
            (Role::Party(slot), Some(creature)) => self.seat_over_kin(slot, creature)?,
            (Role::Piece(slot), Some(piece)) => {
                self.wear(slot, piece, false)?;
                // The piece's own soul yields to one that is worn. If the build wants it, its step follows.
                let own = self.at(Place::Soul(piece));
                if own.is_some_and(|own| self.worn_kin(own).is_some()) {
                    self.vacate(Place::Soul(piece));
                }
            }
            (Role::Piece(slot), None) => self.vacate(slot.place()),
            (Role::Soul(slot), Some(creature)) => {
                self.attach(slot, creature)?;
                self.worn_kin(creature).map_or(Ok(()), |kin| self.detach(kin))?;
            }
            // A piece that stands in for a missing one keeps its soul.
            (Role::Soul(slot), None) => {
                if let Some(host) =
                    self.at(Place::Worn(slot)).filter(|&host| build.pieces.contains(&Some(host)))
                {
                    self.vacate(Place::Soul(host));
                }
            }
            (Role::Party(_), None) => return Err(GearError::NotThere.into()),
        }
        Ok(())
    }

    /// A member of the newcomer's line is the one to leave, whichever slot it is in.
    fn seat_over_kin(&mut self, slot: PartySlot, creature: Uid) -> Result<(), Refusal> {
        if matches!(self.thing(creature)?.place, Place::Soul(_)) {
            self.detach(creature)?;
        }
        let holds_kin = |&other: &PartySlot| {
            let member = self.at(Place::Party(other)).filter(|&member| other != slot && member != creature);
            member.is_some_and(|member| self.line(member) == self.line(creature))
        };
        if let Some(other) = PartySlot::ALL.into_iter().find(holds_kin) {
            self.seat(other, creature)?;
        }
        self.seat(slot, creature)
    }

    /// Another worn soul of this one's line.
    fn worn_kin(&self, soul: Uid) -> Option<Uid> {
        let mut worn = GearSlot::ALL.into_iter().filter_map(|slot| self.holder(Role::Soul(slot)));
        worn.find(|&other| other != soul && self.line(other) == self.line(soul))
    }

    fn line(&self, creature: Uid) -> Option<LineId> {
        Some(self.thing(creature).ok()?.kind.creature()?.form.line)
    }
}

/// The party comes first, because tags test its levels, and souls last, because they need pieces.
fn steps(build: &Build) -> impl Iterator<Item = (Role, Option<Uid>)> {
    let party = PartySlot::ALL.map(Role::Party).into_iter().zip(build.party.map(Some));
    let pieces = Slot::all().map(Role::Piece).zip(build.pieces);
    party.chain(pieces).chain(GearSlot::ALL.map(Role::Soul).into_iter().zip(build.souls))
}
