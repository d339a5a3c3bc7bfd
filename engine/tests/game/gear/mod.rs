//! Gear, stones, souls, classes and builds.

mod builds;
mod classes;
mod equipping;
mod grading;
mod optimising;
mod sockets;
mod souls;

use std::sync::{Arc, LazyLock};

use engine::account::{GearSlot, Kind, PartySlot, Place, Slot, TagSlot};
use engine::codex::Codex;
use engine::door::{Door, Equip, Intent};
use engine::gear::{Fitting, Loadout, Member};
use engine::refusal::GearError;
use engine::stats::Stats;
use engine::units::{Currency, Grade, Level, Uid};

use crate::stock::{creature, item};
use crate::support::{Player, Tables};

static OPEN: LazyLock<Arc<Codex>> = LazyLock::new(|| Tables::shipped().unlocked().load());

const MAIN_HAND: Slot = Slot::Gear(GearSlot::MainHand);
const FIRST_TAG: Slot = Slot::Tag(TagSlot::FirstA);
const FIRST: Member = Member::Creature(PartySlot::First);
const SECOND: Member = Member::Creature(PartySlot::Second);

fn equip(slot: Slot, piece: Uid) -> Equip {
    Equip { slot, piece, carry_soul: false }
}

impl Player {
    fn loadout(&self) -> Loadout<'_> {
        Loadout::of(&self.codex, self.account()).unwrap()
    }

    fn stats_of(&self, member: Member) -> Stats {
        self.loadout().stats(member)
    }

    fn place_of(&self, uid: Uid) -> Place {
        self.account().things[&uid].place
    }

    fn spare(&mut self, name: &str, grade: Grade) -> Uid {
        self.stock(item(name, grade))
    }

    fn tame(&mut self, name: &str, grade: Grade, level: i64) -> Uid {
        self.stock(Kind::Creature(creature(name, grade, level)))
    }

    fn don(&mut self, slot: Slot, name: &str, grade: Grade) -> Uid {
        let piece = self.spare(name, grade);
        self.refit(equip(slot, piece));
        piece
    }

    fn endow(&mut self, currency: Currency, amount: i64) {
        self.arrange(|account| account.wallet = account.wallet.moved(currency, amount).unwrap());
    }

    fn reach_account_level(&mut self, level: i64) {
        let xp = self.codex.xp(Level::new(level).unwrap()).cumulative;
        self.arrange(|account| account.hero.xp = xp.into());
    }

    /// Opens a door, and holds the outcome to its preview.
    #[track_caller]
    fn refit(&mut self, door: impl Door<Verdict = Fitting> + Into<Intent>) -> Fitting {
        let fitting = door.preview(self.situation()).unwrap();
        assert_eq!(fitting.before, self.loadout().rating());
        self.must(door);
        assert_eq!((fitting.after, fitting.build), (self.loadout().rating(), self.loadout().build()));
        fitting
    }

    #[track_caller]
    fn is_told(&mut self, intent: impl Into<Intent>, reason: GearError) {
        assert_eq!(self.send(intent), Err(reason.into()));
    }
}
