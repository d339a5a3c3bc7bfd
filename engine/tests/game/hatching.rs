use engine::account::{Creature, Egg, Gender, Kind, Place};
use engine::bags::{Hatchling, mutant_chance, roll_hatchling};
use engine::codex::Bag;
use engine::dice::{Dice, Seed};
use engine::door::{Hatch, HatchAll, Lock, Report};
use engine::refusal::Refusal;
use engine::units::{Grade, System, Uid};

use crate::stock::{creature, egg, item};
use crate::support::{CODEX, Player, Tables, floor};

#[test]
fn a_hatchling_is_its_eggs_first_form_at_level_one_and_takes_its_slot() {
    let mut player = Player::new(&Tables::shipped().rule("soul_bag_slots", "2").load());
    let uid = player.stock(egg("Ember", Grade::Rare));
    assert_eq!(player.account().free_slots(Bag::Souls), 0, "the class soul has the other slot");

    let Report::Hatched(hatched) = player.must(Hatch { uid }) else { panic!() };
    let [hatchling] = hatched[..] else { panic!("{hatched:?}") };
    assert_eq!((hatchling.creature.form, hatchling.creature.xp), (creature("Ember", Grade::Worn, 1).form, 0));
    let thing = &player.account().things[&hatchling.uid];
    assert_eq!(
        (thing.place, &thing.kind, thing.new),
        (Place::Bag, &Kind::Creature(hatchling.creature), true)
    );
    assert_eq!(player.send(Hatch { uid }), Err(Refusal::NoEgg));
}

#[test]
fn only_an_egg_hatches() {
    let mut player = Player::new(&CODEX);
    let uid = player.stock(item("Cowl", Grade::Worn));
    assert_eq!(player.send(Hatch { uid }), Err(Refusal::NoEgg));
}

#[test]
fn hatch_all_opens_at_floor_eight_and_leaves_locked_eggs() {
    let mut player = Player::new(&CODEX);
    let [kept, ..] = [(); 4].map(|()| player.stock(egg("Bristle", Grade::Worn)));
    player.must(Lock { uid: kept, locked: true });
    let lock = Refusal::Locked { system: System::HatchAll, floor: floor(8), maxf: floor(1) };
    assert_eq!(player.send(HatchAll {}), Err(lock));

    player.skip_to(8);
    assert!(matches!(player.must(HatchAll {}), Report::Hatched(hatched) if hatched.len() == 3));
    assert!(matches!(player.account().things[&kept].kind, Kind::Egg(_)));
    assert_eq!(player.send(HatchAll {}), Err(Refusal::NothingToHatch));
}

#[test]
fn the_eggs_grade_sets_the_odds_of_a_mutant() {
    let player = Player::new(&CODEX);
    for (grade, chance) in [(Grade::Worn, 0.0001), (Grade::Epic, 0.0005), (Grade::Void, 0.001)] {
        assert!((mutant_chance(&CODEX, player.account(), grade) - chance).abs() < 1e-12);
    }
    let mut player = Player::new(&Tables::shipped().rule("mutant_chance_per_grade", "0.1").load());
    let uid = player.stock(egg("Bristle", Grade::Void));
    assert!(matches!(player.must(Hatch { uid }), Report::Hatched(hatched) if hatched[0].creature.mutant));
}

#[test]
fn a_hatchling_is_rare_by_its_luck_its_grade_or_being_a_mutant() {
    let is_rare = |egg, grade, mutant| {
        let creature = Creature { mutant, ..creature("Bristle", grade, 1) };
        Hatchling { uid: Uid(1), creature, egg, from_mutant_egg: false }.is_rare(&CODEX)
    };
    assert!(is_rare(Grade::Worn, Grade::Uncommon, false) && !is_rare(Grade::Worn, Grade::Common, false));
    assert!(is_rare(Grade::Void, Grade::Abyssal, false) && !is_rare(Grade::Void, Grade::Legendary, false));
    assert!(is_rare(Grade::Void, Grade::Worn, true));
}

#[test]
fn a_hatch_matrix_row_must_sum_to_a_hundred() {
    let tables = Tables::shipped().set("hatch_matrix.csv", "Rare", "Worn", "40");
    let faults = engine::codex::Codex::load(&tables.0).unwrap_err().to_string();
    assert_eq!(faults, "hatch_matrix.csv, row 5, column Egg_Grade: the row sums to 136.00, not 100");
}

/// Pearson's statistic for one cell.
fn wear_error(seen: u32, expected: f64) -> f64 {
    (f64::from(seen) - expected).powi(2) / expected
}

#[test]
fn a_million_hatches_fit_the_matrix_an_even_gender_and_the_mutant_odds() {
    const EGGS_A_GRADE: u32 = 100_000;
    /// Chi-square at p = 0.001, for the 75 and the 10 degrees of freedom below.
    const LIMITS: [f64; 3] = [118.6, 29.6, 29.6];

    let player = Player::new(&CODEX);
    let hatches = creature("Bristle", Grade::Worn, 1).form;
    let mut dice = Dice::new(Seed(2024));
    let (mut statistics, mut possible) = ([0.0; 3], 0);
    for grade in Grade::ALL {
        let chance = mutant_chance(&CODEX, player.account(), grade);
        let (mut grades, mut males, mut mutants) = ([0; Grade::COUNT], 0, 0);
        for _ in 0..EGGS_A_GRADE {
            let hatchling = roll_hatchling(&CODEX, Egg::new(hatches, grade), chance, &mut dice);
            grades[hatchling.grade.index()] += 1;
            males += u32::from(hatchling.gender == Gender::Male);
            mutants += u32::from(hatchling.mutant);
        }
        let eggs = f64::from(EGGS_A_GRADE);
        for (seen, percent) in grades.into_iter().zip(CODEX.hatch_odds(grade).0) {
            if percent.0 == 0.0 {
                assert_eq!(seen, 0, "a {grade} egg hatched a grade that its row rules out");
            } else {
                statistics[0] += wear_error(seen, eggs * percent.0 / 100.0);
                possible += 1;
            }
        }
        let either = |seen, chance: f64| {
            wear_error(seen, eggs * chance) + wear_error(EGGS_A_GRADE - seen, eggs * (1.0 - chance))
        };
        statistics[1] += either(males, 0.5);
        statistics[2] += either(mutants, chance);
    }
    assert_eq!(possible - Grade::COUNT, 75);
    assert!(statistics.iter().zip(LIMITS).all(|(&statistic, limit)| statistic < limit), "{statistics:?}");
}
