use combat::battle::{Event, IllegalOrder, Side, TieBreak};

use crate::driver::*;

fn frail() -> [Unit; 3] {
    [dummy().hp(1), dummy().hp(1), dummy().hp(1)]
}

fn duel(fight: Fight) -> Fight {
    fight.with(|lineup| lineup.physics = lineup.physics.for_duel())
}

#[test]
fn the_battle_ends_with_the_blow_that_downs_the_last_foe() {
    let mut fight = Fight::between([knows([attack("area; self: burn 100% for 1")]), striker()], frail());
    fight.round([HERO.uses(0), PET.uses(0)]);
    assert_eq!(fight.events.last(), Some(&Event::Ended { winner: Side::Home }));
    assert_eq!((fight.actors(), fight.hp(HERO)), (vec![HERO], FULL));
    assert_eq!(fight.try_round(&[]), Err(IllegalOrder::BattleOver));
    assert_eq!(fight.battle.legal_orders(HERO), []);
}

#[test]
fn falling_together_is_a_loss() {
    let mut fight =
        Fight::between([knows([support("foes Doom: burn 100% for 1; team: burn 100% for 1")])], [dummy()]);
    assert_eq!(fight.round([HERO.uses(0)]).battle.outcome(), Some(Side::Away));
    assert_eq!(fight.hp(FOE), 0);
}

#[test]
fn a_stall_is_lost_when_round_100_ends() {
    let mut fight = Fight::between([striker()], [dummy().hp(1)]);
    assert_eq!(fight.round([HERO.uses(0)]).idle(98).battle.outcome(), None);
    assert_eq!(fight.idle(1).battle.outcome(), Some(Side::Away));
    assert_eq!(fight.battle.rounds_played(), 100);
}

#[test]
fn a_duel_is_judged_after_round_30_by_units_then_hp_share_then_damage() {
    let verdict = |fight: &mut Fight| {
        let battle = &fight.idle(29).battle;
        battle.tie_break().filter(|_| battle.outcome() == Some(Side::Home))
    };
    let mut by_units = duel(Fight::between([striker()], [striker(), dummy().hp(1)]));
    assert_eq!(verdict(by_units.round([HERO.uses(0).on(FOE_2), FOE.uses(0)])), Some(TieBreak::UnitsStanding));

    let mut by_share = duel(Fight::between([knows([power(60, "")]).hp(100 * FULL)], [striker()]));
    assert_eq!(verdict(by_share.round([HERO.uses(0), FOE.uses(0)])), Some(TieBreak::HpShare));

    let by_damage = duel(Fight::between([striker()], [knows([support("self heal 50%")])]));
    for seed in 0..10 {
        assert_eq!(
            verdict(by_damage.seeded(seed).round([HERO.uses(0), FOE.uses(0)])),
            Some(TieBreak::DamageDealt)
        );
    }
}

#[test]
fn a_level_duel_goes_to_the_coin() {
    let fight = duel(Fight::between([dummy()], [dummy()]));
    let won =
        (0..100).filter(|&seed| fight.seeded(seed).idle(30).battle.outcome() == Some(Side::Home)).count();
    assert!((30..70).contains(&won));
    assert_eq!(fight.seeded(0).idle(30).battle.tie_break(), Some(TieBreak::Coin));
}

#[test]
fn a_duel_that_is_won_outright_has_no_tie_break() {
    let mut fight = duel(Fight::between([knows([attack("area")])], frail()));
    let battle = &fight.round([HERO.uses(0)]).battle;
    assert_eq!((battle.outcome(), battle.tie_break()), (Some(Side::Home), None));
}
