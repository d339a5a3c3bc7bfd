//! The bands that the game is tuned to, and whether a study meets them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use engine::account::Spot;
use engine::codex::Codex;
use engine::units::Floor;
use serde::Serialize;

use super::{Study, mean, percent};
use crate::balance::{BossFigures, ClimbResult, GradeWorth};
use crate::bot::median;

const FIRST_FLOOR_WINS: RangeInclusive<f64> = 0.99..=1.0;
const LAST_EARLY_FLOOR: u8 = 40;
pub const WILD_ROUNDS: RangeInclusive<f64> = 4.0..=7.0;
pub const BOSS_CHANCE: RangeInclusive<f64> = 0.35..=0.60;
const BOSS_ATTEMPTS: RangeInclusive<f64> = 1.0..=3.0;
const FLOOR_COST: RangeInclusive<f64> = 0.0..=2.0;
const TOP_LEVEL_BATTLES: RangeInclusive<f64> = 3_730.0 * 0.75..=3_730.0 * 1.25;
pub const LINE_GAP: RangeInclusive<f64> = -0.05..=0.05;
const CLASS_SHARE: RangeInclusive<f64> = 0.40..=0.60;
const THOUGHT_GAIN: RangeInclusive<f64> = 0.25..=1.0;
const UTILITY_SHARE: RangeInclusive<f64> = 0.5..=f64::INFINITY;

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
    if codex.is_apex(floor) { 12.0..=20.0 } else { 8.0..=15.0 }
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
    let top = f64::from(Floor::MAX.get());
    let reached = codex.classes.iter().filter_map(|class| {
        let cleared =
            study.climbs_of(Some(class.id)).into_iter().map(|climb| match climb.account.climb.open {
                Spot::Abyss => top,
                Spot::Floor(open) => open.as_f64() - 1.0,
            });
        Some((class.id, cleared.reduce(f64::min)?, top..=top))
    });
    let first_floor = study.starters().filter_map(|class| {
        let chances = study.climbs_of(Some(class)).into_iter().map(|climb| climb.opening_chance);
        Some((class, mean(chances)?, FIRST_FLOOR_WINS))
    });
    let wins = |early: bool| {
        let tower = study.wild_floors().filter(|&(floor, _)| !codex.is_apex(floor));
        let part = tower.filter(move |(floor, _)| (floor.get() <= LAST_EARLY_FLOOR) == early);
        part.map(|(floor, figures)| (format!("floor {floor}"), figures.win_rate, wild_wins(floor)))
    };
    let rounds = study.starters().flat_map(|class| {
        codex.floors.zones().iter().filter_map(move |zone| {
            let rounds = study.zone(Some(class), zone.number)?.median_rounds;
            Some((format!("{class} in {}", zone.name), rounds.into(), WILD_ROUNDS))
        })
    });
    let costs = study.wild_floors().map(|(floor, figures)| {
        (format!("floor {floor}"), figures.cost as f64 / expected_battles(codex, floor), FLOOR_COST)
    });
    let top_level = median(study.climbs.iter().filter_map(ClimbResult::battles_to_top_level));
    let top_level = top_level.map(|battles| ("the median climb", battles as f64, TOP_LEVEL_BATTLES));
    [
        check("Every class reaches floor 120 and clears it, on every seed", reached, whole),
        check("Floor 1 is won at least 99% of the time", first_floor, percent),
        check("Each wild floor of 1-40 is won at least 85%", wins(true), percent),
        check("Each wild floor of 41-100 is won at least 90%", wins(false), percent),
        check("Wild fights last 4-7 rounds, for each starter class in each zone", rounds, whole),
        check("No floor costs over twice its expected battles", costs, times),
        check("Level 100 takes 3,730 battles, within 25%", top_level, whole),
    ]
}

fn boss_checks(study: &Study) -> [Check; 5] {
    let each = |figure: fn(BossFigures) -> f64, band: RangeInclusive<f64>| {
        study
            .bosses(None)
            .map(move |(floor, figures)| (format!("floor {floor}"), figure(figures), band.clone()))
    };
    let rounds = |apex: bool| {
        let bosses =
            study.starters().flat_map(|class| study.bosses(Some(class)).map(move |boss| (class, boss)));
        bosses.filter(move |&(_, (floor, _))| study.codex.is_apex(floor) == apex).map(
            |(class, (floor, figures))| {
                (
                    format!("{class} on floor {floor}"),
                    figures.median_rounds.into(),
                    boss_rounds(study.codex, floor),
                )
            },
        )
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
        check("Tower bosses last 8-15 rounds, for each starter class", rounds(false), whole),
        check("Apex bosses last 12-20 rounds, for each starter class", rounds(true), whole),
        check(
            "Against each boss, good orders beat the first ready move by 25 points",
            each(|boss| boss.planned - boss.thoughtless, THOUGHT_GAIN),
            points,
        ),
    ]
}

fn roster_checks(study: &Study) -> [Check; 6] {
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
    let overall = study.matchups.iter().filter_map(|matchup| {
        let [one, other] = matchup.classes.map(|class| class.id);
        Some((
            format!("{one} against {other}"),
            mean(matchup.shares.iter().map(|&(_, share)| share))?,
            CLASS_SHARE,
        ))
    });
    let kits = study.codex.roster.lines().iter().zip(&study.trials);
    let uses = kits.flat_map(|(line, trial)| line.kit.iter().zip(trial.uses));
    let uses = uses.map(|(slot, uses)| (&slot.versions[0].id, uses.into(), 1.0..=f64::INFINITY));
    let GradeWorth { attack, utility } = study.grade_worth;
    let utility = (attack > 0.0).then(|| ("the mean line", utility / attack, UTILITY_SHARE));
    [
        check("Each line is within 5 points of its rarity's median, on wild floors", fielded, points),
        check("The same, in even fights", gaps, points),
        check("A grade of Utility is worth at least half a grade of Attack", utility, times),
        check("Each pair of classes is within 40-60% on equal gear", overall, percent),
        check("The same, at each stage by itself", shares, percent),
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

pub fn points(gap: f64) -> String {
    format!("{:+.1}", gap * 100.0)
}

fn times(ratio: f64) -> String {
    format!("{ratio:.2}×")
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
        assert!(judge(&[4.0, 7.0]).met);
        assert!(!judge(&[]).met);
        let Check { measured, met, misses, .. } = judge(&[5.0, 8.0]);
        assert_eq!((measured.as_str(), met, misses), ("5 to 8", false, vec!["zone: 8".to_owned()]));
    }
}
