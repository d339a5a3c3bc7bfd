use combat::battle::{Event, Reaim, Seat, Side, Skip};
use combat::dice::Seed;

use crate::driver::*;

#[test]
fn the_faster_acts_first_and_a_unit_downed_before_its_turn_never_acts() {
    let mut fight = Fight::between([striker().speed(3).hp(200), striker().speed(4)], [striker().speed(5)]);
    assert_eq!(fight.round([HERO.uses(0), PET.uses(0), FOE.uses(0)]).actors(), [FOE, PET]);
    assert!(!fight.battle.turn_order().contains(&HERO));
}

#[test]
fn a_speed_stage_is_one_point_and_reorders_only_from_the_next_round() {
    let slow = knows([support("foe Mired: speed -2 for 2")]);
    let mut fight = Fight::between([slow, striker().speed(4)], [striker().speed(5)]);
    assert_eq!(fight.round([HERO.uses(0), PET.uses(0), FOE.uses(0)]).actors(), [HERO, FOE, PET]);
    assert_eq!(fight.battle.turn_order()[4..], [PET, FOE]);
    assert_eq!(fight.round([PET.uses(0), FOE.uses(0)]).actors(), [PET, FOE]);
}

#[test]
fn an_ultimate_comes_before_a_first_mark_which_comes_before_speed() {
    let marked = knows([support("self: first for 2"), attack("")]).speed(2);
    let mut fight = Fight::between([dummy().ultimate(attack("")).speed(1), marked], [striker()]);
    fight.round([PET.uses(0)]).round([HERO.unleashes(), PET.uses(1), FOE.uses(0)]);
    assert_eq!(fight.actors(), [HERO, PET, FOE]);
}

fn times_hero_leads(fight: &Fight, commands: [Command; 2]) -> usize {
    (0..400).filter(|&seed| fight.seeded(seed).round(commands).actors()[0] == HERO).count()
}

#[test]
fn equal_speeds_tie_on_the_seed() {
    let fight = Fight::between([striker().speed(5)], [striker().speed(5)]);
    assert!((160..240).contains(&times_hero_leads(&fight, [HERO.uses(0), FOE.uses(0)])));
}

#[test]
fn two_ultimates_tie_on_the_seed_whatever_their_speed() {
    let hero = dummy().ultimate(attack(""));
    let fight = Fight::between([hero.clone().speed(1)], [hero.speed(10)]);
    assert!((160..240).contains(&times_hero_leads(&fight, [HERO.unleashes(), FOE.unleashes()])));
}

#[test]
fn a_move_with_cooldown_2_sits_out_two_rounds() {
    let mut fight = Fight::between([knows([attack("").cooldown(2)])], [dummy()]);
    let cooling = |fight: &Fight| fight.battle.moves(HERO).next().unwrap().cooldown_left;
    assert_eq!(cooling(&fight), 0);
    assert_eq!(cooling(fight.round([HERO.uses(0)])), 2);
    assert_eq!(cooling(fight.idle(1)), 1);
    assert_eq!(fight.idle(1).round([HERO.uses(0)]).hits_on(FOE), [200]);
}

#[test]
fn enemy_cooldowns_tick_too_and_an_enemy_with_nothing_ready_waits() {
    let mut fight = Fight::exactly([dummy()], [knows([attack("").cooldown(3)])]);
    let waiting = fight.orders(Side::Home, &[]);
    let waited = [1, 2, 3, 4, 5].map(|round| {
        let mut events = Vec::new();
        fight.battle.play(&waiting, Seed(round), &mut events).unwrap();
        events.contains(&Event::Skipped { seat: FOE, cause: Skip::Waiting })
    });
    assert_eq!(waited, [false, true, true, true, false]);
}

#[test]
fn a_bound_unit_skips_its_action_and_keeps_its_cooldown() {
    let mut fight =
        Fight::between([knows([support("foe Held: bind for 1")])], [knows([attack("").cooldown(3)])]);
    fight.round([HERO.uses(0), FOE.uses(0)]);
    assert!(fight.events.contains(&Event::Skipped { seat: FOE, cause: Skip::Bound }));
    assert_eq!(fight.round([FOE.uses(0)]).hp(HERO), FULL - 200);
}

fn reaimed(reaim: Reaim, second_hp: u32, seed: u64) -> Seat {
    let mut fight =
        Fight::between([striker(), striker()], [dummy().hp(1), dummy().hp(second_hp)]).seeded(seed);
    fight.reaim = reaim;
    fight.round([HERO.uses(0).on(FOE), PET.uses(0).on(FOE)]);
    [FOE_2, FOE_3].into_iter().find(|&foe| fight.hits_on(foe) == [200]).expect("the attack lands somewhere")
}

#[test]
fn an_attack_on_a_fallen_target_is_reaimed_by_the_sides_rule() {
    assert_eq!(reaimed(Reaim::FirstLiving, FULL + 1, 0), FOE_2);
    assert_eq!(reaimed(Reaim::Lowest, FULL + 1, 0), FOE_3);
    assert_eq!(reaimed(Reaim::Highest, FULL - 1, 0), FOE_3);
    let at_the_second = (0..100).filter(|&seed| reaimed(Reaim::Random, FULL, seed) == FOE_2).count();
    assert!((30..70).contains(&at_the_second));
}

#[test]
fn help_for_a_fallen_ally_goes_to_the_neediest_one() {
    let healer = knows([support("ally heal 1%")]).speed(1);
    let mut fight = Fight::between([healer, dummy().hp(1)], [striker(), striker()]);
    fight.round([HERO.uses(0).on(PET), FOE.uses(0).on(PET), FOE_2.uses(0).on(PET_2)]);
    assert_eq!(fight.heals_on(PET_2), [100]);
}
