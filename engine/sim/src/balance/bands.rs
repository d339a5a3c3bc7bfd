//! The bands that the game is tuned to, and whether a study meets them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use engine::codex::Codex;
use engine::units::{ClassId, Floor};
use serde::Serialize;

use super::{Study, percent};
use crate::balance::{BossFigures, ClimbResult};
use crate::bot::median;

const FIRST_FLOOR_WINS: RangeInclusive<f64> = 0.99..=1.0;
const LAST_EARLY_FLOOR: u8 = 40;
pub const WILD_ROUNDS: RangeInclusive<f64> = 3.0..=6.0;
pub const BOSS_CHANCE: RangeInclusive<f64> = 0.35..=0.60;
const BOSS_ATTEMPTS: RangeInclusive<f64> = 1.0..=3.0;
const FLOOR_COST: RangeInclusive<f64> = 0.0..=2.0;
const TOP_LEVEL_BATTLES: RangeInclusive<f64> = 3_730.0 * 0.75..=3_730.0 * 1.25;
pub const LINE_GAP: RangeInclusive<f64> = -0.05..=0.05;
const CLASS_SHARE: RangeInclusive<f64> = 0.45..=0.55;

#[derive(Serialize)]
pub struct Check {
    pub band: &'static str,
    /// The lowest and the highest figure.
    pub measured: String,
    pub met: bool,
    /// What lies outside the band.
    pub misses: Vec<String>,
}

pub fn wild_wins(floor: Floor) -> RangeInclusive<f64> {
    if floor.get() <= LAST_EARLY_FLOOR { 0.85..=1.0 } else { 0.90..=1.0 }
}

pub fn boss_rounds(codex: &Codex, floor: Floor) -> RangeInclusive<f64> {
    if codex.is_apex(floor) { 14.0..=16.0 } else { 8.0..=15.0 }
}

/// The battles that a floor's streak is expected to take at the least win rate of its band.
pub fn expected_battles(codex: &Codex, floor: Floor) -> f64 {
    let (chance, wins) = (*wild_wins(floor).start(), codex.floors.row(floor).wins);
    (chance.powi(-i32::from(wins)) - 1.0) / (1.0 - chance)
}

pub fn checks(study: &Study) -> Vec<Check> {
    climb_checks(study).into_iter().chain(boss_checks(study)).chain(roster_checks(study)).collect()
}

fn climb_checks(study: &Study) -> [Check; 7] {
    let codex = study.codex;
    let starters = || codex.classes.iter().filter(|class| class.starters.is_some()).map(|class| class.id);
    let of = |class: ClassId| study.ascents.iter().filter(move |result| result.class == class);
    let top = f64::from(Floor::MAX.get());

    let reached = starters().filter_map(|class| {
        Some((class, of(class).map(|result| result.account.climb.best).min()?.as_f64(), top..=top))
    });
    let first_floor = starters().filter_map(|class| {
        Some((class, ClimbResult::first_chance(of(class), Floor::MIN)?, FIRST_FLOOR_WINS))
    });
    let wins = |early: bool| {
        let tower = study.wild_floors().filter(|&(floor, _)| !codex.is_apex(floor));
        let part = tower.filter(move |(floor, _)| (floor.get() <= LAST_EARLY_FLOOR) == early);
        part.map(|(floor, figures)| (format!("floor {floor}"), figures.win_rate, wild_wins(floor)))
    };
    let rounds = codex.floors.zones().iter().filter_map(|zone| {
        Some((&zone.name, study.wild(|row| row.zone == zone.number)?.median_rounds.into(), WILD_ROUNDS))
    });
    let costs = study.wild_floors().map(|(floor, figures)| {
        (format!("floor {floor}"), figures.cost as f64 / expected_battles(codex, floor), FLOOR_COST)
    });
    let top_level = median(study.ascents.iter().filter_map(ClimbResult::battles_to_top_level));
    let top_level = top_level.map(|battles| ("the median climb", battles as f64, TOP_LEVEL_BATTLES));
    [
        check("Every starter class reaches floor 120 on every seed", reached, whole),
        check("Floor 1 is won at least 99% of the time", first_floor, percent),
        check("Each wild floor of 1-40 is won at least 85%", wins(true), percent),
        check("Each wild floor of 41-100 is won at least 90%", wins(false), percent),
        check("Wild fights last 3-6 rounds at each zone's median", rounds, whole),
        check("No floor costs over twice its expected battles", costs, |times| format!("{times:.2}×")),
        check("Level 100 takes 3,730 battles, within 25%", top_level, whole),
    ]
}

fn boss_checks(study: &Study) -> [Check; 4] {
    let each = |figure: fn(BossFigures) -> f64, band: RangeInclusive<f64>| {
        study.bosses().map(move |(floor, figures)| (format!("floor {floor}"), figure(figures), band.clone()))
    };
    let rounds = |apex: bool| {
        let bosses = study.bosses().filter(move |&(floor, _)| study.codex.is_apex(floor) == apex);
        bosses.map(|(floor, figures)| {
            (format!("floor {floor}"), figures.median_rounds.into(), boss_rounds(study.codex, floor))
        })
    };
    [
        check(
            "Each boss is beaten 35-60% at the first attempt",
            each(|boss| boss.first_chance, BOSS_CHANCE),
            percent,
        ),
        check(
            "Each boss takes at most 3 attempts at the median",
            each(|boss| boss.median_attempts as f64, BOSS_ATTEMPTS),
            whole,
        ),
        check("Tower bosses last 8-15 rounds", rounds(false), whole),
        check("Apex bosses last 14-16 rounds", rounds(true), whole),
    ]
}

fn roster_checks(study: &Study) -> [Check; 4] {
    let fielded = study.fielded.iter().flat_map(|(floor, rates)| {
        study
            .gaps(rates)
            .into_iter()
            .map(move |(name, _, gap)| (format!("{name} on floor {floor}"), gap, LINE_GAP))
    });
    let gaps = study.even_gaps().into_iter().map(|(name, _, gap)| (name, gap, LINE_GAP));
    let shares = study.matchups.iter().flat_map(|matchup| {
        let [one, other] = matchup.classes.map(|class| class.id);
        let shares = matchup.shares.iter();
        shares.map(move |&(floor, share)| {
            (format!("{one} against {other} on floor {floor}"), share, CLASS_SHARE)
        })
    });
    let kits = study.codex.roster.lines().iter().zip(&study.trials);
    let uses = kits.flat_map(|(line, trial)| line.kit.iter().zip(trial.uses));
    let uses = uses.map(|(slot, uses)| (&slot.versions[0].id, uses.into(), 1.0..=f64::INFINITY));
    [
        check("Each line is within 5 points of its rarity's median, on wild floors", fielded, points),
        check("The same, in even fights", gaps, points),
        check("Each pair of classes is within 45-55% on equal gear", shares, percent),
        check("Autoplay uses every move", uses, |uses| format!("{uses} uses")),
    ]
}

/// Judges each subject's figure by its band. A band with nothing measured is not met.
fn check(
    band: &'static str,
    figures: impl IntoIterator<Item = (impl Display, f64, RangeInclusive<f64>)>,
    show: fn(f64) -> String,
) -> Check {
    let figures: Vec<_> = figures.into_iter().collect();
    let values = || figures.iter().map(|&(_, figure, _)| figure);
    let measured = match values().reduce(f64::min).map(show).zip(values().reduce(f64::max).map(show)) {
        None => "nothing".to_owned(),
        Some((low, high)) if low == high => low,
        Some((low, high)) => format!("{low} to {high}"),
    };
    let outside = figures.iter().filter(|(_, figure, allowed)| !allowed.contains(figure));
    let misses: Vec<_> =
        outside.map(|(subject, figure, _)| format!("{subject}: {}", show(*figure))).collect();
    Check { band, measured, met: misses.is_empty() && !figures.is_empty(), misses }
}

fn points(gap: f64) -> String {
    format!("{:+.1}", gap * 100.0)
}

fn whole(figure: f64) -> String {
    format!("{figure:.0}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_is_met_only_if_every_figure_is_inside_it() {
        let judge =
            |figures: &[f64]| check("", figures.iter().map(|&figure| ("zone", figure, WILD_ROUNDS)), whole);
        assert!(judge(&[3.0, 6.0]).met);
        assert!(!judge(&[]).met);
        let Check { measured, met, misses, .. } = judge(&[4.0, 7.0]);
        assert_eq!((measured.as_str(), met, misses), ("4 to 7", false, vec!["zone: 7".to_owned()]));
    }
}
