//! The doors: the only ways in which an account changes.
//!
//! A door is a struct that holds what the player means to do. Its [`Door::judge`] serves the
//! window's preview and the server's commit alike. To add one, implement [`Door`] and give it a line
//! in [`for_each_door!`](crate::for_each_door); the route, receipt, storage and sync follow from that.

mod advance;
mod attacks;
mod bags;
mod battle;
mod boons;
mod breed;
mod builds;
mod classes;
mod create;
mod devour;
mod dismantle;
mod equip;
mod grading;
mod hatch;
mod lessons;
mod nickname;
mod runs;
mod settings;
mod trade;
mod travel;
mod want;

pub use advance::Advance;
pub use attacks::BuyAttacks;
pub use bags::{ClearOverflow, Expand, Lock, MarkSeen, SetDropFilter};
pub use battle::{Challenge, Engage, Forfeit, Round};
pub use boons::{BoonTerms, BuyBoon};
pub use breed::{Breed, BuyPen, SwitchPen, Tend, Unpen};
pub use builds::{Arrange, ForgetBuild, Optimise, SaveBuild, WearBuild};
pub use classes::{BuyClass, SwitchClass};
pub use create::Create;
pub use devour::Devour;
pub use dismantle::{Dismantle, Sweep};
pub use equip::{AttachSoul, DetachSoul, Equip, JoinParty, Rearrangement, Unequip};
pub use grading::{Enchant, PendingEnchant, Reroll, Socket, Unsocket, Upgrade, UpgradeAll};
pub use hatch::{Hatch, HatchAll};
pub use lessons::{Learn, ReplayLesson};
pub use nickname::Nickname;
pub use runs::{PickInRun, QuitRun, StartRun};
use serde::{Deserialize, Serialize};
pub use settings::Configure;
pub use trade::{Trade, TradeLine};
pub use travel::{Look, Travel};
pub use want::Want;

use crate::account::{Account, Change, Enchantment, Entry, PlayedRound, ResetCarryover};
use crate::achievements::award;
use crate::bags::{Hatchling, settle_held};
use crate::breeding::Laid;
use crate::codex::Codex;
use crate::conclusion::Conclusion;
use crate::devour::Meal;
use crate::draft::{Draft, Moment};
use crate::gear::{Salvage, Skipped};
use crate::lessons::credit;
use crate::pvp::Mode;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::units::System;

pub trait Door {
    /// The system that must be open, whatever the arguments.
    const SYSTEM: Option<System> = None;
    /// The kinds of match during which it still opens.
    const DURING: &[Mode] = &[];
    /// Whether the codex sets what it costs or pays, so that a preview under another codex is no guide.
    const PRICED: bool = false;

    /// What the judge worked out: all that a preview shows, and all that the commit needs.
    type Verdict;

    /// Decides, and rolls nothing. Callers use [`Door::preview`], which checks the lock first.
    fn judge(&self, situation: Situation) -> Result<Self::Verdict, Refusal>;

    fn commit(&self, verdict: Self::Verdict, draft: &mut Draft) -> Result<Report, Refusal>;

    fn preview(&self, situation: Situation) -> Result<Self::Verdict, Refusal> {
        Self::SYSTEM.map_or(Ok(()), |system| situation.require_open(system))?;
        if situation.account.career.engaged.is_some_and(|mode| !Self::DURING.contains(&mode)) {
            return Err(Refusal::InMatch);
        }
        self.judge(situation)
    }
}

/// What happened, beyond what the changes show.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Done,
    Enchanted(Enchantment),
    Graded {
        attempts: u16,
        succeeded: bool,
    },
    Round {
        played: PlayedRound,
        conclusion: Option<Conclusion>,
    },
    Forfeited(Conclusion),
    Dismantled(Salvage),
    Hatched(Vec<Hatchling>),
    Devoured(Meal),
    Laid(Vec<Laid>),
    /// It did all but these.
    Skipped(Vec<Skipped>),
}

/// All that one door did. The store writes it in one transaction.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    pub changes: Vec<Change>,
    pub ledger: Vec<Entry>,
    pub report: Report,
}

/// Calls a macro with every door that needs a character, as `route => Type` pairs.
#[macro_export]
macro_rules! for_each_door {
    ($callback:ident) => {
        $callback! {
            equip => Equip,
            unequip => Unequip,
            join_party => JoinParty,
            attach_soul => AttachSoul,
            detach_soul => DetachSoul,
            socket => Socket,
            unsocket => Unsocket,
            enchant => Enchant,
            reroll => Reroll,
            upgrade => Upgrade,
            upgrade_all => UpgradeAll,
            buy_class => BuyClass,
            switch_class => SwitchClass,
            optimise => Optimise,
            arrange => Arrange,
            save_build => SaveBuild,
            wear_build => WearBuild,
            forget_build => ForgetBuild,
            look => Look,
            travel => Travel,
            engage => Engage,
            challenge => Challenge,
            round => Round,
            forfeit => Forfeit,
            start_run => StartRun,
            pick_in_run => PickInRun,
            quit_run => QuitRun,
            settings => Configure,
            learn => Learn,
            replay => ReplayLesson,
            buy_boon => BuyBoon,
            trade => Trade,
            buy_attacks => BuyAttacks,
            lock => Lock,
            nickname => Nickname,
            want => Want,
            mark_seen => MarkSeen,
            expand => Expand,
            drop_filter => SetDropFilter,
            clear_overflow => ClearOverflow,
            dismantle => Dismantle,
            sweep => Sweep,
            hatch => Hatch,
            hatch_all => HatchAll,
            advance => Advance,
            devour => Devour,
            tend => Tend,
            buy_pen => BuyPen,
            breed => Breed,
            unpen => Unpen,
            switch_pen => SwitchPen,
        }
    };
}

macro_rules! intents {
    ($($route:ident => $door:ident,)+) => {
        /// A request to any door.
        #[derive(Debug, Clone, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Intent { Create(Create), $($door($door)),+ }

        $(impl From<$door> for Intent {
            fn from(door: $door) -> Self {
                Self::$door(door)
            }
        })+

        impl Intent {
            /// The last part of the door's path.
            pub fn route(&self) -> &'static str {
                match self { Self::Create(_) => "create", $(Self::$door(_) => stringify!($route)),+ }
            }

            /// The system that guards a route, so that a lock can be answered before any argument is read.
            pub fn system_of(route: &str) -> Option<System> {
                match route { $(stringify!($route) => $door::SYSTEM,)+ _ => None }
            }

            /// A route's [`Door::PRICED`].
            pub fn is_priced(route: &str) -> bool {
                match route { $(stringify!($route) => $door::PRICED,)+ _ => false }
            }

            fn pass(&self, draft: &mut Draft) -> Result<Report, Refusal> {
                match self { Self::Create(_) => Err(Refusal::CharacterExists), $(Self::$door(door) => pass(door, draft)),+ }
            }
        }
    };
}
for_each_door!(intents);

impl From<Create> for Intent {
    fn from(door: Create) -> Self {
        Self::Create(door)
    }
}

impl Intent {
    /// Judges, rolls and applies. A refusal leaves the account as it was.
    pub fn open(
        &self,
        codex: &Codex,
        account: &mut Option<Account>,
        moment: Moment,
    ) -> Result<Outcome, Refusal> {
        match (self, account) {
            (_, Some(account)) => transact(codex, account, moment, |draft| {
                let report = self.pass(draft)?;
                if let Some(deed) = self.deed() {
                    credit(draft, deed);
                }
                Ok(report)
            }),
            (Self::Create(create), vacant) => {
                let (account, outcome) =
                    create.create_character(codex, &ResetCarryover::default(), moment)?;
                *vacant = Some(account);
                Ok(outcome)
            }
            (_, None) => Err(Refusal::NoCharacter),
        }
    }
}

fn pass<D: Door>(door: &D, draft: &mut Draft) -> Result<Report, Refusal> {
    let verdict =
        door.preview(Situation { codex: draft.codex, account: draft.account(), now: draft.now() })?;
    door.commit(verdict, draft)
}

/// Makes one change whole, or leaves the account as it was.
pub fn transact(
    codex: &Codex,
    account: &mut Account,
    moment: Moment,
    act: impl FnOnce(&mut Draft) -> Result<Report, Refusal>,
) -> Result<Outcome, Refusal> {
    let mut draft = Draft::new(codex, account, moment);
    match act(&mut draft) {
        Ok(report) => {
            settle_held(&mut draft);
            award(&mut draft);
            let (changes, ledger) = draft.finish();
            Ok(Outcome { changes, ledger, report })
        }
        Err(refusal) => {
            draft.abandon();
            Err(refusal)
        }
    }
}
