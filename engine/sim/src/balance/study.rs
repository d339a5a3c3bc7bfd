//! The balance study: every trial, on every core.

use engine::codex::{Class, Codex, FloorRow};
use engine::dice::Seed;
use engine::refusal::Refusal;
use engine::units::{Floor, Rarity};
use rayon::prelude::*;

use crate::balance::{BossFigures, ClimbResult, LineTrial, WildFigures, duel_share, wild_win_rate};

/// PvP battles for each pair of classes on each set of gear.
const DUELS: u32 = 100;
/// Lines are compared on these floors, one for each stage and one in the Apex.
const CHECKPOINTS: [i64; 4] = [19, 55, 95, 119];
/// Classes are compared on the gear that climbers bring to these, one for each stage.
const DUEL_CHECKPOINTS: [i64; 3] = [19, 55, 119];
/// At each of them a line fights one wild battle for this many even fights.
const FIGHTS_PER_WILD_BATTLE: u32 = 6;

/// Hears of each step of one part of a study.
pub type Progress = Box<dyn Fn() + Send + Sync>;

pub struct Study<'a> {
    pub codex: &'a Codex,
    pub seeds: u64,
    pub ascents: Vec<ClimbResult>,
    /// In roster order.
    pub trials: Vec<LineTrial>,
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
        seeds: u64,
        fights: u32,
        bar: fn(u64, &'static str) -> Progress,
    ) -> Result<Self, Refusal> {
        let classes = &codex.classes;
        let wild_floor = |number| codex.floors.nearest_wild(Floor::clamped(number));
        let checkpoints = CHECKPOINTS.map(wild_floor);
        let climbs: Vec<_> =
            classes.iter().flat_map(|class| (1..=seeds).map(|seed| (class.id, Seed(seed)))).collect();
        let ascents = each(&climbs, bar(climbs.len() as u64, "climbs"), |&(class, seed)| {
            ClimbResult::run(codex, class, seed, &checkpoints)
        })?;

        let lines = codex.roster.lines();
        let trials = each(lines, bar(lines.len() as u64, "lines in even fights"), |line| {
            LineTrial::run(codex, line, fights)
        })?;

        let arrivals = |floor: Floor| {
            let climbers: Vec<_> = ascents.iter().filter_map(|result| result.arrivals.get(&floor)).collect();
            (!climbers.is_empty()).then_some((floor, climbers))
        };
        let mut fielded = Vec::new();
        for (floor, climbers) in checkpoints.into_iter().filter_map(arrivals) {
            let battles = fights.div_ceil(FIGHTS_PER_WILD_BATTLE);
            let rate = |line: &_| wild_win_rate(codex, line, &climbers, floor, battles);
            fielded.push((floor, each(lines, bar(lines.len() as u64, "lines in a party"), rate)?));
        }

        let pairs = classes
            .iter()
            .enumerate()
            .flat_map(|(at, one)| classes[at + 1..].iter().map(move |other| [one, other]));
        let pairs: Vec<_> = pairs.collect();
        let matchups = each(&pairs, bar(pairs.len() as u64, "pairs of classes"), |&classes| {
            let reached = DUEL_CHECKPOINTS.map(wild_floor).into_iter().filter_map(arrivals);
            let shares = reached.map(|(floor, climbers)| {
                let shares = (0..)
                    .zip(&climbers)
                    .map(|(seed, account)| duel_share(codex, account, classes, DUELS, Seed(seed)));
                Ok((floor, shares.sum::<Result<f64, Refusal>>()? / climbers.len() as f64))
            });
            Ok(Matchup { classes, shares: shares.collect::<Result<_, Refusal>>()? })
        })?;
        Ok(Self { codex, seeds, ascents, trials, fielded, matchups })
    }

    /// The wild floors that pass a test, taken together.
    pub fn wild(&self, wanted: impl Fn(&FloorRow) -> bool) -> Option<WildFigures> {
        let rows = self.codex.floors.rows().iter().filter(|row| !row.is_boss && wanted(row));
        WildFigures::of(&self.ascents, &rows.map(|row| row.floor).collect::<Vec<_>>())
    }

    pub fn wild_floors(&self) -> impl Iterator<Item = (Floor, WildFigures)> {
        Floor::all().filter_map(|floor| Some((floor, self.wild(|row| row.floor == floor)?)))
    }

    pub fn bosses(&self) -> impl Iterator<Item = (Floor, BossFigures)> {
        let floors = self.codex.bosses.iter().map(|boss| boss.row.floor);
        floors.filter_map(|floor| Some((floor, BossFigures::of(&self.ascents, floor)?)))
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
