//! Retaliation: what a unit does to whoever hits it.

use crate::driver::*;

fn thorny() -> Unit {
    knows([support("self: thorns 10% for 3")])
}

#[test]
fn status_and_soul_thorns_both_answer_every_hit() {
    let mut fight = Fight::between([thorny().passive("thorns 4%")], [knows([attack("hits 2")])]);
    assert_eq!(fight.round([HERO.uses(0), FOE.uses(0)]).thorns_on(FOE), [10, 4, 10, 4]);
}

#[test]
fn thorns_answer_a_killing_blow_but_not_its_overkill() {
    let mut fight = Fight::between([thorny().hp(50)], [striker()]);
    assert_eq!(fight.round([HERO.uses(0), FOE.uses(0)]).thorns_on(FOE), [5]);
}

#[test]
fn thorns_answer_neither_ticks_nor_thorns() {
    let foe = knows([attack("foe Gored: bleed 5% for 2")]).passive("thorns 50%");
    let mut fight = Fight::between([thorny()], [foe]);
    fight.round([HERO.uses(0), FOE.uses(0)]);
    assert_eq!((fight.thorns_on(FOE), fight.thorns_on(HERO)), (vec![20], vec![]));
}

#[test]
fn thorns_do_not_hit_an_attacker_that_is_already_down() {
    let hedge = dummy().passive("thorns 10%");
    let mut fight = Fight::between([knows([attack("area")]).hp(20)], [hedge.clone(), hedge.clone(), hedge]);
    assert_eq!(fight.round([HERO.uses(0)]).thorns_on(HERO), [20]);
    assert_eq!(fight.hits_on(FOE_3), [200]);
}

#[test]
fn an_attacker_downed_by_thorns_stops_hitting_and_steals_no_life() {
    let mut fight =
        Fight::between([knows([attack("hits 4; lifesteal 50%")]).hp(5)], [dummy().passive("thorns 10%")]);
    assert_eq!(fight.round([HERO.uses(0)]).hits_on(FOE), [50]);
    assert_eq!(fight.hp(HERO), 0);
}

#[test]
fn a_reprisal_debuffs_every_attacker_and_a_single_one_only_the_first() {
    let stung = |keyword: &str| {
        let hero = knows([support(&format!("self: for 3 {keyword} Stung poison 4% for 2"))]).potency(1.2);
        let mut fight = Fight::between([hero], [striker(), striker()]);
        fight.round([HERO.uses(0), FOE.uses(0), FOE_2.uses(0)]);
        (fight.ticks_on(FOE), fight.ticks_on(FOE_2), fight.is_clear(HERO))
    };
    assert_eq!(stung("reprisal"), (vec![480], vec![480], false));
    assert_eq!(stung("reprisal-once"), (vec![480], vec![], true));
}

#[test]
fn a_reprisal_on_the_next_attack_is_not_spent_by_the_attack_that_provoked_it() {
    let hero = knows([support("self: for 3 reprisal-once Cowed next-attack -30% for 3")]);
    let mut fight = Fight::between([hero], [striker()]);
    assert_eq!(fight.round([HERO.uses(0), FOE.uses(0)]).round([FOE.uses(0)]).hits_on(HERO), [140]);
}

#[test]
fn an_area_hit_draws_every_answer() {
    let stance = support("self: thorns 10% counter 50 mend 1% fury 4% for 1 reprisal Stung speed -1 for 2");
    let mut fight =
        Fight::between([dummy(), knows([stance]).passive("thorns 5%")], [knows([attack("area")])]);
    fight.round([PET.uses(0), FOE.uses(0)]);
    assert_eq!((fight.thorns_on(FOE), fight.counters_on(FOE)), (vec![20, 10], vec![95]));
    assert_eq!((fight.heals_on(PET), fight.statuses(FOE)), (vec![100], vec!["Stung".into()]));
    assert_eq!(fight.says(PET, "Empowered"), "+4% Attack for the battle.");
}
