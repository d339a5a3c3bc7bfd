//! The eighteen ultimates, as the codex ships them.

use combat::battle::{Event, IllegalOrder, OrderFault, Reaim, Skip, UltimateState};

use crate::driver::*;
use crate::shipped::ultimate;

const STAGES: [usize; 3] = [1, 2, 3];

fn hero(class: &str, stage: usize) -> Unit {
    striker().ultimate(ultimate(class, stage))
}

/// What a plain attack of that Power deals between the driver's units.
fn damage_of(power: u32) -> u32 {
    (power * 3).div_ceil(2) + 20
}

fn fault(result: Result<(), IllegalOrder>) -> Option<OrderFault> {
    match result {
        Err(IllegalOrder::Unit { fault, .. }) => Some(fault),
        _ => None,
    }
}

#[test]
fn an_ultimate_is_usable_once_a_battle() {
    let mut fight = Fight::between([hero("archer", 1)], [dummy()]);
    assert_eq!(fight.battle.ultimate_state(PET), UltimateState::Absent);
    assert_eq!(fight.round([HERO.unleashes()]).idle(9).battle.ultimate_state(HERO), UltimateState::Spent);
    assert_eq!(fault(fight.try_round(&[HERO.unleashes()])), Some(OrderFault::UltimateSpent));
}

#[test]
fn an_ultimate_denied_by_bind_is_not_spent() {
    let mut fight = Fight::between([hero("archer", 1)], [knows([support("foe Held: bind for 2")])]);
    assert_eq!(fight.round([FOE.uses(0)]).round([HERO.unleashes()]).hp(FOE), FULL);
    assert_eq!(fight.battle.ultimate_state(HERO), UltimateState::Ready);
}

#[test]
fn no_passive_lengthens_an_ultimates_stance() {
    let mut fight = Fight::between([hero("warrior", 1).passive("longer-buffs")], [dummy()]);
    assert!(fight.round([HERO.unleashes()]).is_clear(HERO));
}

#[test]
fn a_move_that_consumes_a_guard_leaves_the_knights() {
    let knight = knows([attack("bonus 10% if self guarded consume")]).ultimate(ultimate("warrior", 2));
    let mut fight = Fight::between([knight], [dummy()]);
    assert!(!fight.round([HERO.unleashes()]).round([HERO.uses(0)]).is_clear(HERO));
}

#[test]
fn the_mage_strikes_every_foe_and_the_archer_one() {
    for (stage, (mage, archer)) in STAGES.into_iter().zip([(75, 180), (100, 240), (125, 300)]) {
        let hits = |class| {
            let mut fight = Fight::between([hero(class, stage)], [dummy()]);
            fight.round([HERO.unleashes().on(FOE_2)]);
            [FOE, FOE_2, FOE_3].map(|foe| FULL - fight.hp(foe))
        };
        assert_eq!(hits("mage"), [damage_of(mage); 3]);
        assert_eq!(hits("archer"), [0, damage_of(archer), 0]);
    }
}

#[test]
fn a_nuke_meets_the_same_defences_as_any_attack() {
    let mut fight =
        Fight::between([hero("archer", 3)], [knows([support("self: shield 50% thorns 20% for 2")])]);
    fight.round([FOE.uses(0)]).round([HERO.unleashes()]);
    assert_eq!((fight.hits_on(FOE), fight.thorns_on(HERO)), (vec![235], vec![47]));
}

#[test]
fn a_taunt_draws_attacks_and_debuffs_for_one_round_and_leaves_a_hybrids_self_buff() {
    for stage in STAGES {
        let hybrid = knows([support("foe Mired: speed -1 for 3; self: speed +1 for 3")]);
        let mut fight = Fight::between([hero("warrior", stage).speed(1)], [striker(), hybrid]);
        fight.round([HERO.unleashes(), FOE.uses(0).on(PET), FOE_2.uses(0).on(PET)]);
        assert_eq!((fight.hits_on(HERO).len(), fight.rounds_left(HERO, "Mired")), (1, 2));
        assert!(fight.hp(PET) == FULL && fight.is_clear(PET) && !fight.is_clear(FOE_2));
        assert_eq!(fight.round([FOE.uses(0).on(PET)]).hits_on(PET), [200]);
    }
}

#[test]
fn an_area_move_bypasses_a_taunt_with_its_debuff() {
    let mut fight =
        Fight::between([hero("warrior", 1)], [knows([attack("area; foe Mired: speed -1 for 2")])]);
    fight.round([HERO.unleashes(), FOE.uses(0)]);
    assert_eq!((fight.hits_on(PET), fight.statuses(PET)), (vec![200], vec!["Mired".into()]));
}

#[test]
fn the_knights_defense_outlasts_the_taunt_and_cannot_be_stripped() {
    let later_hit = |stage| {
        let mut fight = Fight::between([hero("warrior", stage)], [knows([attack("foe strip all")])]);
        fight.round([HERO.unleashes(), FOE.uses(0)]).idle(20).round([FOE.uses(0)]).hits_on(HERO)[0]
    };
    assert_eq!(STAGES.map(later_hit), [200, 192, 192]);
}

#[test]
fn the_paladin_heals_for_each_hit_but_not_for_debuffs_or_ticks() {
    let foes = [knows([power(2_000, "hits 2")]), knows([support("foe Gored: bleed 5% for 2")])];
    let heals = |stage| {
        let mut fight = Fight::between([hero("warrior", stage)], foes.clone());
        fight.round([HERO.unleashes(), FOE.uses(0), FOE_2.uses(0)]).heals_on(HERO)
    };
    assert_eq!(STAGES.map(heals), [vec![], vec![], vec![500, 500]]);
}

#[test]
fn the_paladin_is_not_healed_by_the_hit_that_downs_him_and_his_taunt_falls_with_him() {
    let mut fight = Fight::between([hero("warrior", 3).hp(100)], [striker(), striker()]);
    fight.round([HERO.unleashes(), FOE.uses(0).on(PET_2), FOE_2.uses(0).on(PET_2)]);
    assert_eq!((fight.hp(HERO), fight.hits_on(PET_2)), (0, vec![200]));
}

#[test]
fn retaliation_counters_each_hit_of_that_round_and_its_attack_lasts() {
    for (stage, (power, fury)) in STAGES.into_iter().zip([(50, 4), (65, 5), (80, 6)]) {
        let mut fight =
            Fight::between([hero("brute", stage)], [knows([attack("hits 2; foe Gored: bleed 1% for 1")])]);
        let counters = fight.round([HERO.unleashes(), FOE.uses(0)]).counters_on(FOE);
        assert_eq!((counters.len(), counters[0]), (2, damage_of(power)));
        assert!(counters[1] > counters[0]);
        assert!(fight.round([HERO.uses(0), FOE.uses(0)]).counters_on(FOE).is_empty());
        assert_eq!(fight.says(HERO, "Empowered"), format!("+{}% Attack for the battle.", 2 * fury));
        assert!(fight.hits_on(FOE)[0] > 200);
    }
}

#[test]
fn retaliations_attack_stops_at_its_cap() {
    for (stage, cap) in STAGES.into_iter().zip([40, 50, 60]) {
        let mut fight = Fight::between([hero("brute", stage)], [(); 3].map(|()| knows([attack("hits 5")])));
        fight.round([HERO.unleashes(), FOE.uses(0), FOE_2.uses(0), FOE_3.uses(0)]);
        assert_eq!(fight.says(HERO, "Empowered"), format!("+{cap}% Attack for the battle."));
    }
}

#[test]
fn a_counter_draws_no_counter_and_no_thorns() {
    let rival = knows([support("self: counter 50 thorns 50% for 2"), attack("")]);
    let mut fight = Fight::between([hero("brute", 1)], [rival]);
    fight.round([FOE.uses(0)]).round([HERO.unleashes(), FOE.uses(1)]);
    assert_eq!((fight.counters_on(FOE), fight.hp(HERO)), (vec![95], FULL - 200));
}

#[test]
fn the_assassin_strikes_and_then_vanishes_for_as_many_rounds_as_her_stage() {
    for (stage, power) in STAGES.into_iter().zip([120, 180, 240]) {
        let mut fight = Fight::between([hero("assassin", stage)], [striker()]);
        assert_eq!(fight.round([HERO.unleashes(), FOE.uses(0).on(HERO)]).hits_on(FOE), [damage_of(power)]);
        for _ in 1..stage {
            assert_eq!(fight.round([HERO.uses(0), FOE.uses(0)]).hits_on(FOE), [200]);
        }
        assert_eq!(fight.hp(HERO), FULL);
        assert_eq!(fight.round([FOE.uses(0).on(HERO)]).hits_on(HERO), [200]);
    }
}

#[test]
fn a_move_pending_against_her_goes_to_a_random_visible_ally() {
    let fight = Fight::between([hero("assassin", 1)], [knows([support("foe Mired: speed -1 for 2")])]);
    let mut mired = [0; 3];
    for seed in 0..100 {
        let mut fight = fight.seeded(seed);
        fight.round([HERO.unleashes(), FOE.uses(0).on(HERO)]);
        mired[[HERO, PET, PET_2].iter().position(|&ally| !fight.is_clear(ally)).expect("it lands")] += 1;
    }
    assert!(mired[0] == 0 && mired[1] > 30 && mired[2] > 30, "{mired:?}");
}

#[test]
fn with_nobody_else_to_see_the_action_is_lost_but_area_moves_and_ticks_still_land() {
    let foe = knows([attack("area; foe Gored: bleed 1% for 2"), attack("")]);
    let mut fight = Fight::between([hero("assassin", 3), dummy().hp(1), dummy().hp(1)], [foe]);
    fight.round([FOE.uses(0)]).round([HERO.unleashes(), FOE.uses(1)]);
    assert!(fight.events.contains(&Event::Skipped { seat: FOE, cause: Skip::NoTarget }));
    assert_eq!(fight.ticks_on(HERO), [100]);
    assert_eq!(fight.round([FOE.uses(0)]).hits_on(HERO), [200]);
}

#[test]
fn a_taunter_outranks_a_vanish_and_a_reaim() {
    let team = [hero("assassin", 1), dummy().hp(1), hero("warrior", 1)];
    let fight = Fight::between(team, [knows([attack("area")]), striker(), striker()]);
    for seed in 0..10 {
        let mut fight = fight.seeded(seed);
        fight.reaim = Reaim::Random;
        fight.round([
            HERO.unleashes(),
            PET_2.unleashes(),
            FOE.uses(0),
            FOE_2.uses(0).on(HERO),
            FOE_3.uses(0).on(PET),
        ]);
        assert_eq!(fight.hits_on(PET_2), [200; 3]);
    }
}

#[test]
fn a_clause_for_duels_acts_only_in_one_and_its_card_says_so() {
    let ultimate = || power(180, "self: attack +20% taken -23% for battle sticky if duel");
    let tower = Fight::between([striker().ultimate(ultimate())], [knows([attack("foe strip all")])]);
    let duel = tower.clone().with(|lineup| lineup.physics = lineup.physics.for_duel());
    let later_hit = |mut fight: Fight| {
        fight.round([HERO.unleashes(), FOE.uses(0)]).idle(9).round([FOE.uses(0)]).hits_on(HERO)
    };
    assert_eq!([tower, duel].map(later_hit), [[200], [154]]);

    let card = ultimate().build().describe(1.0);
    assert!(card.starts_with("Strikes one foe. In PvP only: Gains +20% Attack"), "{card}");
}
