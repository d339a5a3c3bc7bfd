//! Why gear, a stone, a soul or a class cannot be put where the player wants it.

use serde::{Deserialize, Serialize};

use crate::codex::Bag;
use crate::refusal::Refusal;
use crate::units::{ClassId, Tier};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum GearError {
    #[error("That does not go there.")]
    WrongKind,
    #[error("Only the {0} class can wield that.")]
    OtherClass(ClassId),
    #[error("Needs account level {0}.")]
    AccountLevel(u8),
    #[error("Needs a creature of level {0}.")]
    CreatureLevel(u8),
    #[error("That is in use, or still waiting for room in its bag.")]
    NotInBag,
    #[error("It is already there.")]
    AlreadyThere,
    #[error("It is no longer there.")]
    NotThere,
    #[error("Your {} needs {slots} more free {}.", .bag.noun(), if *.slots == 1 { "slot" } else { "slots" })]
    NoRoom { bag: Bag, slots: usize },

    #[error("A soul needs a worn piece to hold it.")]
    NoHost,
    #[error("You already wear a soul of that line.")]
    SoulLineTaken,
    #[error("Your party already has a creature of that line.")]
    PartyLineTaken,

    #[error("This piece has no free socket of that kind.")]
    NoSocket,
    #[error("This piece takes tier {0} or lower.")]
    TierTooHigh(Tier),
    #[error("A scroll stays on its piece for good, at the grade it was applied with.")]
    ScrollApplied,

    #[error("It is already at the highest grade.")]
    TopGrade,
    #[error("Its grade has changed. Nothing was spent.")]
    GradeMoved,

    #[error("You already have that class.")]
    ClassOwned,
    #[error("You have not unlocked that class.")]
    ClassNotOwned,

    #[error("Nothing that you hold would do better.")]
    NothingBetter,
    #[error("What is worn there is locked.")]
    WornIsLocked,
    #[error("Your gear has changed since the preview. Nothing was moved.")]
    PreviewStale,
    #[error("There is no such build.")]
    NoBuild,
    #[error("You already wear all of it that you can.")]
    BuildWorn,
    #[error("Those cannot all be in those places at once. Nothing was moved.")]
    Unwearable,
}

impl GearError {
    pub(crate) fn unless(self, holds: bool) -> Result<(), Refusal> {
        if holds { Ok(()) } else { Err(self.into()) }
    }

    pub(crate) fn require_room(bag: Bag, needed: usize, free: usize) -> Result<(), Refusal> {
        Self::NoRoom { bag, slots: needed.saturating_sub(free) }.unless(needed <= free)
    }
}

impl From<GearError> for Refusal {
    fn from(reason: GearError) -> Self {
        Self::Gear { reason }
    }
}
