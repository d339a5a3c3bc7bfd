//! Every reason for which the rules say no.

mod economy;
mod gear;
mod growth;
mod pvp;
mod runs;

pub use economy::{DismantleError, TradeError};
pub use gear::GearError;
pub use growth::{BreedError, DevourError, MOST_FODDER, NoGain};
pub(crate) use pvp::CODE_LENGTH;
pub use pvp::PvpError;
pub use runs::RunError;
use serde::{Deserialize, Serialize};

use crate::account::{NameFault, SettingFault};
use crate::battle::IllegalOrder;
use crate::units::{ClassId, Currency, Floor, Level, PenNumber, Stage, System, Uid};

/// Its JSON names the cause under `error`, and its text is what the player is shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "error", rename_all = "snake_case")]
pub enum Refusal {
    #[error("OPENS AT FLOOR {floor}")]
    Locked { system: System, floor: Floor, maxf: Floor },
    #[error("The codex no longer has {id}.")]
    NotInCodex { id: String },
    #[error("You have too little {currency}.")]
    TooPoor { currency: Currency },
    #[error("You can hold no more {currency}.")]
    WalletFull { currency: Currency },

    #[error("Create a character first.")]
    NoCharacter,
    #[error("This account already has a character.")]
    CharacterExists,
    #[error("A new character cannot be a {class}.")]
    BadClass { class: ClassId },
    #[error("{reason}")]
    BadName { reason: NameFault },
    #[error("That name is taken.")]
    NameTaken,
    #[error("You have claimed many names lately. The next can be claimed in {minutes} min.")]
    NameTooSoon { minutes: u64 },
    #[error("{reason}")]
    BadSetting { reason: SettingFault },

    #[error("{reason}")]
    #[serde(rename = "misfit")]
    Gear { reason: GearError },

    #[error("That floor is sealed until you clear the ones below it.")]
    FloorSealed,
    #[error("You are already there.")]
    AlreadyThere,
    #[error("That creature is not on this floor.")]
    NoSuchSpawn,
    #[error("There is no boss on this floor.")]
    NoBoss,
    #[error("You need this boss's key.")]
    NoKey,
    #[error("The boss returns in {seconds} s.")]
    BossAway { seconds: u64 },
    #[error("Your party is catching its breath.")]
    TooSoon { millis: u64 },
    #[error("No battle can begin while {waiting} protected things wait for room. Make some in your bags.")]
    HeldListFull { waiting: usize },

    #[error("There is no such lesson.")]
    NoSuchLesson,
    #[error("That lesson comes once floor {floor} is cleared.")]
    LessonAhead { floor: Floor },
    #[error("That lesson ends when you do what it teaches.")]
    LearntByDoing,
    #[error("You have had your first one already.")]
    TrialSpent,
    #[error("{reason}")]
    #[serde(rename = "rebuffed")]
    Trade { reason: TradeError },

    #[error("You no longer have that.")]
    NoSuchThing { uid: Uid },
    #[error("{reason}")]
    #[serde(rename = "spared")]
    Dismantle { uid: Uid, reason: DismantleError },
    #[error("A party always has two creatures, so one of them cannot be taken.")]
    PartyMember,
    #[error("Nothing here can be dismantled.")]
    NothingToDismantle,
    #[error("There is no such egg in your soul bag.")]
    NoEgg,
    #[error("You have no unlocked egg to hatch.")]
    NothingToHatch,
    #[error("This bag is as large as it can be.")]
    BagAtMost,
    #[error("The next block makes this bag {slots} slots.")]
    WrongBlock { slots: u16 },

    #[error("Only a creature can have a nickname.")]
    NotACreature,
    #[error("You have yet to meet that line.")]
    Undiscovered,

    #[error("That is no longer here to advance.")]
    NotAtHand,
    #[error("It has reached its final form.")]
    FinalStage,
    #[error("It advances at level {level}.")]
    AdvancesAt { level: Level },
    #[error("Its next stage is {stage}.")]
    WrongStage { stage: Stage },

    #[error("THE TARGET MOVED — NOTHING WAS CONSUMED")]
    TargetMoved,
    #[error("THERE IS NOTHING TO BE GAINED HERE")]
    NothingToGain { reason: NoGain },
    #[error("{reason} Nothing was consumed.")]
    #[serde(rename = "inedible")]
    Devour { reason: DevourError },

    #[error("Open pen {pen} first.")]
    PenClosed { pen: PenNumber },
    #[error("That pen is already yours.")]
    PenOwned,
    #[error("{reason}")]
    #[serde(rename = "unfit")]
    Breed { reason: BreedError },
    #[error("They are this pen's pair already.")]
    AlreadyPaired,
    #[error("This pen needs a pair.")]
    NoPair,
    #[error("That creature is not in a pen.")]
    NotPenned,
    #[error("Your soul bag has no slot for it to return to.")]
    NoRoomForParent,

    #[error("{reason}")]
    #[serde(rename = "foul")]
    Pvp { reason: PvpError },
    #[error("{reason}")]
    Run { reason: RunError },

    #[error("NOT DURING A MATCH")]
    InMatch,
    #[error("NOT DURING A BATTLE")]
    InBattle,
    #[error("There is no battle under way.")]
    NoBattle,
    #[error("The battle is at round {current}.")]
    WrongRound { current: u32 },
    #[error("{reason}")]
    IllegalOrder { reason: IllegalOrder },
    #[error("This battle cannot be resumed under today's rules; leave it at no cost.")]
    BattleOutdated,
}

impl From<PvpError> for Refusal {
    fn from(reason: PvpError) -> Self {
        Self::Pvp { reason }
    }
}

impl From<RunError> for Refusal {
    fn from(reason: RunError) -> Self {
        Self::Run { reason }
    }
}

impl Refusal {
    pub fn not_in_codex(id: impl ToString) -> Self {
        Self::NotInCodex { id: id.to_string() }
    }
}
