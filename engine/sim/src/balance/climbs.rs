//! What the bot's climbs say of each floor.

use std::collections::BTreeMap;

use engine::account::{Account, Spot};
use engine::codex::Codex;
use engine::dice::Seed;
use engine::gear::party;
use engine::refusal::Refusal;
use engine::units::{ClassId, Floor, Level};

use crate::Forecaster;
use crate::bot::{BattleRecord, Bot, BotLog, Plan, Reason, Sandbox, median};

/// One climb makes one first attempt, which says little. So the party that made it fights this
/// many more, on seeds of their own.
const REPLAYS: u32 = 100;

/// One climb of the whole tower.
#[derive(Debug, Clone)]
pub struct ClimbResult {
    pub class: ClassId,
    pub log: BotLog,
    /// For the first floor and each boss, the chance that the party had in its first battle there.
    pub first_chances: Vec<(Floor, f64)>,
    /// The account as it first fought on each floor that was asked for.
    pub arrivals: BTreeMap<Floor, Account>,
    /// As it ended.
    pub account: Account,
}

impl ClimbResult {
    pub fn run(codex: &Codex, class: ClassId, seed: Seed, checkpoints: &[Floor]) -> Result<Self, Refusal> {
        let plan = Plan::new(class, seed, Spot::Abyss);
        let mut bot = Bot::new(codex, Sandbox::new(seed), plan)?;
        let (mut highest, mut chances, mut arrivals) = (None, Vec::new(), BTreeMap::new());
        bot.climb(|account, reason| {
            let floor = account.climb.spot.floor(codex);
            let is_first = reason == Reason::Progress && highest.replace(floor) != Some(floor);
            if is_first && checkpoints.contains(&floor) {
                arrivals.insert(floor, account.clone());
            }
            if is_first && (floor == Floor::MIN || codex.boss(floor).is_some()) {
                chances.push(chance(codex, account, floor).map(|chance| (floor, chance)));
            }
        })?;
        let first_chances = chances.into_iter().collect::<Result<_, _>>()?;
        Ok(Self { class, log: bot.log().clone(), first_chances, arrivals, account: bot.account()?.clone() })
    }

    /// The battles that took the account to the last level, if it got there.
    pub fn battles_to_top_level(&self) -> Option<usize> {
        self.log
            .battles
            .iter()
            .position(|record| record.level >= Level::MAX.get().into())
            .map(|index| index + 1)
    }

    /// The mean chance that these climbs had in their first battle on a floor.
    pub fn first_chance<'a>(ascents: impl IntoIterator<Item = &'a Self>, floor: Floor) -> Option<f64> {
        let all = ascents.into_iter().flat_map(|result| &result.first_chances);
        let chances: Vec<_> = all.filter(|(at, _)| *at == floor).map(|(_, chance)| chance).collect();
        (!chances.is_empty()).then(|| chances.iter().copied().sum::<f64>() / chances.len() as f64)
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

fn chance(codex: &Codex, account: &Account, floor: Floor) -> Result<f64, Refusal> {
    let (fighters, _) = party(codex, account)?;
    Ok(Forecaster::new(codex, fighters, account.settings.play.orders, floor, 0).fight(REPLAYS)?.chance())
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
    pub fn of(ascents: &[ClimbResult], floors: &[Floor]) -> Option<Self> {
        let battles =
            || ascents.iter().flat_map(|result| floors.iter().flat_map(|&floor| result.attempts(floor)));
        let costs = ascents.iter().map(|result| {
            let spent = floors.iter().flat_map(|&floor| result.at_frontier(floor));
            spent.filter(|record| record.reason != Reason::Training).count()
        });
        Some(Self {
            median_rounds: median(battles().map(|record| record.rounds))?,
            win_rate: battles().filter(|record| record.won).count() as f64 / battles().count() as f64,
            cost: median(costs.filter(|&cost| cost > 0))?,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BossFigures {
    pub first_chance: f64,
    pub median_attempts: usize,
    /// Of the fights that were won.
    pub median_rounds: u32,
}

impl BossFigures {
    /// `None` if no climb beat it.
    pub fn of(ascents: &[ClimbResult], floor: Floor) -> Option<Self> {
        let attempts = ascents.iter().map(|result| result.attempts(floor).count());
        let wins = ascents.iter().flat_map(|result| result.attempts(floor)).filter(|record| record.won);
        Some(Self {
            first_chance: ClimbResult::first_chance(ascents, floor)?,
            median_attempts: median(attempts.filter(|&attempts| attempts > 0))?,
            median_rounds: median(wins.map(|record| record.rounds))?,
        })
    }
}
