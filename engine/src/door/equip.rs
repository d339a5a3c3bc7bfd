//! Gear, tags, souls and the party. All of it works during a battle, which keeps the team it began with.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::{GearSlot, PartySlot, Slot};
use crate::draft::Draft;
use crate::gear::{Fitting, Refit};
use crate::refusal::{GearError, Refusal};
use crate::situation::Situation;
use crate::units::{System, Uid};

/// A door that rolls nothing and costs nothing: its verdict is the whole of what it does.
pub trait Rearrangement {
    /// Its [`Door::SYSTEM`].
    const NEEDS: Option<System> = None;

    fn arrange(&self, refit: &mut Refit) -> Result<(), Refusal>;
}

impl<R: Rearrangement> Door for R {
    const SYSTEM: Option<System> = R::NEEDS;

    type Verdict = Fitting;

    fn judge(&self, situation: Situation) -> Result<Fitting, Refusal> {
        let mut refit = Refit::new(situation.codex, situation.account);
        self.arrange(&mut refit)?;
        refit.judge()
    }

    fn commit(&self, fitting: Fitting, draft: &mut Draft) -> Result<Report, Refusal> {
        fitting.carry_out(draft);
        Ok(Report::Done)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Equip {
    pub slot: Slot,
    pub piece: Uid,
    /// Moves the slot's soul to the new piece. Otherwise it leaves with the old one.
    #[serde(default)]
    pub carry_soul: bool,
}

impl Rearrangement for Equip {
    fn arrange(&self, refit: &mut Refit) -> Result<(), Refusal> {
        refit.wear(self.slot, self.piece, self.carry_soul)
    }
}

/// Returns a worn piece to the inventory, with its stones and soul.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unequip {
    pub piece: Uid,
}

impl Rearrangement for Unequip {
    fn arrange(&self, refit: &mut Refit) -> Result<(), Refusal> {
        let slot = Slot::at(refit.thing(self.piece)?.place).ok_or(GearError::NotThere)?;
        refit.vacate(slot.place());
        Ok(())
    }
}

/// A party slot can be swapped but never emptied.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct JoinParty {
    pub slot: PartySlot,
    pub creature: Uid,
}

impl Rearrangement for JoinParty {
    fn arrange(&self, refit: &mut Refit) -> Result<(), Refusal> {
        refit.seat(self.slot, self.creature)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AttachSoul {
    pub slot: GearSlot,
    pub creature: Uid,
}

impl Rearrangement for AttachSoul {
    const NEEDS: Option<System> = Some(System::Souls);

    fn arrange(&self, refit: &mut Refit) -> Result<(), Refusal> {
        refit.attach(self.slot, self.creature)
    }
}

/// Returns a soul to the soul bag, unharmed, from a worn or a spare piece.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DetachSoul {
    pub creature: Uid,
}

impl Rearrangement for DetachSoul {
    fn arrange(&self, refit: &mut Refit) -> Result<(), Refusal> {
        refit.detach(self.creature)
    }
}
