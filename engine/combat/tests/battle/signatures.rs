use combat::battle::{Side, Trigger};

use crate::driver::*;

fn party() -> [Unit; 3] {
    [striker(), striker(), striker()]
}

fn with_frail_actives(boss: Unit) -> [Unit; 3] {
    [boss, striker().hp(200), striker().hp(200)]
}

#[test]
fn a_signature_is_a_buff_that_cannot_be_taken() {
    let thief = knows([attack("bonus 50% if foe buffed; foe strip all; foe steal; foe shorten 9")]);
    let mut fight = Fight::between([thief], [dummy().signature("inherit")]);
    assert_eq!(fight.round([HERO.uses(0)]).hits_on(FOE), [300]);
    assert_eq!(fight.says(FOE, "Doom"), "Learns the moves of each ally that falls.");
    assert!(fight.is_clear(HERO));
}

#[test]
fn reinforce_brings_back_one_active_a_round_at_full_hp() {
    let mut fight = Fight::between(party(), with_frail_actives(dummy().signature("reinforce")));
    fight.round([HERO.uses(0).on(FOE_2), PET.uses(0).on(FOE_3)]);
    assert_eq!([fight.hp(FOE_2), fight.hp(FOE_3)], [200, 0]);
    assert_eq!(fight.idle(1).hp(FOE_3), 200);
}

#[test]
fn reinforce_stops_for_good_once_every_living_foe_hits_the_boss_in_one_round() {
    let team = [striker(), striker(), dummy().hp(1)];
    let mut fight = Fight::between(team, with_frail_actives(dummy().signature("reinforce")));
    assert!(!fight.round([HERO.uses(0), PET.uses(0)]).triggered(Trigger::ReinforcementsStopped));
    assert!(
        fight
            .round([HERO.uses(0), PET.uses(0), FOE_2.uses(0).on(PET_2)])
            .triggered(Trigger::ReinforcementsStopped)
    );
    assert_eq!(fight.round([HERO.uses(0).on(FOE_2)]).idle(2).hp(FOE_2), 0);
}

#[test]
fn a_fallen_boss_calls_no_reinforcements() {
    let mut fight = Fight::between(party(), with_frail_actives(dummy().hp(1).signature("reinforce")));
    assert_eq!(fight.round([HERO.uses(0).on(FOE_2), PET.uses(0).on(FOE)]).hp(FOE_2), 0);
}

#[test]
fn threshold_tests_each_hit_and_tick_alone() {
    let hero = knows([attack(""), attack("hits 2; foe Gored: bleed 7% for 1")]);
    let mut fight = Fight::between([hero], [dummy().signature("threshold 2%")]);
    assert_eq!(fight.round([HERO.uses(1)]).hp(FOE), FULL);
    assert!(fight.triggered(Trigger::Ignored));
    assert_eq!(fight.round([HERO.uses(0)]).hp(FOE), FULL - 200);
}

#[test]
fn rebirth_undoes_the_first_death_and_clears_debuffs() {
    let hero = knows([attack(""), support("foe Curse: speed -1 for 9 sticky")]);
    let mut fight = Fight::between([hero], [dummy().hp(200).signature("rebirth 40%")]);
    assert_eq!(fight.round([HERO.uses(1)]).round([HERO.uses(0)]).hp(FOE), 80);
    assert_eq!(fight.statuses(FOE), ["Doom"]);
    assert_eq!(fight.round([HERO.uses(0)]).hp(FOE), 0);
}

#[test]
fn rebirth_fails_once_the_first_active_is_down() {
    let hp_after = |active| {
        let mut fight = Fight::between(party(), with_frail_actives(dummy().hp(200).signature("rebirth 40%")));
        fight.round([HERO.uses(0).on(active), PET.uses(0).on(FOE)]).hp(FOE)
    };
    assert_eq!([hp_after(FOE_2), hp_after(FOE_3)], [0, 80]);
}

#[test]
fn soul_thorns_respect_rebirth_and_undying() {
    let hp_after = |signature| {
        let mut fight =
            Fight::between([dummy().passive("thorns 50%")], [striker().hp(100).signature(signature)]);
        fight.round([FOE.uses(0)]).hp(FOE)
    };
    assert_eq!([hp_after("rebirth 40%"), hp_after("undying"), hp_after("first")], [40, 1, 0]);
}

#[test]
fn neglect_gives_attack_for_each_round_without_damage_or_a_debuff() {
    let hero = knows([attack(""), support("foe Mired: speed -1 for 1")]);
    let mut fight = Fight::between([hero], [striker().signature("neglect 22%")]);
    assert!(!fight.round([HERO.uses(0)]).triggered(Trigger::Neglected));
    assert!(!fight.round([HERO.uses(1)]).triggered(Trigger::Neglected));
    assert_eq!(fight.idle(2).round([FOE.uses(0)]).hits_on(HERO), [238]);
}

#[test]
fn neglect_is_not_capped() {
    let mut fight = Fight::between([dummy()], [striker().signature("neglect 100%")]);
    // Nine times the Attack: 180 × 3 + 15 + 45.
    assert_eq!(fight.idle(8).round([FOE.uses(0)]).hits_on(HERO), [600]);
}

#[test]
fn layers_break_for_good_on_the_fifth_hit_of_one_round() {
    let team = [knows([attack("hits 4")]), knows([attack("hits 2")])];
    let mut fight = Fight::between(team, [dummy().signature("layers 20% 5")]);
    assert_eq!(fight.round([HERO.uses(0)]).round([HERO.uses(0)]).hits_on(FOE), [10; 4]);
    assert_eq!(fight.round([HERO.uses(0), PET.uses(0)]).hits_on(FOE), [10, 10, 10, 10, 100, 100]);
    assert_eq!(fight.round([PET.uses(0)]).hits_on(FOE), [100, 100]);
}

#[test]
fn a_tick_and_an_area_hit_each_count_once_against_layers() {
    let team = [knows([attack("hits 3")]), knows([attack("area; foe Gored: bleed 4% for 1")])];
    let mut fight = Fight::between(team, [dummy().signature("layers 20% 5")]);
    assert_eq!(fight.round([HERO.uses(0), PET.uses(0)]).hits_on(FOE).last(), Some(&40));
    assert_eq!(fight.ticks_on(FOE), [100]);
}

#[test]
fn first_outranks_speed_and_marks_but_not_ultimates() {
    let team = [dummy().ultimate(attack("")), knows([attack("self: first for 2")])];
    let mut fight = Fight::between(team, [striker().speed(1).signature("first")]);
    fight.round([PET.uses(0)]).round([HERO.unleashes(), PET.uses(0), FOE.uses(0)]);
    assert_eq!(fight.actors(), [HERO, FOE, PET]);
}

#[test]
fn adapt_suffers_each_debuff_once() {
    let hero = knows([support("foes Gored: bleed 4% for 1"), support("foes Burnt: burn 4% for 1")]);
    let mut fight = Fight::between([hero], [dummy().signature("adapt")]);
    assert_eq!(fight.round([HERO.uses(0)]).ticks_on(FOE), [100]);
    assert!(fight.round([HERO.uses(0)]).triggered(Trigger::Adapted));
    assert_eq!((fight.ticks_on(FOE), fight.ticks_on(FOE_2)), (vec![], vec![400]));
    assert_eq!(fight.round([HERO.uses(1)]).ticks_on(FOE), [100]);
}

#[test]
fn inherit_learns_a_fallen_actives_moves_once_as_the_round_ends() {
    let active = knows([power(2_000, "").named("Heirloom")]).hp(1);
    let mut fight = Fight::between([striker()], [dummy().signature("inherit"), active]);
    assert!(fight.round([HERO.uses(0).on(FOE_2)]).triggered(Trigger::Inherited { from: FOE_2 }));
    assert_eq!(fight.round([FOE.uses(1)]).hits_on(HERO), [3_020]);
    assert_eq!(fight.battle.moves(FOE).filter(|held| held.known.name == "Heirloom").count(), 1);
}

#[test]
fn the_undying_fall_one_a_round_in_order_after_a_round_ends_with_all_at_1_hp() {
    let sweeper = knows([attack("area")]);
    let mut fight =
        Fight::between([sweeper.clone(), sweeper], with_frail_actives(dummy().hp(500).signature("undying")));
    let mut sweep = || {
        fight.round([HERO.uses(0), PET.uses(0)]);
        [FOE, FOE_2, FOE_3].map(|foe| fight.hp(foe))
    };
    assert_eq!([(); 5].map(|()| sweep()), [[100, 1, 1], [1, 1, 1], [1, 1, 0], [1, 0, 0], [0, 0, 0]]);
    assert_eq!(fight.battle.outcome(), Some(Side::Home));
}

fn against_a_purger() -> Fight {
    let hero = knows([attack("self: speed +1 for 9"), power(1_700, "")]);
    Fight::between([hero], [dummy().signature("purge 4 1% 25%")])
}

#[test]
fn a_purge_strips_and_heals_every_fourth_round() {
    let mut fight = against_a_purger();
    assert!(!fight.round([HERO.uses(0)]).idle(2).is_clear(HERO));
    assert!(fight.idle(1).is_clear(HERO));
    assert_eq!(fight.heals_on(FOE), [100]);
    assert!(fight.idle(4).triggered(Trigger::Purged));
}

#[test]
fn a_quarter_of_its_hp_in_one_round_cancels_only_the_next_purge() {
    let mut fight = against_a_purger();
    assert!(fight.round([HERO.uses(1)]).triggered(Trigger::PurgeCancelled));
    assert!(!fight.idle(3).triggered(Trigger::Purged));
    assert!(fight.idle(4).triggered(Trigger::Purged));
}
