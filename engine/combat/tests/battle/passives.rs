use combat::battle::Harm;

use crate::driver::*;

/// A hero with the passive uses the move, after the foe has buffed itself and wounded it.
fn using(passive: &str, used: Draft) -> Fight {
    let foe = knows([power(4_000, "self: speed +1 for 4").named("Haste")]);
    let mut fight = Fight::between([knows([used]).passive(passive)], [foe]);
    fight.round([FOE.uses(0)]).round([HERO.uses(0)]);
    fight
}

fn suffering(passive: &str, used: Draft) -> Fight {
    let mut fight = Fight::between([dummy().passive(passive)], [knows([used])]);
    fight.round([FOE.uses(0)]);
    fight
}

#[test]
fn attack_and_damage_passives_raise_hits() {
    assert_eq!(using("attack +44%", attack("")).hits_on(FOE), [238]);
    assert_eq!(using("damage +5% if foe buffed", attack("")).hits_on(FOE), [210]);
    assert_eq!(using("damage +5% if foe unbuffed", attack("")).hits_on(FOE), [200]);
}

#[test]
fn multi_hit_and_heavy_passives_serve_only_such_moves() {
    assert_eq!(using("multi-hit +8%", attack("hits 2")).hits_on(FOE), [108, 108]);
    assert_eq!(using("multi-hit +8%", attack("")).hits_on(FOE), [200]);
    assert_eq!(using("heavy +8%", attack("").cooldown(3)).hits_on(FOE), [216]);
    assert_eq!(using("heavy +8%", attack("").cooldown(2)).hits_on(FOE), [200]);
}

#[test]
fn damage_passives_add_up_before_they_multiply() {
    let hero = knows([attack("hits 2")]).passive("damage +50%").passive("multi-hit +50%");
    assert_eq!(Fight::between([hero], [dummy()]).round([HERO.uses(0)]).hits_on(FOE), [200, 200]);
}

#[test]
fn a_defensive_passives_foe_is_the_attacker() {
    assert_eq!(suffering("defense +44%", attack("")).hits_on(HERO), [170]);
    assert_eq!(suffering("taken -10% if foe multi-hit", attack("hits 2")).hits_on(HERO), [90, 90]);
    assert_eq!(suffering("taken -10% if foe multi-hit", attack("")).hits_on(HERO), [200]);
    assert_eq!(suffering("taken -10% if self first", attack("")).hits_on(HERO), [180]);
    assert_eq!(suffering("taken -10% if foe first", attack("")).hits_on(HERO), [200]);
}

#[test]
fn an_untouched_passive_softens_only_the_very_first_hit() {
    assert_eq!(suffering("taken -10% if self untouched", attack("hits 2")).hits_on(HERO), [90, 100]);
}

#[test]
fn dot_passives_serve_their_kind() {
    let dots = support(
        "foe A: bleed 1% for 2; foe B: burn 1% for 2; foe C: poison 1% for 2; foe D: wither 1% for 2",
    );
    let ticks = |passive| using(passive, dots.clone()).ticks_on(FOE);
    assert_eq!(ticks("dot +8%"), [108; 4]);
    assert_eq!(ticks("bleed +8%"), [108, 100, 100, 100]);
    assert_eq!(ticks("burn +8%"), [100, 108, 100, 100]);
    assert_eq!(ticks("poison +8%"), [100, 100, 108, 100]);
    assert_eq!(suffering("dot-taken -10%", dots.clone()).ticks_on(HERO), [90; 4]);
}

#[test]
fn debuff_passives_strengthen_their_stat() {
    let says =
        |passive| using(passive, support("foe Sapped: attack -20% defense -20% for 3")).says(FOE, "Sapped");
    assert_eq!(says("debuffs +10%"), "−22% Attack and −22% Defense.");
    assert_eq!(says("attack-debuffs +10%"), "−22% Attack and −20% Defense.");
    assert_eq!(says("defense-debuffs +10%"), "−20% Attack and −22% Defense.");
}

#[test]
fn longer_passives_add_a_round_to_their_kind() {
    let effect = "foe Sapped: attack -5% for 2; foe Gored: bleed 1% for 2; foe Mired: speed -1 for 2; self: speed +1 for 2";
    let left = |passive| {
        let fight = using(passive, support(effect));
        [(FOE, "Sapped"), (FOE, "Gored"), (FOE, "Mired"), (HERO, "Buff")]
            .map(|(seat, name)| fight.rounds_left(seat, name))
    };
    assert_eq!(left("longer-debuffs"), [2, 2, 2, 1]);
    assert_eq!(left("longer-dots"), [1, 2, 1, 1]);
    assert_eq!(left("longer-speed"), [1, 1, 2, 2]);
    assert_eq!(left("longer-buffs"), [1, 1, 1, 2]);
}

#[test]
fn recovery_turns_a_fraction_of_a_round_into_a_chance_of_one() {
    let fight =
        Fight::between([dummy().passive("recovery 25%")], [knows([support("foe Mired: speed -1 for 5")])]);
    let left: Vec<_> =
        (0..400).map(|seed| fight.seeded(seed).round([FOE.uses(0)]).rounds_left(HERO, "Mired")).collect();
    assert!(left.iter().all(|rounds| (2..=3).contains(rounds)));
    assert!((70..130).contains(&left.iter().filter(|&&rounds| rounds == 2).count()));
}

#[test]
fn healing_passives_serve_their_kind_of_heal() {
    let heals = |passive| using(passive, attack("lifesteal 50%; self heal 10%")).heals_on(HERO);
    assert_eq!(heals("healing-given +10%"), [100, 1_100]);
    assert_eq!(heals("lifesteal +10%"), [110, 1_000]);
    assert_eq!(heals("healing-received +10%"), [110, 1_100]);
}

#[test]
fn a_team_cut_to_foe_healing_counts_once() {
    let bane = knows([power(4_000, "")]).passive("foe-healing -5%");
    let mut fight = Fight::between([bane.clone(), bane.clone(), bane], [knows([support("self heal 10%")])]);
    assert_eq!(fight.round([HERO.uses(0), FOE.uses(0)]).heals_on(FOE), [950]);
}

#[test]
fn strip_passives_pay_only_for_a_buff_really_removed() {
    let mut fight = using("strip-damage 5%", support("foe strip all"));
    assert_eq!(fight.damage(FOE, |harm| harm == Harm::Strip), [500]);
    assert_eq!(fight.round([HERO.uses(0)]).hp(FOE), FULL - 500);

    let mut fight = using("strip-attack 44%", attack("foe strip 1"));
    assert_eq!(fight.idle(5).round([HERO.uses(0)]).round([HERO.uses(0)]).hits_on(FOE), [238]);
}

#[test]
fn erode_takes_one_round_off_buffs_for_each_move_that_debuffs() {
    let left = |effect| using("erode", attack(effect)).rounds_left(FOE, "Haste");
    assert_eq!(left(""), 2);
    assert_eq!(left("hits 3; foe Flayed: defense -5% for 3 stacks 3 each-hit"), 1);
}
