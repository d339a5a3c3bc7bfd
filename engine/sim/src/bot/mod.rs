//! The bot: a sensible player who never pays.
//!
//! The bot sees what a player's browser sees, and changes its account only through the doors. It
//! fights on autoplay, and by hand against a boss that has beaten it, on a clock of its own that runs
//! as it would for a player at the screen.

mod backend;
mod classes;
mod creatures;
mod fighting;
mod gear;
mod kit;
mod log;
mod route;
mod strength;
mod trading;

pub use backend::{Backend, Sandbox};
use engine::account::{Account, Spot};
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::door::{Create, Intent, Report};
use engine::gear::Loadout;
use engine::refusal::Refusal;
use engine::trader::{WARES, Week};
use engine::units::{ClassId, System, Time};
pub use log::{BattleRecord, BotLog, FloorSummary, Reason, median};

/// The battles after which the bot gives up: some 800 hours of play.
pub const PATIENCE: usize = 50_000;

/// Who the bot means to be, and how far it means to go.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub name: String,
    /// A class that no new player can pick is bought once the tower allows it.
    pub class: ClassId,
    /// For the bot's own choices. The game's rolls are the backend's.
    pub seed: Seed,
    /// The climb ends on arriving here.
    pub goal: Spot,
    pub start: Time,
}

impl Plan {
    /// The seed also picks the week, and so what the Shadow Trader pays in.
    pub fn new(class: ClassId, seed: Seed, goal: Spot) -> Self {
        let week = (0..seed.0 % WARES.len() as u64).fold(Week::at(Time::default()), |week, _| week.next());
        Self { name: "Climber".into(), class, seed, goal, start: week.start() }
    }
}

pub struct Bot<'a, G> {
    codex: &'a Codex,
    backend: G,
    plan: Plan,
    now: Time,
    dice: Dice,
    log: BotLog,
    setbacks: route::Setbacks,
    /// As it was when the bot last looked through its bags.
    opposition: strength::Opposition,
    /// Something has dropped or grown since the bot last looked through its bags.
    has_news: bool,
}

impl<'a, G: Backend> Bot<'a, G> {
    /// Creates the character.
    pub fn new(codex: &'a Codex, mut backend: G, plan: Plan) -> Result<Self, Refusal> {
        let class = classes::first_class(codex, &plan)?;
        backend.open(codex, &Create { class, name: plan.name.clone() }.into(), plan.start)?;
        let (now, dice) = (plan.start, Dice::new(plan.seed));
        let (log, setbacks, opposition) = Default::default();
        Ok(Self { codex, backend, plan, now, dice, log, setbacks, opposition, has_news: true })
    }

    /// Plays until it arrives or gives up, and shows itself to `watch` before each battle.
    pub fn climb(&mut self, mut watch: impl FnMut(&Account, Reason)) -> Result<(), Refusal> {
        while self.log.battles.len() < PATIENCE {
            if std::mem::take(&mut self.has_news) {
                self.tidy()?;
            }
            if self.account()?.climb.open >= self.plan.goal {
                return self.go_to(self.plan.goal);
            }
            let (floor, reason) = self.next_floor()?;
            self.go_to(Spot::Floor(floor))?;
            watch(self.account()?, reason);
            self.fight(floor, reason)?;
        }
        Ok(())
    }

    pub fn account(&self) -> Result<&Account, Refusal> {
        self.backend.account().ok_or(Refusal::NoCharacter)
    }

    pub fn log(&self) -> &BotLog {
        &self.log
    }

    pub fn into_backend(self) -> G {
        self.backend
    }

    fn tidy(&mut self) -> Result<(), Refusal> {
        self.opposition = self.opposition.on_reaching(self.codex, self.account()?.climb.best)?;
        self.trade_surplus()?;
        self.take_up_class()?;
        self.tend_creatures()?;
        self.tend_gear()?;
        self.mind_pens()?;
        self.release_spare_creatures()
    }

    fn open(&mut self, door: impl Into<Intent>) -> Result<Report, Refusal> {
        Ok(self.backend.open(self.codex, &door.into(), self.now)?.report)
    }

    /// Opens a door that the bot can do without, and answers whether it opened.
    fn attempt(&mut self, door: impl Into<Intent>) -> bool {
        self.open(door).is_ok()
    }

    fn loadout(&self) -> Result<Loadout<'a>, Refusal> {
        Loadout::of(self.codex, self.account()?)
    }

    fn is_open(&self, system: System) -> bool {
        self.account().is_ok_and(|account| account.climb.best >= self.codex.opens_at(system))
    }
}
