//! Thought pays.

use engine::dice::Seed;
use sim::balance::{BossTrial, GradeWorth};

use crate::bot::climbed;
use crate::support::{CODEX, floor};

#[test]
fn good_orders_beat_the_first_ready_move_against_the_first_boss() {
    let boss = CODEX.boss(floor(10)).unwrap();
    let mut gains = Vec::new();
    for (class, seed) in ["warrior", "mage", "archer"].into_iter().cycle().zip(1..=12) {
        let bot = climbed(&CODEX, class, seed, 10);
        let trial = BossTrial::run(&CODEX, bot.account().unwrap(), boss, Seed(seed)).unwrap();
        gains.push(trial.planned - trial.thoughtless);
    }
    assert!(gains.iter().sum::<f64>() / gains.len() as f64 >= 0.25, "{gains:?}");
}

#[test]
fn a_grade_of_utility_is_worth_at_least_half_a_grade_of_attack() {
    let (mut attack, mut utility) = (0.0, 0.0);
    for (line, first) in CODEX.roster.lines().iter().zip((0..).step_by(150)) {
        let worth = GradeWorth::of(&CODEX, line, first..first + 150).unwrap();
        (attack, utility) = (attack + worth.attack, utility + worth.utility);
    }
    assert!(attack > 0.0 && utility >= attack / 2.0, "{utility} against {attack}");
}
