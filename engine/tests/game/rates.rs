//! What is rolled, against the tables that it is rolled from.

use engine::account::{Foe, Kind, Spawn};
use engine::codex::Weight;
use engine::dice::{Dice, Seed};
use engine::tower::{boss_drops, roll_spawn, wild_drops};
use engine::units::{ByGrade, Grade, Rarity};

use crate::support::{CODEX, floor};

const ROLLS: usize = 60_000;
/// Chi-square's 99.9th percentile, for 1 to 9 degrees of freedom.
const CRITICAL: [f64; 9] = [10.83, 13.82, 16.27, 18.47, 20.52, 22.46, 24.32, 26.12, 27.88];

/// Pearson's test. The rarest outcomes are pooled until five of them are expected.
pub fn fits(observed: &[usize], weights: &[f64]) -> bool {
    let scale = observed.iter().sum::<usize>() as f64 / weights.iter().sum::<f64>();
    let mut cells: Vec<_> =
        observed.iter().zip(weights).map(|(&seen, weight)| (seen as f64, weight * scale)).collect();
    if cells.iter().any(|&(seen, expected)| expected == 0.0 && seen > 0.0) {
        return false;
    }
    cells.sort_by(|one, other| other.1.total_cmp(&one.1));
    while let [.., next, last] = &mut cells[..]
        && last.1 < 5.0
    {
        *next = (next.0 + last.0, next.1 + last.1);
        cells.pop();
    }
    let statistic: f64 = cells.iter().map(|(seen, expected)| (seen - expected).powi(2) / expected).sum();
    cells.len() == 1 || statistic < CRITICAL[cells.len() - 2]
}

#[track_caller]
fn assert_grades(grades: impl Iterator<Item = Grade>, weights: [f64; Grade::COUNT], what: &str) {
    let mut observed = [0; Grade::COUNT];
    grades.for_each(|grade| observed[grade.index()] += 1);
    assert!(observed.iter().sum::<usize>() >= 1_000, "too few of {what}");
    assert!(fits(&observed, &weights), "{what}: {observed:?} against {weights:?}");
}

fn weights(table: &ByGrade<Weight>) -> [f64; Grade::COUNT] {
    table.0.map(f64::from)
}

fn foe(spawn: Spawn) -> Foe {
    Foe { level: spawn.level, rarity: CODEX.roster.form(spawn.form).unwrap().rarity, form: Some(spawn.form) }
}

/// Gear, enhancements, eggs and keys.
fn family(loot: &Kind) -> usize {
    match loot {
        Kind::Item(item) => CODEX.catalog.base(item.base).unwrap().category.is_stone().into(),
        Kind::Egg(_) => 2,
        _ => 3,
    }
}

fn kills(number: i64) -> Vec<(Spawn, Vec<Kind>)> {
    let mut dice = Dice::new(Seed(number.cast_unsigned()));
    let kill = |_| {
        let spawn = roll_spawn(&CODEX, floor(number), &mut dice);
        (spawn, wild_drops(&CODEX, floor(number), &[foe(spawn)], &mut dice))
    };
    (0..ROLLS).map(kill).collect()
}

#[test]
fn the_test_tells_a_fair_sample_from_a_loaded_one() {
    assert!(fits(&[5_050, 4_950], &[1.0, 1.0]));
    assert!(!fits(&[5_200, 4_800], &[1.0, 1.0]));
    assert!(!fits(&[10_000, 1], &[1.0, 0.0]));
}

#[test]
fn each_rarity_is_met_and_drops_loot_and_keys_at_its_rate() {
    for number in [1, 35, 65, 99, 119] {
        let (kills, odds) = (kills(number), CODEX.odds(floor(number)));
        let of = |rarity| kills.iter().filter(move |(spawn, _)| foe(*spawn).rarity == rarity);
        assert!(fits(&Rarity::ALL.map(|rarity| of(rarity).count()), &odds.mix.0), "floor {number}");
        for rarity in Rarity::ALL {
            let drop = odds.drop[rarity] * CODEX.rules.drop_scale;
            for (wanted, chance) in [drop, drop, drop, odds.key[rarity]].into_iter().enumerate() {
                let found =
                    of(rarity).flat_map(|(_, loot)| loot).filter(|loot| family(loot) == wanted).count();
                let observed = [found, of(rarity).count() - found];
                assert!(
                    fits(&observed, &[chance, 1.0 - chance]),
                    "floor {number} {rarity} {wanted}: {observed:?}"
                );
            }
        }
    }
}

#[test]
fn wild_creatures_and_their_drops_are_graded_by_their_bands() {
    // Enhancements read the band before.
    for (number, stones_from) in [(15, 15), (45, 30), (75, 60), (95, 90), (111, 110)] {
        let kills = kills(number);
        let band = |number| weights(&CODEX.floors.drop_band(floor(number)).grades);
        let dropped = |wanted| {
            let loot = kills.iter().flat_map(|(_, loot)| loot);
            loot.filter(move |loot| family(loot) == wanted).filter_map(Kind::grade)
        };
        let (mut eggs, cap) = (band(number), CODEX.rules.egg_grade_cap.index());
        eggs[cap] = eggs[cap..].iter().sum();
        eggs[cap + 1..].fill(0.0);

        let quality = weights(&CODEX.floors.wild_band(floor(number)).quality);
        assert_grades(kills.iter().map(|(spawn, _)| spawn.grade), quality, &format!("wilds on {number}"));
        assert_grades(dropped(0), band(number), &format!("gear on {number}"));
        assert_grades(dropped(1), band(stones_from), &format!("enhancements on {number}"));
        assert_grades(dropped(2), eggs, &format!("eggs on {number}"));
    }
}

#[test]
fn a_boss_grades_its_piece_by_its_own_band() {
    let mut dice = Dice::new(Seed(1));
    for boss in &CODEX.bosses {
        let grades = (0..1_000).map(|_| boss_drops(&CODEX, boss, &mut dice)[0].grade().unwrap());
        let band = CODEX.floors.drop_band(boss.loot.grade_floor);
        assert_grades(grades, weights(&band.grades), &format!("pieces from {}", boss.row.floor));
    }
}
