use crate::driver::*;

/// The hero uses `effect`; in that same round the pet attacks the foe and the foe attacks the hero.
fn dealt_and_taken(effect: &str) -> (u32, u32) {
    let mut fight = Fight::between([knows([support(effect)]), striker()], [striker()]);
    fight.round([HERO.uses(0), PET.uses(0), FOE.uses(0)]);
    (fight.hits_on(FOE)[0], fight.hits_on(HERO)[0])
}

#[test]
fn attack_and_defense_work_through_the_root_and_damage_taken_directly() {
    assert_eq!(dealt_and_taken("team: attack +44% defense +44% for 1"), (238, 170));
    assert_eq!(dealt_and_taken("foe Sapped: attack -36% defense -36% for 1"), (245, 162));
    assert_eq!(dealt_and_taken("foe Marked: taken +20% for 1; self: taken -30% for 1"), (240, 140));
}

#[test]
fn the_sum_of_statuses_is_kept_between_30_and_250_percent() {
    assert_eq!(
        dealt_and_taken("foe A: taken +100% for 1; foe B: taken +100% for 1; self: taken -95% for 1"),
        (500, 60)
    );
}

#[test]
fn a_duration_counts_the_round_it_lands_in_so_a_dot_ticks_that_often() {
    let mut fight = Fight::between([knows([support("foe Gored: bleed 5% for 3")])], [dummy()]);
    assert_eq!(fight.round([HERO.uses(0)]).ticks_on(FOE), [500]);
    assert_eq!(fight.idle(5).hp(FOE), FULL - 1_500);
    assert!(fight.is_clear(FOE));
}

#[test]
fn a_tick_ignores_defense_and_shields_but_is_quartered_on_a_boss() {
    let wall = knows([support("self: defense +90% taken -50% shield 50% for 3")]);
    let mut fight = Fight::between([knows([support("foes Rot: wither 4% for 3")])], [dummy().boss(), wall]);
    fight.round([HERO.uses(0), FOE_2.uses(0)]);
    assert_eq!((fight.ticks_on(FOE), fight.ticks_on(FOE_2)), (vec![100], vec![400]));
}

#[test]
fn a_drain_feeds_its_caster() {
    let mut fight = Fight::between([knows([support("foe Leeched: poison 1% drain for 2")])], [striker()]);
    assert_eq!(fight.round([HERO.uses(0), FOE.uses(0)]).heals_on(HERO), [100]);
}

#[test]
fn buffs_of_two_moves_add_up_and_one_move_never_stacks_with_itself() {
    let guard = support("team: taken -20% for 3");
    let hit_after = |second: Draft| {
        let mut fight = Fight::between([knows([guard.clone()]), knows([second])], [striker()]);
        fight.round([HERO.uses(0), PET.uses(0), FOE.uses(0)]).hits_on(HERO)
    };
    assert_eq!(hit_after(guard.clone().named("Another")), [120]);
    assert_eq!(hit_after(guard.clone()), [160]);
}

#[test]
fn reapplying_a_name_sets_the_new_duration_and_keeps_the_stronger_figure() {
    let hero = knows([support("foe Gored: bleed 6% for 5"), support("foe Gored: bleed 2% for 2")]);
    let mut fight = Fight::between([hero], [dummy()]);
    assert_eq!(fight.round([HERO.uses(0)]).round([HERO.uses(1)]).ticks_on(FOE), [600]);
    assert_eq!(fight.rounds_left(FOE, "Gored"), 1);
}

#[test]
fn a_stack_counts_once_and_stops_at_its_cap() {
    let mut fight = Fight::between([knows([attack("foe Flayed: taken +10% for 3 stacks 3")])], [dummy()]);
    assert_eq!([(); 5].map(|()| fight.round([HERO.uses(0)]).hits_on(FOE)[0]), [200, 220, 240, 260, 260]);
    assert_eq!(fight.chip(FOE, "Flayed").stacks, 3);
}

#[test]
fn an_each_hit_status_serves_the_later_hits_of_the_same_attack() {
    let flurry = attack("hits 4; foe Flayed: taken +10% for 3 stacks 2 each-hit");
    assert_eq!(
        Fight::between([knows([flurry])], [dummy()]).round([HERO.uses(0)]).hits_on(FOE),
        [50, 55, 60, 60]
    );
}

#[test]
fn a_next_round_status_neither_works_nor_counts_until_then() {
    let mut fight = Fight::between([knows([support("foe Fuse: burn 1% for 2 next-round")])], [dummy()]);
    assert_eq!(fight.round([HERO.uses(0)]).hp(FOE), FULL);
    assert_eq!(fight.idle(3).hp(FOE), FULL - 200);
}

#[test]
fn recasting_a_next_round_status_does_not_interrupt_it() {
    let mut fight = Fight::between([knows([support("foe Fuse: burn 1% for 1 next-round")])], [dummy()]);
    assert_eq!(fight.round([HERO.uses(0)]).round([HERO.uses(0)]).idle(3).hp(FOE), FULL - 200);
}

#[test]
fn a_shield_loses_a_charge_to_each_hit_and_leaves_the_rest_of_its_status() {
    let hero = knows([support("self: shield 50% charges 2 speed +1 for 3")]);
    let mut fight = Fight::between([hero], [knows([attack("hits 4")])]);
    assert_eq!(fight.round([HERO.uses(0), FOE.uses(0)]).hits_on(HERO), [25, 25, 50, 50]);
    assert_eq!(fight.says(HERO, "Buff"), "+1 Speed.");
}

#[test]
fn exposed_serves_one_hit_and_prey_only_its_caster() {
    let hero = knows([support("foe Open: exposed 30% for 3"), attack("hits 2; foe Quarry: prey 20% for 3")]);
    let mut fight = Fight::between([hero, striker()], [dummy()]);
    assert_eq!(fight.round([HERO.uses(0)]).round([HERO.uses(1)]).hits_on(FOE), [130, 100]);
    assert_eq!(fight.round([HERO.uses(1), PET.uses(0)]).hits_on(FOE), [120, 120, 200]);
}

#[test]
fn next_attack_serves_one_whole_attack() {
    let mut fight =
        Fight::between([knows([support("self: next-attack +30% for 5"), attack("hits 2")])], [dummy()]);
    assert_eq!(fight.round([HERO.uses(0)]).idle(1).round([HERO.uses(1)]).hits_on(FOE), [130, 130]);
    assert_eq!(fight.round([HERO.uses(1)]).hits_on(FOE), [100, 100]);
}

#[test]
fn a_self_slow_counts_as_a_debuff() {
    let mut fight = Fight::between([knows([attack("self: speed -1 for 3").named("Lunge")])], [dummy()]);
    assert!(fight.round([HERO.uses(0)]).chip(HERO, "Lunge").hostile);
}

#[test]
fn a_unit_full_of_statuses_gives_up_the_one_nearest_its_end() {
    let four = |prefix: char| {
        let clauses = ['a', 'b', 'c', 'd'].map(|letter| format!("foe {prefix}{letter}: speed -1 for 9"));
        support(&clauses.join(";"))
    };
    let hero = knows([four('A'), four('B'), four('C')]);
    let mut fight =
        Fight::between([hero, knows([four('D'), support("foe Last: speed -1 for 9")])], [dummy()]);
    fight.round([HERO.uses(0)]).round([HERO.uses(1)]).round([HERO.uses(2), PET.uses(0)]).round([PET.uses(1)]);
    let statuses = fight.statuses(FOE);
    assert_eq!((statuses.len(), statuses.last().unwrap().as_str()), (16, "Last"));
    assert_eq!(statuses.iter().filter(|name| name.starts_with('A')).count(), 3);
}
