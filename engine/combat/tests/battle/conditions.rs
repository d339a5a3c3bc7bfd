use crate::driver::*;

/// The hero's first move tests `clause`; its others, and the foe's, set the scene.
fn scene(clause: &str) -> Fight {
    let hero = knows([
        attack(clause),
        support("self: defense +10% for 3"),
        support("foe Gored: attack -1% speed -1 bleed 0.1% for 3"),
    ]);
    let pet = knows([support("foe Torn: burn 0.1% for 3"), support("team: defense +5% for 3")]).typed("Fey");
    let foe = knows([attack(""), support("self: thorns 1% for 3"), power(5_000, "")]).typed("Ooze");
    Fight::between([hero.typed("Beast"), pet], [foe])
}

fn damage_after<const N: usize>(clause: &str, setup: [Command; N]) -> u32 {
    scene(clause).round(setup).round([HERO.uses(0)]).hits_on(FOE).iter().sum()
}

#[track_caller]
fn assert_turns<const N: usize>(condition: &str, setup: [Command; N], before: bool) {
    let holds = |damage| damage == 300;
    let clause = format!("bonus 50% if {condition}");
    assert_eq!(holds(damage_after(&clause, [])), before, "{condition}, at first");
    assert_eq!(holds(damage_after(&clause, setup)), !before, "{condition}, after the setup");
}

#[test]
fn conditions_on_the_foes_statuses_follow_them() {
    for condition in ["foe has Gored", "foe slowed", "foe weakened", "foe dot", "foe debuffed"] {
        assert_turns(condition, [HERO.uses(2)], false);
    }
    assert_turns("foe debuffed 2", [HERO.uses(2), PET.uses(0)], false);
    assert_turns("foe buffed", [FOE.uses(1)], false);
    assert_turns("foe unbuffed", [FOE.uses(1)], true);
    for condition in ["foe has Gored", "foe slowed", "foe weakened", "foe debuffed 2", "foe buffed"] {
        assert_eq!(damage_after(&format!("bonus 50% if {condition}"), [PET.uses(0)]), 200, "{condition}");
    }
}

#[test]
fn conditions_on_the_user_follow_what_has_happened_to_it() {
    assert_turns("self guarded", [HERO.uses(1)], false);
    assert_turns("self idle", [HERO.uses(0)], true);
    assert_turns("ally hurt", [FOE.uses(0).on(PET)], false);
    assert_turns("self below 25%", [FOE.uses(2)], false);
    assert_turns("foe below 99%", [HERO.uses(0)], false);
    for condition in ["self unhit", "self untouched", "self full", "self above 98%"] {
        assert_turns(condition, [FOE.uses(0)], true);
    }
}

#[test]
fn unhit_looks_back_one_round_and_untouched_the_whole_battle() {
    let later = |clause| scene(clause).round([FOE.uses(0)]).idle(1).round([HERO.uses(0)]).hits_on(FOE);
    assert_eq!(later("bonus 50% if self unhit"), [300]);
    assert_eq!(later("bonus 50% if self untouched"), [200]);
}

#[test]
fn conditions_on_types_and_rounds_hold_only_for_the_right_ones() {
    for (holds, fails) in [
        ("self is Beast/Avian", "self is Fey"),
        ("foe is Ooze", "foe is Beast"),
        ("ally is Fey", "ally is Beast"),
        ("round 2", "round 1"),
    ] {
        let damage = |condition| damage_after(&format!("bonus 50% if {condition}"), []);
        assert_eq!((damage(holds), damage(fails)), (300, 200), "{holds}");
    }
}

#[test]
fn a_clause_for_duels_works_in_no_other_battle() {
    let wild = scene("bonus 50% if duel");
    let duel = wild.clone().with(|lineup| lineup.physics = lineup.physics.for_duel());
    assert_eq!([wild, duel].map(|mut fight| fight.round([HERO.uses(0)]).hits_on(FOE)), [[200], [300]]);
}

#[test]
fn first_follows_the_order_of_turns_and_faster_follows_speed() {
    let damage = |condition: &str| {
        let hero = knows([attack(&format!("bonus 50% if {condition}"))]);
        let mut fight = Fight::between([hero], [dummy().ultimate(support("self cleanse 1"))]);
        [
            fight.round([HERO.uses(0)]).hits_on(FOE)[0],
            fight.round([HERO.uses(0), FOE.unleashes()]).hits_on(FOE)[0],
        ]
    };
    assert_eq!(damage("self first"), [300, 200]);
    assert_eq!(damage("foe first"), [200, 300]);
    assert_eq!(damage("self faster"), [300, 300]);
    let mut slow = Fight::between([knows([attack("bonus 50% if self faster")]).speed(5)], [dummy().speed(5)]);
    assert_eq!(slow.round([HERO.uses(0)]).hits_on(FOE), [200]);
}

#[test]
fn a_counting_bonus_grows_to_its_cap() {
    assert_eq!(damage_after("bonus 15% per foe-debuff max 45%", [HERO.uses(2), PET.uses(0)]), 260);
    assert_eq!(damage_after("bonus 15% per foe-dot max 20%", [HERO.uses(2), PET.uses(0)]), 240);
    assert_eq!(damage_after("bonus 15% per self-guard max 45%", [HERO.uses(1), PET.uses(1)]), 260);
    assert_eq!(damage_after("bonus 15% per ally Beast/Fey max 45%", []), 260);
    assert_eq!(
        scene("hits 4; bonus 20% per hit max 50%").round([HERO.uses(0)]).hits_on(FOE),
        [50, 60, 70, 75]
    );
}

#[test]
fn consume_serves_every_hit_and_then_removes_the_status() {
    let mut fight = scene("hits 2; bonus 50% if foe has Gored consume; bonus 10% if self guarded consume");
    fight.round([HERO.uses(1)]).round([HERO.uses(2)]).round([HERO.uses(0)]);
    assert_eq!(fight.hits_on(FOE), [165, 165]);
    assert!(fight.is_clear(FOE) && fight.is_clear(HERO));
}

#[test]
fn a_clauses_condition_is_read_before_the_move_does_anything() {
    let mut fight = scene("foe Gored: bleed 1% for 3; foe Lamed: speed -1 for 3 if foe has Gored");
    assert_eq!(fight.round([HERO.uses(0)]).statuses(FOE), ["Gored"]);
    assert_eq!(fight.round([HERO.uses(0)]).statuses(FOE), ["Gored", "Lamed"]);
}
