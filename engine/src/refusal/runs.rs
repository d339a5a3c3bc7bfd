//! Why a run cannot be begun, or a pick made.

use serde::{Deserialize, Serialize};

use crate::units::Floor;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum RunError {
    #[error("There is no run of that kind.")]
    NoSuchMode,
    #[error("OPENS AT FLOOR {floor}")]
    Locked { floor: Floor },
    #[error("Finish a paid run of {mode} first.")]
    OpensAfter { mode: String },
    #[error("Finish or give up the run that is under way first.")]
    UnderWay,
    #[error("You have had this paid run already. Practice is free.")]
    PaidRunUsed,
    #[error("The day's first attempt is the ranked one. Practice opens after it.")]
    RankedFirst,
    #[error("You have no run under way.")]
    NoRun,
    #[error("That offer is not the one before you. The run is at step {current}.")]
    StalePick { current: u32 },
    #[error("The offer has no such option.")]
    NoSuchOption,
    #[error("That option needs a target from {first} to {last}.")]
    NeedsTarget { first: u8, last: u8 },
    #[error("That option takes no target.")]
    TakesNoTarget,
    #[error("Picks and replays show once your own attempt is over.")]
    Unrevealed,
}
