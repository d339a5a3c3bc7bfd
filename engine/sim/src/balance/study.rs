//! The balance study: every trial, on every core.

use std::ops::Range;

use engine::codex::{Class, Codex};
use engine::dice::Seed;
use engine::refusal::Refusal;
use engine::units::{ClassId, Floor, Rarity};
use rayon::prelude::*;

use crate::balance::{
    BossFigures, ClimbResult, GradeWorth, LineTrial, WildFigures, duel_share, mean, wild_win_rate,
};

/// PvP battles for each pair of classes on each set of gear.
const DUELS: u32 = 100;
/// Classes are compared on the gear that climbers bring to these floors, one for each stage.
const DUEL_CHECKPOINTS: [i64; 3] = [19, 55, 119];
/// Lines are compared on those floors, and on this one.
const LAST_ZONE_CHECKPOINT: i64 = 95;
/// At each of them a line fights one wild battle for this many even fights.
const FIGHTS_PER_WILD_BATTLE: u32 = 6;

/// A grade's worth is a mean over all lines, so each needs one trial for this many even fights.
const FIGHTS_PER_GRADE_TRIAL: u32 = 6;

/// How much a study plays, and on which seeds.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub first_seed: u32,
    /// Climbs for each class.
    pub seeds: u32,
    /// Even fights for each line.
    pub fights: u32,
}

impl Sample {
    fn climb_seeds(self) -> impl Iterator<Item = Seed> {
        (u64::from(self.first_seed)..).take(self.seeds as usize).map(Seed)
    }

    /// Seeds for that many battles, none of which a study with another first seed would use.
    fn battle_seeds(self, battles: u32) -> Range<u64> {
        let first = u64::from(self.first_seed) << u32::BITS;
        first..first + u64::from(battles)
    }
}

/// Hears of each step of one part of a study.
pub type Progress = Box<dyn Fn() + Send + Sync>;

pub struct Study<'a> {
    pub codex: &'a Codex,
    pub sample: Sample,
    pub climbs: Vec<ClimbResult>,
    /// In roster order.
    pub trials: Vec<LineTrial>,
    /// The mean over all lines.
    pub grade_worth: GradeWorth,
    /// For each checkpoint that was reached, each line's win rate in a climber's party.
    pub fielded: Vec<(Floor, Vec<f64>)>,
    pub matchups: Vec<Matchup<'a>>,
}

pub struct Matchup<'a> {
    pub classes: [&'a Class; 2],
    /// For each of their checkpoints that was reached, the share of battles that the first wins.
    pub shares: Vec<(Floor, f64)>,
}

impl<'a> Study<'a> {
    pub fn run(
        codex: &'a Codex,
        sample: Sample,
        bar: fn(u64, &'static str) -> Progress,
    ) -> Result<Self, Refusal> {
        let classes = &codex.classes;
        let wild_floor = |number| codex.floors.nearest_wild(Floor::clamped(number));
        let duel_checkpoints = DUEL_CHECKPOINTS.map(wild_floor);
        let mut checkpoints = [&duel_checkpoints[..], &[wild_floor(LAST_ZONE_CHECKPOINT)]].concat();
        checkpoints.sort();
        let plans: Vec<_> =
            classes.iter().flat_map(|class| sample.climb_seeds().map(|seed| (class.id, seed))).collect();
        let climbs = each(&plans, bar(plans.len() as u64, "climbs"), |&(class, seed)| {
            ClimbResult::run(codex, class, seed, &checkpoints)
        })?;

        let lines = codex.roster.lines();
        let trials = each(lines, bar(lines.len() as u64, "lines in even fights"), |line| {
            LineTrial::run(codex, line, sample.battle_seeds(sample.fights))
        })?;
        let worths = each(lines, bar(lines.len() as u64, "grades"), |line| {
            GradeWorth::of(codex, line, sample.battle_seeds(sample.fights.div_ceil(FIGHTS_PER_GRADE_TRIAL)))
        })?;
        let worth = |axis: fn(&GradeWorth) -> f64| mean(worths.iter().map(axis)).unwrap_or(0.0);
        let grade_worth = GradeWorth { attack: worth(|of| of.attack), utility: worth(|of| of.utility) };

        let arrivals = |floor: Floor| {
            let climbers: Vec<_> = climbs.iter().filter_map(|result| result.arrivals.get(&floor)).collect();
            (!climbers.is_empty()).then_some((floor, climbers))
        };
        let mut fielded = Vec::new();
        for (floor, climbers) in checkpoints.into_iter().filter_map(arrivals) {
            let seeds = sample.battle_seeds(sample.fights.div_ceil(FIGHTS_PER_WILD_BATTLE));
            let rate = |line: &_| wild_win_rate(codex, line, &climbers, floor, seeds.clone());
            fielded.push((floor, each(lines, bar(lines.len() as u64, "lines in a party"), rate)?));
        }

        let pairs = classes
            .iter()
            .enumerate()
            .flat_map(|(at, one)| classes[at + 1..].iter().map(move |other| [one, other]));
        let pairs: Vec<_> = pairs.collect();
        let matchups = each(&pairs, bar(pairs.len() as u64, "pairs of classes"), |&classes| {
            let reached = duel_checkpoints.into_iter().filter_map(arrivals);
            let shares = reached.map(|(floor, climbers)| {
                let shares = sample
                    .battle_seeds(u32::MAX)
                    .zip(&climbers)
                    .map(|(seed, account)| duel_share(codex, account, classes, DUELS, Seed(seed)));
                Ok((floor, shares.sum::<Result<f64, Refusal>>()? / climbers.len() as f64))
            });
            Ok(Matchup { classes, shares: shares.collect::<Result<_, Refusal>>()? })
        })?;
        Ok(Self { codex, sample, climbs, trials, grade_worth, fielded, matchups })
    }

    /// The climbs of one class, or of all.
    pub fn climbs_of(&self, class: Option<ClassId>) -> Vec<&ClimbResult> {
        self.climbs.iter().filter(|climb| class.is_none_or(|class| climb.class == class)).collect()
    }

    /// The classes that a new player can pick.
    pub fn starters(&self) -> impl Iterator<Item = ClassId> {
        self.codex.classes.iter().filter(|class| class.starters.is_some()).map(|class| class.id)
    }

    /// A zone's wild floors, taken together.
    pub fn zone(&self, class: Option<ClassId>, zone: u8) -> Option<WildFigures> {
        let rows = self.codex.floors.rows().iter().filter(|row| !row.is_boss && row.zone == zone);
        WildFigures::of(&self.climbs_of(class), &rows.map(|row| row.floor).collect::<Vec<_>>())
    }

    pub fn wild_floors(&self) -> impl Iterator<Item = (Floor, WildFigures)> {
        let (rows, climbs) =
            (self.codex.floors.rows().iter().filter(|row| !row.is_boss), self.climbs_of(None));
        rows.filter_map(move |row| Some((row.floor, WildFigures::of(&climbs, &[row.floor])?)))
    }

    pub fn bosses(&self, class: Option<ClassId>) -> impl Iterator<Item = (Floor, BossFigures)> {
        let (floors, climbs) = (self.codex.bosses.iter().map(|boss| boss.row.floor), self.climbs_of(class));
        floors.filter_map(move |floor| Some((floor, BossFigures::of(&climbs, floor)?)))
    }

    /// Each line's name and rarity, and how far its win rate is from that rarity's median.
    pub fn gaps(&self, rates: &[f64]) -> Vec<(&str, Rarity, f64)> {
        let lines = || self.codex.roster.lines().iter().zip(rates);
        let gaps = lines().map(|(line, rate)| {
            let peers = lines().filter(|(peer, _)| peer.rarity() == line.rarity());
            let mut rates: Vec<_> = peers.map(|(_, &rate)| rate).collect();
            rates.sort_by(f64::total_cmp);
            (line.name(), line.rarity(), rate - rates[rates.len() / 2])
        });
        gaps.collect()
    }

    pub fn even_gaps(&self) -> Vec<(&str, Rarity, f64)> {
        self.gaps(&self.trials.iter().map(LineTrial::win_rate).collect::<Vec<_>>())
    }
}

/// Runs a trial for each subject on every core, and answers in the subjects' order.
fn each<S: Sync, T: Send>(
    subjects: &[S],
    bar: Progress,
    trial: impl Fn(&S) -> Result<T, Refusal> + Sync + Send,
) -> Result<Vec<T>, Refusal> {
    subjects.par_iter().map(trial).inspect(|_| bar()).collect()
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
