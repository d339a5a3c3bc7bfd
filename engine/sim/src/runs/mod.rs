//! Runs played by a program: to tune them, to forecast them, and to draft for the planner's duels.

mod picks;
#[cfg(not(target_family = "wasm"))]
mod study;

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::account::{Account, Path, Run};
use engine::battle::{Autoplay, Battle, Fighter, Orders, Side};
use engine::codex::{Codex, RunMode};
use engine::dice::Dice;
use engine::gear::party;
use engine::refusal::{Refusal, RunError};
use engine::runs::{Choice, Dealer};
use engine::units::{Floor, Level};
pub use picks::plan_duel_pick;

use crate::planner;

#[cfg(not(target_family = "wasm"))]
pub use study::{RelicRecord, TrialStudy};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Player {
    /// Picks and orders at random.
    Random,
    /// Picks at random, and leaves the orders to autoplay.
    Autoplay(Autoplay),
    /// Picks by simulation, and looks ahead for its orders. It sees only what a player does.
    Planner,
}

impl Player {
    /// Plays to the run's end, and shows `watch` each offer.
    pub fn finish(
        self,
        run: &mut Run,
        dealer: Dealer,
        dice: &mut Dice,
        mut watch: impl FnMut(&Run),
    ) -> Result<(), Refusal> {
        while let Some(choice) = self.choose(run, dealer, dice)? {
            watch(run);
            self.answer(run, choice, dealer, dice)?;
        }
        Ok(())
    }

    fn choose(self, run: &Run, dealer: Dealer, dice: &mut Dice) -> Result<Option<Choice>, Refusal> {
        if self == Self::Planner {
            return picks::plan(run, dealer.codex, dealer.mode, dice);
        }
        // An option is no likelier for having several targets.
        let choices = run.choices();
        let options: Vec<_> = choices.chunk_by(|one, other| one.option == other.option).collect();
        Ok(dice.pick(&options).and_then(|targets| dice.pick(targets)).copied())
    }

    fn answer(self, run: &mut Run, choice: Choice, dealer: Dealer, dice: &mut Dice) -> Result<(), Refusal> {
        run.take(choice)?;
        if let Some(path) = run.path(choice.option).cloned() {
            let battle = self.fight(dealer.codex, run, &path, dice)?;
            if !run.settle(&path, &battle) {
                return Ok(());
            }
        }
        run.deal(dealer)
    }

    /// The battle on a path, played to its end.
    pub fn fight(self, codex: &Codex, run: &Run, path: &Path, dice: &mut Dice) -> Result<Battle, Refusal> {
        let mut battle = Battle::new(Arc::new(run.lineup(codex, path).ok_or(RunError::NoRun)?));
        if let Self::Autoplay(settings) = self {
            battle.play_out(&settings, dice);
        }
        while battle.outcome().is_none() {
            let orders = if self == Self::Planner {
                planner::plan(&battle, dice)
            } else {
                random_orders(&battle, dice)
            };
            battle.play(&orders, dice.seed(), &mut ()).map_err(|reason| Refusal::IllegalOrder { reason })?;
        }
        Ok(battle)
    }
}

fn random_orders(battle: &Battle, dice: &mut Dice) -> Orders {
    let units = Side::Home.seats().map(|seat| dice.pick(&battle.legal_orders(seat)).copied());
    Orders { units, ..Orders::default() }
}

/// Deals offers that might have been the real ones.
pub fn imagined_dealer<'a>(codex: &'a Codex, mode: &'a RunMode, dice: &mut Dice) -> Dealer<'a> {
    Dealer { codex, mode, key: std::array::from_fn(|_| dice.below(256) as u8), period: 0 }
}

/// How deep a party gets into a gauntlet on autoplay.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Depths {
    /// The wins of each run.
    wins: Vec<u32>,
}

impl Depths {
    pub const RUNS: usize = 400;

    /// Plays one more run.
    pub fn add(
        &mut self,
        codex: &Codex,
        mode: &RunMode,
        party: &[Fighter; 3],
        orders: Autoplay,
        dice: &mut Dice,
    ) -> Result<(), Refusal> {
        let dealer = imagined_dealer(codex, mode, dice);
        let mut run = Run::begin(dealer, Some(party.clone()), false)?;
        Player::Autoplay(orders).finish(&mut run, dealer, dice, |_| ())?;
        self.wins.push(run.score.wins);
        Ok(())
    }

    pub fn of(
        codex: &Codex,
        mode: &RunMode,
        party: &[Fighter; 3],
        orders: Autoplay,
        dice: &mut Dice,
    ) -> Result<Self, Refusal> {
        let mut depths = Self::default();
        (0..Self::RUNS).try_for_each(|_| depths.add(codex, mode, party, orders, dice)).map(|()| depths)
    }

    /// The share of runs with at least so many wins.
    pub fn chance(&self, wins: usize) -> f64 {
        self.wins.iter().filter(|&&won| won as usize >= wins).count() as f64 / self.wins.len().max(1) as f64
    }
}

/// A gauntlet is meant for a party this many levels above it.
const INTENDED_LEAD: u8 = 10;

/// The first of a climb's parties that a gauntlet is meant for, with its floor and orders. Where the last
/// level is too low for that, it is the one that is as many floors past the gauntlet's.
pub fn intended_party(
    codex: &Codex,
    mode: &RunMode,
    arrivals: &BTreeMap<Floor, Account>,
) -> Option<(Floor, [Fighter; 3], Autoplay)> {
    let level = Level::new((mode.row.level.get() + INTENDED_LEAD).into());
    arrivals.iter().find_map(|(&floor, account)| {
        let (party, _) = party(codex, account).ok()?;
        let is_ready = level.map_or(floor.get() >= mode.row.best_floor.get() + INTENDED_LEAD, |level| {
            party[0].level >= level
        });
        is_ready.then_some((floor, party, account.settings.play.orders))
    })
}
