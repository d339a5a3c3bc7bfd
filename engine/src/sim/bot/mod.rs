//! A sensible player who never pays.
//!
//! The bot sees what a player's browser sees, and changes its account only through the doors. It
//! fights on autoplay, on a clock of its own that runs as it would for a player at the screen.

mod armoury;
mod diary;
mod fighting;
mod gate;
mod route;
mod stable;
mod strength;
mod vocation;

pub use diary::{Bout, Diary, Errand, FloorSummary, median};
pub use gate::{Gate, Sandbox};

use crate::account::{Account, Spot};
use crate::codex::Codex;
use crate::dice::{Dice, Seed};
use crate::door::{Create, Intent, Report};
use crate::effect::Signature;
use crate::gear::Loadout;
use crate::refusal::Refusal;
use crate::units::{ClassId, System, Time};

/// The battles after which the bot gives up: some 800 hours of play.
pub const PATIENCE: usize = 50_000;

/// Who the bot means to be, and how far it means to go.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub name: String,
    /// A class that no new player can pick is bought once the tower allows it.
    pub class: ClassId,
    /// For the bot's own choices. The game's rolls are the gate's.
    pub seed: Seed,
    /// The climb ends on arriving here.
    pub goal: Spot,
    pub start: Time,
}

impl Plan {
    pub fn new(class: ClassId, seed: Seed, goal: Spot) -> Self {
        Self { name: "Climber".into(), class, seed, goal, start: Time::default() }
    }
}

pub struct Bot<'a, G> {
    codex: &'a Codex,
    gate: G,
    plan: Plan,
    now: Time,
    dice: Dice,
    diary: Diary,
    setbacks: route::Setbacks,
    /// Something has dropped or grown since the bot last looked through its bags.
    has_news: bool,
}

impl<'a, G: Gate> Bot<'a, G> {
    /// Creates the character.
    pub fn new(codex: &'a Codex, mut gate: G, plan: Plan) -> Result<Self, Refusal> {
        let class = vocation::first_class(codex, &plan)?;
        gate.open(codex, &Create { class, name: plan.name.clone() }.into(), plan.start)?;
        let (now, dice) = (plan.start, Dice::new(plan.seed));
        let (diary, setbacks) = Default::default();
        Ok(Self { codex, gate, plan, now, dice, diary, setbacks, has_news: true })
    }

    /// Plays until it arrives or gives up, and shows itself to `watch` before each battle.
    pub fn climb(&mut self, mut watch: impl FnMut(&Account, Errand)) -> Result<(), Refusal> {
        while self.diary.bouts.len() < PATIENCE {
            if std::mem::take(&mut self.has_news) {
                self.tidy()?;
            }
            if self.account()?.climb.open >= self.plan.goal {
                return self.go_to(self.plan.goal);
            }
            let (floor, errand) = self.next_errand()?;
            self.go_to(Spot::Floor(floor))?;
            watch(self.account()?, errand);
            self.fight(floor, errand)?;
        }
        Ok(())
    }

    pub fn account(&self) -> Result<&Account, Refusal> {
        self.gate.account().ok_or(Refusal::NoCharacter)
    }

    pub fn diary(&self) -> &Diary {
        &self.diary
    }

    pub fn into_gate(self) -> G {
        self.gate
    }

    fn tidy(&mut self) -> Result<(), Refusal> {
        self.take_up_class()?;
        self.tend_creatures()?;
        self.tend_gear()?;
        self.mind_pens()?;
        self.release_spare_creatures()
    }

    fn open(&mut self, door: impl Into<Intent>) -> Result<Report, Refusal> {
        Ok(self.gate.open(self.codex, &door.into(), self.now)?.report)
    }

    /// Opens a door that the bot can do without, and answers whether it opened.
    fn attempt(&mut self, door: impl Into<Intent>) -> bool {
        self.open(door).is_ok()
    }

    fn loadout(&self) -> Result<Loadout<'a>, Refusal> {
        Loadout::of(self.codex, self.account()?)
    }

    /// The signature of the next boss to beat, which the Codex tells of.
    fn signature_ahead(&self) -> Option<Signature> {
        let frontier = self.account().ok()?.climb.open.floor(self.codex);
        self.codex.boss(self.codex.floors.next_boss(frontier))?.row.signature
    }

    fn is_open(&self, system: System) -> bool {
        self.account().is_ok_and(|account| account.climb.best >= self.codex.opens_at(system))
    }
}
