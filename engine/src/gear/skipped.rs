//! The part of a build or an optimisation that could not be done.

use serde::{Deserialize, Serialize};

use crate::account::{GearSlot, PartySlot, Slot};
use crate::refusal::Refusal;
use crate::units::Uid;

/// A place in a loadout.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Party(PartySlot),
    Piece(Slot),
    Soul(GearSlot),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub role: Role,
    /// What was to go there. Without one, it was to be emptied.
    pub wanted: Option<Uid>,
    pub reason: Refusal,
}
