//! The formulas against the figures that the game's design prints.

use engine::account::Spawn;
use engine::codex::derive;
use engine::dice::{Dice, Seed};
use engine::gear::hero_fighter;
use engine::stats::{Bonuses, Nature};
use engine::tower::wild_team;
use engine::units::{Axis, Grade, Level, Rarity, Tier};

use crate::support::{CODEX, FILES, Player, Tables, floor};

fn level(number: i64) -> Level {
    Level::new(number).unwrap()
}

#[test]
fn level_100_stats_by_natural_grade() {
    let stats = Axis::all().map(|grade| {
        let nature = Nature { attack: grade, defense: grade, speed: grade };
        CODEX.rules.creature_stats(nature, Level::MAX, None, &Bonuses::default())
    });
    let (attack, hp): (Vec<_>, Vec<_>) = stats.map(|stats| (stats.attack, stats.hp)).unzip();
    assert_eq!(attack, [563, 773, 984, 1195, 1406, 1617, 1828, 2039, 2250, 2461]);
    assert_eq!(hp, [1780, 2076, 2373, 2669, 2966, 3263, 3559, 3856, 4152, 4449]);
}

#[test]
fn a_new_warrior_has_the_stats_of_its_two_weapons() {
    let hero = hero_fighter(&CODEX, Player::new(&CODEX).account()).unwrap();
    // (17 + 117 / 4) x 17/8 + 188, (7 + 117 / 4) x 23/8 + 188, and 39 x 7.5 x 1.5.
    assert_eq!((hero.attack, hero.defense, hero.max_hp, hero.speed), (286, 292, 439, 2));
}

#[test]
fn item_values_rise_by_at_least_one_a_step() {
    let ladder = |coefficient, tier| {
        Grade::ALL.map(|grade| CODEX.rules.flat_value(coefficient, Tier::new(tier).unwrap(), grade))
    };
    assert_eq!(ladder(16.5, 1), [17, 18, 20, 22, 24, 26, 28, 30, 32, 34]);
    assert_eq!(ladder(16.5, 10), [165, 185, 205, 224, 244, 264, 284, 304, 323, 343]);
    assert_eq!(ladder(4.5, 1), [5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
    assert_eq!(ladder(6.6, 1), [7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
    assert_eq!([ladder(4.5, 2)[9], ladder(4.5, 10)[9]], [19, 94]);
}

#[test]
fn the_xp_curve() {
    let costs = [1, 10, 20, 30, 40, 50, 60, 66, 70, 80, 90, 99].map(|number| CODEX.xp(level(number)).to_next);
    assert_eq!(costs, [10, 562, 1891, 3846, 6362, 9402, 12_935, 15_283, 17_683, 33_282, 90_792, 304_327]);
    let top = CODEX.xp(Level::MAX);
    assert_eq!((top.to_next, top.cumulative, top.account_flat), (0, 2_936_130, Some(354_245)));
    assert_eq!((top.kill[Rarity::C], top.kill[Rarity::Ssr]), (118, 827));
    assert_eq!([9, 10, 2_936_129, u32::MAX].map(|xp| CODEX.level(xp).get()), [1, 2, 99, 100]);
    assert_eq!(CODEX.account_progress(2_936_130 + 2 * 354_245).level, 102);
}

#[test]
fn the_level_penalty_is_harsher_below_than_above() {
    let kept = [50, 60, 80, 100, 47, 36, 25, 1]
        .map(|enemy| (CODEX.rules.xp_kept(level(enemy), level(50)) * 100.0).round());
    assert_eq!(kept, [100.0, 100.0, 55.0, 10.0, 100.0, 55.0, 10.0, 10.0]);
}

#[test]
fn encounter_weights() {
    let mix = |number| CODEX.odds(floor(number)).mix.0;
    assert_eq!(mix(1), [50.0, 30.0, 15.0, 4.0, 1.0]);
    assert_eq!(mix(51), [32.32, 27.47, 22.58, 11.07, 6.56]);
    assert_eq!(mix(99), [15.35, 25.05, 29.85, 17.86, 11.89]);
    assert_eq!(mix(119), [2.0, 4.0, 14.0, 30.0, 50.0]);
    assert_eq!(mix(10), [0.0; 5]);
}

#[test]
fn one_key_is_expected_from_a_tower_zone_and_one_from_480_apex_battles() {
    let per_battle = |at| {
        let odds = CODEX.odds(at);
        3.0 * Rarity::ALL.map(|rarity| odds.mix[rarity] / 100.0 * odds.key[rarity]).iter().sum::<f64>()
    };
    for boss in CODEX.bosses.iter().map(|boss| boss.row.floor) {
        let battles = |wins| if CODEX.is_apex(boss) { 480.0 } else { f64::from(wins) };
        let keys: f64 =
            CODEX.floors.approach(boss).iter().map(|row| battles(row.wins) * per_battle(row.floor)).sum();
        assert!((keys - 1.0).abs() < 0.005, "floor {boss}: {keys}");
    }
}

#[test]
fn a_tower_floor_needs_its_number_to_the_power_of_0_65_in_wins() {
    for row in CODEX.floors.rows().iter().filter(|row| !row.is_boss && !CODEX.is_apex(row.floor)) {
        assert_eq!(f64::from(row.wins), row.floor.as_f64().powf(0.65).ceil(), "floor {}", row.floor);
    }
}

#[test]
fn wild_creatures_wear_socketed_virtual_tags() {
    let codex = Tables::shipped()
        .set("wild_quality_weights.csv", "*", "Tags", "1")
        .set("wild_quality_weights.csv", "*", "HP_Factor", "0.5")
        .load();
    let form = codex
        .roster
        .lines()
        .iter()
        .map(|line| &line.forms[0])
        .find(|form| form.attack > form.defense)
        .unwrap();
    let spawn = Spawn { id: 1, form: form.id, level: level(35), grade: Grade::Rare, mutant: false };
    let [wild, ..] = wild_team(&codex, floor(35), 0, spawn, &mut Dice::new(Seed(1))).unwrap().fighters;
    // Core 270; a Rare T4 Fang of 294 with a gem of 24 and a rune of 17.4%; quality 0.96.
    let axis = |grade: Axis| (3.0 * grade.as_f64() + 5.0) / 8.0;
    assert_eq!(f64::from(wild.attack), ((270.0 + 294.0 + 24.0) * axis(form.attack) * 0.96 * 1.174).round());
    assert_eq!(f64::from(wild.defense), (270.0 * axis(form.defense) * 0.96).round());
    let hp = 175.0 * 7.5 * (5.0 + form.defense.as_f64()) / 11.0 * 0.96;
    assert!((f64::from(wild.max_hp) - hp / 2.0).abs() < 1.0);
}

#[test]
fn the_derived_tables_are_up_to_date() {
    for (name, text) in derive::tables(&Tables::shipped().0).unwrap() {
        assert!(FILES[name] == text, "{name} is stale");
    }
}
