use std::collections::BTreeSet;

use combat::battle::{Order, Tactics};
use combat::dice::{Dice, Seed};

use crate::driver::*;

/// Every slot and target position that the first foe picks, over many seeds.
fn choices(tier: u8, home: [Unit; 3], foe: Unit) -> Vec<(u8, u8)> {
    choices_in(&against(tier, home, foe))
}

fn against(tier: u8, home: [Unit; 3], foe: Unit) -> Fight {
    Fight::exactly(home, [foe]).with(|lineup| {
        lineup.tactics = Tactics::from_tier(tier).expect("a tier");
        lineup.physics.roll_spread = 0.1;
    })
}

fn choices_in(fight: &Fight) -> Vec<(u8, u8)> {
    let choice = |seed| match fight.battle.enemy_orders(&mut Dice::new(Seed(seed))).units[0] {
        Some(Order::Move { slot, target: Some(target) }) => (slot, target),
        other => panic!("expected an aimed move, not {other:?}"),
    };
    (0..100).map(choice).collect::<BTreeSet<_>>().into_iter().collect()
}

fn with_hp(hp: [u32; 3]) -> [Unit; 3] {
    hp.map(|hp| dummy().hp(hp))
}

/// Deals 470, 200 and 110.
fn brute() -> Unit {
    knows([power(300, "").cooldown(3), attack("").cooldown(1), power(60, "")])
}

#[test]
fn a_random_enemy_uses_any_ready_move_on_any_target_and_never_an_ultimate() {
    assert_eq!(choices(0, with_hp([1, 500, 900]), brute().ultimate(attack(""))).len(), 9);
}

#[test]
fn tier_1_aims_at_the_lowest_hp_with_ties_by_slot() {
    assert_eq!(choices(1, with_hp([900, 800, 800]), brute()), [(0, 1), (1, 1), (2, 1)]);
}

#[test]
fn tier_2_takes_the_cheapest_kill_that_is_sure_at_the_lowest_roll() {
    assert_eq!(choices(2, with_hp([900, 900, 99]), brute()), [(2, 2)]);
    assert_eq!(choices(2, with_hp([900, 900, 180]), brute()), [(1, 2)]);
    assert_eq!(choices(2, with_hp([900, 900, 181]), brute()), [(0, 2)]);
}

#[test]
fn tier_2_holds_heavy_moves_unless_nothing_else_is_ready() {
    assert_eq!(choices(2, with_hp([900, 800, 900]), brute()), [(1, 1), (2, 1)]);
    assert_eq!(choices(2, with_hp([900, 800, 900]), knows([attack("").cooldown(4)])), [(0, 1)]);
}

#[test]
fn tier_2_plays_an_anti_attack_into_its_type() {
    let slayer = knows([attack(""), attack("").cooldown(3).anti("Fey: damage +30%")]);
    assert_eq!(choices(2, [dummy().hp(900), dummy(), dummy().typed("Fey")], slayer), [(1, 2)]);
}

#[test]
fn tier_3_hunts_the_supporter_and_debuffs_it_before_plain_damage() {
    let supporter = knows([support("self cleanse 1 if round 9"), attack("foe Gored: bleed 1% for 2")]);
    let hexer = knows([attack(""), support("foe Mired: speed -1 for 3")]);
    let mut fight = against(3, [dummy().hp(900), knows([support("self heal 1%")]), supporter], hexer);
    assert_eq!(choices_in(&fight), [(1, 2)]);
    fight.round([PET.uses(0), PET_2.uses(0), FOE.uses(1).on(PET_2)]);
    assert_eq!(choices_in(&fight), [(0, 2), (1, 2)]);
}

#[test]
fn tier_3_still_takes_a_sure_kill_first() {
    assert_eq!(choices(3, [dummy().hp(50), knows([support("self heal 1%")]), dummy()], brute()), [(2, 0)]);
}
