//! What the bot's climbs say of each floor.

use std::collections::BTreeMap;

use crate::account::{Account, Spot};
use crate::codex::Codex;
use crate::dice::Seed;
use crate::gear::party;
use crate::refusal::Refusal;
use crate::sim::Forecaster;
use crate::sim::bot::{Bot, Bout, Diary, Errand, Plan, Sandbox, median};
use crate::units::{ClassId, Floor, Level};

/// One climb makes one first attempt, which says little. So the party that made it fights this
/// many more, on seeds of their own.
const REPLAYS: u32 = 100;

/// One climb of the whole tower.
#[derive(Debug, Clone)]
pub struct Ascent {
    pub class: ClassId,
    pub diary: Diary,
    /// For the first floor and each boss, the chance that the party had in its first battle there.
    pub first_chances: Vec<(Floor, f64)>,
    /// The account as it first fought on each floor that was asked for.
    pub arrivals: BTreeMap<Floor, Account>,
    /// As it ended.
    pub account: Account,
}

impl Ascent {
    pub fn run(codex: &Codex, class: ClassId, seed: Seed, checkpoints: &[Floor]) -> Result<Self, Refusal> {
        let plan = Plan::new(class, seed, Spot::Abyss);
        let mut bot = Bot::new(codex, Sandbox::new(seed), plan)?;
        let (mut highest, mut chances, mut arrivals) = (None, Vec::new(), BTreeMap::new());
        bot.climb(|account, errand| {
            let floor = account.climb.spot.floor(codex);
            let is_first = errand == Errand::Progress && highest.replace(floor) != Some(floor);
            if is_first && checkpoints.contains(&floor) {
                arrivals.insert(floor, account.clone());
            }
            if is_first && (floor == Floor::MIN || codex.boss(floor).is_some()) {
                chances.push(chance(codex, account, floor).map(|chance| (floor, chance)));
            }
        })?;
        let first_chances = chances.into_iter().collect::<Result<_, _>>()?;
        Ok(Self {
            class,
            diary: bot.diary().clone(),
            first_chances,
            arrivals,
            account: bot.account()?.clone(),
        })
    }

    /// The battles that took the account to the last level, if it got there.
    pub fn battles_to_top_level(&self) -> Option<usize> {
        self.diary.bouts.iter().position(|bout| bout.level >= Level::MAX.get().into()).map(|index| index + 1)
    }

    /// The mean chance that these climbs had in their first battle on a floor.
    pub fn first_chance<'a>(ascents: impl IntoIterator<Item = &'a Self>, floor: Floor) -> Option<f64> {
        let all = ascents.into_iter().flat_map(|ascent| &ascent.first_chances);
        let chances: Vec<_> = all.filter(|(at, _)| *at == floor).map(|(_, chance)| chance).collect();
        (!chances.is_empty()).then(|| chances.iter().copied().sum::<f64>() / chances.len() as f64)
    }

    fn at_frontier(&self, floor: Floor) -> &[Bout] {
        let bouts = &self.diary.bouts;
        &bouts[bouts.partition_point(|bout| bout.frontier < floor)
            ..bouts.partition_point(|bout| bout.frontier <= floor)]
    }

    fn attempts(&self, floor: Floor) -> impl Iterator<Item = &Bout> {
        self.at_frontier(floor).iter().filter(|bout| bout.errand == Errand::Progress)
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
    pub fn of(ascents: &[Ascent], floors: &[Floor]) -> Option<Self> {
        let bouts =
            || ascents.iter().flat_map(|ascent| floors.iter().flat_map(|&floor| ascent.attempts(floor)));
        let costs = ascents.iter().map(|ascent| {
            let spent = floors.iter().flat_map(|&floor| ascent.at_frontier(floor));
            spent.filter(|bout| bout.errand != Errand::Training).count()
        });
        Some(Self {
            median_rounds: median(bouts().map(|bout| bout.rounds))?,
            win_rate: bouts().filter(|bout| bout.won).count() as f64 / bouts().count() as f64,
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
    pub fn of(ascents: &[Ascent], floor: Floor) -> Option<Self> {
        let attempts = ascents.iter().map(|ascent| ascent.attempts(floor).count());
        let wins = ascents.iter().flat_map(|ascent| ascent.attempts(floor)).filter(|bout| bout.won);
        Some(Self {
            first_chance: Ascent::first_chance(ascents, floor)?,
            median_attempts: median(attempts.filter(|&attempts| attempts > 0))?,
            median_rounds: median(wins.map(|bout| bout.rounds))?,
        })
    }
}
