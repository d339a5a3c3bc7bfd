//! What the bot's climbs say of each floor.

use std::collections::BTreeMap;

use engine::account::{Account, Spot};
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::gear::party;
use engine::refusal::Refusal;
use engine::units::{ClassId, Floor, Level};

use super::bosses::{BossTrial, REMATCHES};
use super::mean;
use crate::Forecaster;
use crate::bot::{BattleRecord, Bot, BotLog, Plan, Reason, Sandbox, median};

/// One climb of the whole tower.
#[derive(Debug, Clone)]
pub struct ClimbResult {
    pub class: ClassId,
    pub log: BotLog,
    /// The chance that the party had in its very first battle.
    pub opening_chance: f64,
    /// By the party that first met each boss.
    pub bosses: BTreeMap<Floor, BossTrial>,
    /// The account as it first fought on each floor that was asked for.
    pub arrivals: BTreeMap<Floor, Account>,
    /// As it ended.
    pub account: Account,
}

impl ClimbResult {
    pub fn run(codex: &Codex, class: ClassId, seed: Seed, checkpoints: &[Floor]) -> Result<Self, Refusal> {
        let mut bot = Bot::new(codex, Sandbox::new(seed), Plan::new(class, seed, Spot::Abyss))?;
        let mut arrivals = BTreeMap::new();
        bot.climb(|account, reason| {
            let floor = account.climb.spot.floor(codex);
            let is_wanted =
                floor == Floor::MIN || codex.boss(floor).is_some() || checkpoints.contains(&floor);
            if reason == Reason::Progress && is_wanted {
                arrivals.entry(floor).or_insert_with(|| account.clone());
            }
        })?;

        let newcomer = arrivals.get(&Floor::MIN).ok_or(Refusal::NoCharacter)?;
        let mut opening =
            Forecaster::new(codex, party(codex, newcomer)?.0, newcomer.settings.play.orders, Floor::MIN, 0);
        let (mut bosses, mut dice) = (BTreeMap::new(), Dice::new(seed));
        for boss in &codex.bosses {
            if let Some(account) = arrivals.get(&boss.row.floor) {
                bosses.insert(boss.row.floor, BossTrial::run(codex, account, boss, dice.seed())?);
            }
        }
        arrivals.retain(|floor, _| checkpoints.contains(floor));
        Ok(Self {
            class,
            log: bot.log().clone(),
            opening_chance: opening.fight(REMATCHES)?.chance(),
            bosses,
            arrivals,
            account: bot.account()?.clone(),
        })
    }

    /// The battles that took the account to the last level, if it got there.
    pub fn battles_to_top_level(&self) -> Option<usize> {
        self.log
            .battles
            .iter()
            .position(|record| record.level >= Level::MAX.get().into())
            .map(|index| index + 1)
    }

    fn at_frontier(&self, floor: Floor) -> &[BattleRecord] {
        let battles = &self.log.battles;
        &battles[battles.partition_point(|record| record.frontier < floor)
            ..battles.partition_point(|record| record.frontier <= floor)]
    }

    fn attempts(&self, floor: Floor) -> impl Iterator<Item = &BattleRecord> {
        self.at_frontier(floor).iter().filter(|record| record.reason == Reason::Progress)
    }
}

/// The battles fought to clear some wild floors.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WildFigures {
    pub win_rate: f64,
    pub median_rounds: u32,
    /// The median climb's battles until they were cleared, farming for strength included.
    pub cost: usize,
}

impl WildFigures {
    /// `None` if no climb fought there.
    pub fn of(climbs: &[&ClimbResult], floors: &[Floor]) -> Option<Self> {
        let battles =
            || climbs.iter().flat_map(|climb| floors.iter().flat_map(|&floor| climb.attempts(floor)));
        let costs = climbs.iter().map(|climb| {
            let spent = floors.iter().flat_map(|&floor| climb.at_frontier(floor));
            spent.filter(|record| record.reason != Reason::Training).count()
        });
        Some(Self {
            median_rounds: median(battles().map(|record| record.rounds))?,
            win_rate: mean(battles().map(|record| record.won.into()))?,
            cost: median(costs.filter(|&cost| cost > 0))?,
        })
    }
}

/// The means of some climbs' [`BossTrial`]s, and the attempts that the climbs themselves took.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BossFigures {
    pub first_chance: f64,
    pub planned: f64,
    pub thoughtless: f64,
    pub median_attempts: usize,
    /// Of the wins on autoplay, and 0 without any.
    pub median_rounds: u32,
}

impl BossFigures {
    /// `None` if no climb met it.
    pub fn of(climbs: &[&ClimbResult], floor: Floor) -> Option<Self> {
        let attempts = climbs.iter().map(|climb| climb.attempts(floor).count());
        let trials = || climbs.iter().filter_map(|climb| climb.bosses.get(&floor));
        Some(Self {
            first_chance: mean(trials().map(|trial| trial.chance))?,
            planned: mean(trials().map(|trial| trial.planned))?,
            thoughtless: mean(trials().map(|trial| trial.thoughtless))?,
            median_attempts: median(attempts.filter(|&attempts| attempts > 0))?,
            median_rounds: median(trials().flat_map(|trial| &trial.rounds).copied()).unwrap_or(0),
        })
    }
}
