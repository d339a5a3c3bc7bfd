//! The Professor's ultimate.

use combat::battle::UltimateState;

use crate::driver::*;
use crate::shipped::ultimate;

/// A typeless party that has been wounded, Gored and Mired, after the hero echoes the move.
fn echo(stage: usize, slotted: Draft) -> Fight {
    let sweep = power(4_000, "area; foe Gored: attack -5% for 9; foe Mired: speed -1 for 9");
    let hero = knows([slotted]).ultimate(ultimate("professor", stage));
    let mut fight = Fight::between([hero], [knows([sweep])]);
    fight.round([FOE.uses(0)]).round([HERO.unleashes()]);
    fight
}

/// What the echoed buff says at each stage, which must be the same for the whole party.
fn echoed(slotted: Draft) -> [String; 3] {
    [1, 2, 3].map(|stage| {
        let fight = echo(stage, slotted.clone());
        let says = |ally| {
            fight
                .battle
                .statuses(ally)
                .into_iter()
                .filter(|chip| !chip.hostile)
                .map(|chip| chip.describe())
                .collect()
        };
        let [hero, pet, other]: [String; 3] = [HERO, PET, PET_2].map(says);
        assert!(hero == pet && pet == other, "{hero} / {pet} / {other}");
        hero
    })
}

#[test]
fn a_self_buff_reaches_the_whole_party_at_the_stages_strength() {
    assert_eq!(echoed(support("self: attack +50% for 3")), ["+20% Attack.", "+25% Attack.", "+30% Attack."]);
}

#[test]
fn durations_are_halved_and_rounded_up() {
    let left = |effect| echo(3, support(effect)).rounds_left(PET, "Buff");
    assert_eq!(
        ["self: attack +50% for 3", "ally: attack +50% for 4", "team: attack +50% for 5"].map(left),
        [1, 1, 2]
    );
}

#[test]
fn one_step_rounds_away_at_stage_1_and_two_steps_echo_as_one() {
    assert_eq!(echoed(support("self: speed +1 for 4")), ["", "+1 Speed.", "+1 Speed."]);
    assert_eq!(echoed(support("self: speed +2 for 4")), ["+1 Speed."; 3]);
    assert_eq!(echoed(support("self: shield 50% for 4"))[..2], ["", "A 25% shield against the next hit."]);
    assert_eq!(echoed(support("self: shield 50% charges 2 for 4"))[0], "A 20% shield against the next hit.");
}

#[test]
fn synergy_is_carried_without_its_type_gate() {
    let rally = |synergy| echoed(support("team: attack +20% for 4").synergy(synergy))[1].clone();
    assert_eq!(rally("Beast: also defense +20% for 4"), "+10% Attack and +10% Defense.");
    assert_eq!(rally("Beast: instead attack +40%"), "+20% Attack.");
    assert_eq!(rally("Beast: only"), "+10% Attack.");
}

#[test]
fn cleanses_are_carried_and_rounded_like_any_whole_number() {
    let left = |stage, effect| echo(stage, support(effect)).statuses(PET).len();
    assert_eq!(
        [left(1, "self cleanse 1"), left(2, "self cleanse 1"), left(1, "self cleanse all")],
        [2, 1, 0]
    );
}

#[test]
fn heals_are_carried_with_their_synergy() {
    let fight = echo(2, support("self heal 40%").synergy("Flora: heal +10%"));
    assert_eq!([HERO, PET, PET_2].map(|ally| fight.heals_on(ally)), [[2_500]; 3]);
}

#[test]
fn survive_thorns_next_attack_and_reprisals_are_carried() {
    assert!(echoed(support("self: survive for 4"))[0].contains("reprieve at 1 HP"));
    assert_eq!(
        echoed(support("self: next-attack +30% thorns 12% for 4"))[1],
        "+15% damage on its next attack and 6% thorns."
    );
    assert_eq!(
        echoed(support("self: for 4 reprisal Stung poison 4% for 3"))[1],
        "A ward that gives attackers Stung (2% max HP poison a round, 2 rounds)."
    );
}

#[test]
fn every_support_move_fires_even_while_cooling_and_attacks_do_not() {
    let moves = [
        support("self: attack +50% for 9").named("Rage").cooldown(4),
        support("ally: defense +50% for 4").named("Ward").cooldown(4),
        attack("self: speed +2 for 4"),
    ];
    let mut fight = Fight::between([knows(moves).ultimate(ultimate("professor", 2))], [dummy()]);
    fight.round([HERO.uses(0)]).round([HERO.unleashes()]);
    assert_eq!((fight.statuses(PET), fight.hp(FOE)), (vec!["Rage".into(), "Ward".into()], FULL));
    assert_eq!(fight.battle.moves(HERO).nth(1).unwrap().cooldown_left, 0);
    // The full-strength cast that was already running is neither weakened nor cut short.
    assert_eq!((fight.says(HERO, "Rage"), fight.rounds_left(HERO, "Rage")), ("+50% Attack.".into(), 7));
}

#[test]
fn with_no_support_move_it_cannot_be_spent() {
    let hero = knows([attack(""), support("foe Mired: speed -1 for 2")]).ultimate(ultimate("professor", 3));
    let mut fight = Fight::between([hero], [dummy()]);
    assert_eq!(fight.battle.ultimate_state(HERO), UltimateState::NothingToEcho);
    assert!(fight.try_round(&[HERO.unleashes()]).is_err());
}
