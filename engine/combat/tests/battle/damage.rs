use combat::battle::{Action, Harm, Physics};

use crate::driver::*;
use crate::shipped::CODEX;

fn hits_of(used: Draft) -> Vec<u32> {
    Fight::between([knows([used])], [dummy()]).round([HERO.uses(0)]).hits_on(FOE)
}

#[test]
fn damage_follows_the_formula_with_the_shipped_figures() {
    // (2 × 35/5 + 2) × 95 × √(900/400) / (130/7.5) + 15 + 900/50 = 164.54
    let mut fight = Fight::between([knows([power(95, "")])], [dummy()]).with(|lineup| {
        lineup.physics = Physics { roll_spread: 0.0, ..CODEX.physics };
        lineup.teams[0][0].level = cell("35");
        lineup.teams[0][0].attack = 900;
        lineup.teams[1][0].defense = 400;
    });
    assert_eq!(fight.round([HERO.uses(0)]).hp(FOE), FULL - 165);
}

#[test]
fn defense_counts_as_at_least_75() {
    let against = |defense| {
        let mut fight =
            Fight::between([striker()], [dummy()]).with(|lineup| lineup.teams[1][0].defense = defense);
        fight.round([HERO.uses(0)]).hits_on(FOE)[0]
    };
    assert_eq!(against(0), against(75));
    assert!(against(76) < against(75));
}

#[test]
fn each_hit_rolls_by_itself_within_a_tenth_either_way() {
    let fight = Fight::between([knows([attack("hits 2")])], [dummy()])
        .with(|lineup| lineup.physics.roll_spread = 0.1);
    let rounds: Vec<_> = (0..200).map(|seed| fight.seeded(seed).round([HERO.uses(0)]).hits_on(FOE)).collect();
    assert_eq!((rounds.iter().flatten().min(), rounds.iter().flatten().max()), (Some(&90), Some(&110)));
    assert!(rounds.iter().any(|hits| hits[0] != hits[1]));
}

#[test]
fn a_multi_hit_splits_the_power_and_the_flat_terms() {
    assert_eq!(hits_of(attack("hits 4")), [50; 4]);
}

#[test]
fn a_multi_hit_stops_when_its_target_falls() {
    let mut fight = Fight::between([knows([attack("hits 4")])], [dummy().hp(100)]);
    assert_eq!(fight.round([HERO.uses(0)]).hits_on(FOE), [50, 50]);
    assert_eq!(fight.hp(FOE_2), FULL);
}

#[test]
fn an_area_move_gives_every_foe_its_full_power_and_its_debuff() {
    let mut fight = Fight::between([knows([attack("area; foe Mired: speed -1 for 2")])], [dummy()]);
    fight.round([HERO.uses(0)]);
    for foe in [FOE, FOE_2, FOE_3] {
        assert_eq!((fight.hits_on(foe), fight.statuses(foe)), (vec![200], vec!["Mired".into()]));
    }
}

#[test]
fn pierce_ignores_a_share_of_defense() {
    assert_eq!(hits_of(attack("pierce 36%")), [245]);
}

#[test]
fn a_hit_deals_at_least_1() {
    let mut fight = Fight::between([knows([support("self: shield 100% for 2")])], [striker()]);
    assert_eq!(fight.round([HERO.uses(0), FOE.uses(0)]).hits_on(HERO), [1]);
}

#[test]
fn lifesteal_heals_a_share_of_the_hp_really_taken() {
    let mut fight = Fight::between([knows([attack("lifesteal 50%")])], [dummy().hp(300), striker()]);
    fight.round([FOE_2.uses(0)]);
    assert_eq!(fight.round([HERO.uses(0)]).heals_on(HERO), [100]);
    assert_eq!(fight.round([HERO.uses(0)]).heals_on(HERO), [50]);
}

#[test]
fn recoil_costs_a_share_of_max_hp_but_never_the_last_point() {
    let mut fight = Fight::between([knows([attack("recoil 60%")])], [dummy()]);
    assert_eq!(fight.round([HERO.uses(0)]).damage(HERO, |harm| harm == Harm::Recoil), [6_000]);
    assert_eq!(fight.round([HERO.uses(0)]).round([HERO.uses(0)]).hp(HERO), 1);
}

#[test]
fn a_heal_stops_at_max_hp_and_a_healing_cut_reduces_it() {
    let wounds = knows([power(2_000, "foe Festering: healing -50% for 2")]);
    let mut fight = Fight::between([knows([support("ally heal 20%")])], [wounds]);
    fight.round([FOE.uses(0).on(PET)]);
    assert_eq!(fight.round([HERO.uses(0).on(PET)]).heals_on(PET), [1_000]);
    assert_eq!(fight.round([HERO.uses(0).on(PET)]).heals_on(PET), [2_000]);
    assert_eq!(fight.round([HERO.uses(0).on(PET)]).heals_on(PET), [20]);
}

#[test]
fn a_team_heal_does_not_raise_the_downed() {
    let mut fight = Fight::between([knows([support("team heal 50%")]), dummy().hp(1)], [striker()]);
    assert_eq!(fight.round([FOE.uses(0).on(PET)]).round([HERO.uses(0)]).hp(PET), 0);
}

#[test]
fn potency_scales_statuses_and_heals_but_not_damage_bonuses_or_speed() {
    let moves = [attack("bonus 50% if round 2; foe Gored: defense -20% speed -1 for 3; self heal 1%")];
    let mut fight = Fight::between([knows(moves).potency(physics().potency(cell("10")))], [striker()]);
    fight.round([FOE.uses(0)]).round([HERO.uses(0)]);
    assert_eq!(fight.hits_on(FOE), [300]);
    assert_eq!(fight.says(FOE, "Gored"), "−24% Defense and −1 Speed.");
    assert_eq!(fight.heals_on(HERO), [120]);
}

#[test]
fn the_expected_damage_is_what_the_attack_then_deals_at_the_mean_roll() {
    let flurry = attack("hits 3; pierce 10%; bonus 10% per hit max 30%; bonus 20% if self first")
        .anti("Fey: damage +30%");
    let hero =
        knows([flurry, support("self: attack +20% next-attack +30% for 3; foe Open: exposed 30% for 3")]);
    let foe = knows([support("self: shield 40% charges 2 for 3")]).typed("Fey").passive("taken -5%");
    let mut fight = Fight::between([hero.passive("multi-hit +8%")], [foe]);
    fight.round([HERO.uses(1), FOE.uses(0)]);
    let expected = fight.battle.expected_damage(HERO, Action::Move(0), FOE);
    assert_eq!(fight.battle.expected_damage(HERO, Action::Move(1), FOE), 0);
    assert_eq!(fight.round([HERO.uses(0)]).hp(FOE), FULL - expected);
}

#[test]
fn a_fighter_may_open_below_full_hp_and_heals_up_to_its_maximum() {
    let opening_with = |hp| {
        let healer = knows([support("ally heal 50%")]);
        Fight::between([healer], [dummy()]).with(|lineup| lineup.teams[0][0].opening_hp = Some(hp))
    };
    assert_eq!(opening_with(1_000).round([HERO.uses(0)]).hp(HERO), 1_000 + FULL / 2);
    assert_eq!(opening_with(0).round([HERO.uses(0)]).hp(HERO), 1 + FULL / 2);
    assert_eq!(opening_with(2 * FULL).round([HERO.uses(0)]).hp(HERO), FULL);
}
