use std::collections::HashSet;

use combat::battle::{Autoplay, Order, Orders, Reaim, Side, Targeting, UltimateTiming};
use combat::dice::{Dice, Seed};

use crate::driver::*;

fn orders(fight: &Fight, settings: Autoplay) -> Orders {
    fight.battle.autoplay(Side::Home, &settings, &mut Dice::new(Seed(0)))
}

#[track_caller]
fn assert_picks_with(fight: &Fight, settings: Autoplay, expected: Command) {
    assert_eq!(orders(fight, settings).units[0], expected.order());
}

#[track_caller]
fn assert_picks(fight: &Fight, expected: Command) {
    assert_picks_with(fight, Autoplay::default(), expected);
}

fn uneven_foes() -> [Unit; 3] {
    [dummy().hp(5_000), dummy().hp(4_000), dummy()]
}

#[test]
fn targeting_picks_the_foe_and_the_reaim_rule() {
    let fight = Fight::exactly([striker()], uneven_foes());
    assert_picks(&fight, HERO.uses(0).on(FOE_2));
    let highest = Autoplay { targeting: Targeting::Highest, ..Autoplay::default() };
    assert_picks_with(&fight, highest, HERO.uses(0).on(FOE_3));
    assert_eq!(orders(&fight, highest).reaim, Reaim::Highest);

    let random = Autoplay { targeting: Targeting::Random, ..Autoplay::default() };
    let target =
        |seed| fight.battle.autoplay(Side::Home, &random, &mut Dice::new(Seed(seed))).units[0]?.target();
    assert_eq!((0..50).filter_map(target).collect::<HashSet<_>>().len(), 3);
}

#[test]
fn the_ultimate_fires_on_its_turn_or_the_first_chance_after() {
    let mut fight = Fight::between([striker().ultimate(attack("area"))], [dummy()]);
    let mut firing = || {
        let fires = |ultimate| {
            orders(&fight, Autoplay { ultimate, ..Autoplay::default() }).units[0] == HERO.unleashes().order()
        };
        let firing = UltimateTiming::ALL.map(fires);
        fight.idle(1);
        firing
    };
    assert_eq!(firing(), [true, false, false, false]);
    assert_eq!(firing(), [true, true, false, false]);
    assert_eq!(firing(), [true, true, true, false]);
    assert_picks(fight.round([HERO.unleashes()]), HERO.uses(0).on(FOE));
}

#[test]
fn an_echo_with_nothing_to_echo_falls_through_to_a_move() {
    let fight = Fight::exactly([striker().ultimate(support("team echo 40%"))], [dummy()]);
    assert_picks(&fight, HERO.uses(0).on(FOE));
}

#[test]
fn a_heal_goes_to_an_ally_below_half_before_any_attack() {
    let healer = knows([attack("").cooldown(3), support("self heal 40%"), support("ally heal 40%")]);
    let mut fight = Fight::between([healer, dummy().hp(400)], [striker()]);
    assert_picks(fight.round([FOE.uses(0).on(PET)]), HERO.uses(0).on(FOE));
    let mut fight = fight.with(|lineup| lineup.teams[0][1].max_hp = 399);
    assert_picks(fight.round([FOE.uses(0).on(PET)]), HERO.uses(2).on(PET));
}

#[test]
fn an_attack_is_still_the_best_once_its_debuff_is_adapted_to() {
    let hero = knows([attack(""), power(200, "foe Gored: bleed 1% for 1")]);
    let mut fight = Fight::between([hero], [dummy().signature("adapt").hp(5_000)]);
    assert_picks(fight.round([HERO.uses(1)]).idle(1), HERO.uses(1).on(FOE));
}

#[test]
fn a_spent_survival_is_not_cast_again() {
    let settings = Autoplay { prioritize_buffs: true, ..Autoplay::default() };
    let hero = knows([attack(""), support("self: survive for 2")]).hp(1);
    let mut fight = Fight::between([hero], [striker()]);
    assert_picks_with(&fight, settings, HERO.uses(1));
    fight.round([HERO.uses(1)]).round([FOE.uses(0)]).idle(2);
    assert_picks_with(&fight, settings, HERO.uses(0).on(FOE));
}

#[test]
fn prioritized_debuffs_go_round_the_foes_that_lack_them() {
    let settings = Autoplay { prioritize_debuffs: true, prioritize_buffs: true, ..Autoplay::default() };
    let hero = knows([
        attack("").cooldown(1),
        support("self: speed +1 for 9"),
        support("foe Mired: speed -1 for 9"),
    ]);
    let mut fight = Fight::exactly([hero], uneven_foes());
    assert_picks(&fight, HERO.uses(0).on(FOE_2));
    for next in [HERO.uses(2).on(FOE_2), HERO.uses(2).on(FOE), HERO.uses(2).on(FOE_3), HERO.uses(1)] {
        assert_picks_with(&fight, settings, next);
        fight.round([next]);
    }
    assert_picks_with(&fight, settings, HERO.uses(0).on(FOE_2));
}

#[test]
fn a_prioritized_ally_buff_goes_to_one_that_lacks_it() {
    let settings = Autoplay { prioritize_buffs: true, ..Autoplay::default() };
    let mut fight =
        Fight::exactly([knows([attack("").cooldown(1), support("ally: speed +1 for 9")])], [dummy()]);
    assert_picks_with(fight.round([HERO.uses(1).on(HERO)]), settings, HERO.uses(1).on(PET));
}

#[test]
fn attacks_rank_by_cooldown_then_damage_then_slot() {
    let best = |moves| Fight::exactly([knows(moves)], [dummy()]);
    assert_picks(&best([power(300, "").cooldown(1), attack("").cooldown(2)]), HERO.uses(1).on(FOE));
    assert_picks(&best([attack(""), attack("bonus 10% if self first")]), HERO.uses(1).on(FOE));
    assert_picks(&best([attack(""), attack("")]), HERO.uses(0).on(FOE));
}

#[test]
fn an_attack_whose_effect_is_fully_applied_ranks_last() {
    let hero = knows([power(60, ""), attack("foe Flayed: defense -5% for 5 stacks 2")]);
    let mut fight = Fight::exactly([hero], [dummy()]);
    assert_picks(fight.round([HERO.uses(1)]), HERO.uses(1).on(FOE));
    assert_picks(fight.round([HERO.uses(1)]), HERO.uses(0).on(FOE));
}

#[test]
fn a_filler_gives_way_only_to_a_support_move_that_is_worth_more() {
    let beside = |attack: Draft, effect, foe_hp| {
        Fight::exactly(
            [knows([attack, support(effect)]), striker(), striker()],
            [(); 3].map(|()| striker().hp(foe_hp)),
        )
    };
    let (rally, token) = ("team: attack +50% for 3", "self: attack +5% for 3");
    assert_picks(&beside(attack(""), rally, FULL), HERO.uses(1));
    assert_picks(&beside(attack(""), token, FULL), HERO.uses(0).on(FOE));
    assert_picks(&beside(attack("").cooldown(1), rally, FULL), HERO.uses(0).on(FOE));
    // With the fight all but over, there is no time for the buff to pay.
    assert_picks(&beside(attack(""), rally, 100), HERO.uses(0).on(FOE));
}

#[test]
fn with_no_attack_ready_it_supports_and_with_nothing_ready_it_waits() {
    let mut fight = Fight::exactly([knows([support("self cleanse 1").cooldown(2)])], [dummy()]);
    assert_picks(&fight, HERO.uses(0));
    assert_eq!(orders(fight.round([HERO.uses(0)]), Autoplay::default()).units[0], Some(Order::Wait));
}

#[test]
fn it_passes_over_a_foe_that_has_vanished_or_cannot_be_killed() {
    let mut fight = Fight::between([striker()], [knows([support("self: vanish for 2")]).hp(1)]);
    assert_picks(fight.round([FOE.uses(0)]), HERO.uses(0).on(FOE_2));

    let mut fight =
        Fight::between([striker()], [dummy().hp(1).signature("undying"), dummy().hp(9), dummy().hp(1)]);
    assert_picks(&fight, HERO.uses(0).on(FOE_2));
    assert_picks(fight.round([HERO.uses(0).on(FOE_2)]), HERO.uses(0).on(FOE_3));
}

/// Where each of three units aims, against a boss whose second active has the lowest HP.
fn aims(signature: &str, hero: Unit) -> [Option<Order>; 3] {
    let fight = Fight::exactly(
        [hero, striker(), striker()],
        [dummy().signature(signature), dummy(), dummy().hp(900)],
    );
    orders(&fight, Autoplay::default()).units
}

#[test]
fn it_aims_where_a_signature_is_broken() {
    let at = |foes: [_; 3]| foes.map(|foe| HERO.uses(0).on(foe).order());
    assert_eq!(aims("first", striker()), at([FOE_3; 3]));
    assert_eq!(aims("reinforce", striker()), at([FOE; 3]));
    assert_eq!(aims("inherit", striker()), at([FOE; 3]));
    assert_eq!(aims("rebirth 40%", striker()), at([FOE_2; 3]));
    assert_eq!(aims("neglect 12%", striker()), at([FOE, FOE_3, FOE_3]));
    assert_eq!(aims("purge 4 10% 6%", striker()), at([FOE; 3]));
    assert_eq!(aims("purge 4 10% 7%", striker()), at([FOE_3; 3]));
}

#[test]
fn it_goes_for_layers_with_its_most_hits_only_when_enough_are_ready() {
    let hero = knows([power(300, "").cooldown(3), attack("hits 3")]);
    assert_eq!(aims("layers 25% 5", hero.clone())[0], HERO.uses(1).on(FOE).order());
    assert_eq!(aims("layers 25% 6", hero)[0], HERO.uses(0).on(FOE_3).order());
}

#[test]
fn it_wastes_nothing_on_a_threshold_or_an_adapted_boss() {
    let boss = |signature| [dummy().hp(1_000).signature(signature)];
    let hero = knows([attack("hits 2").cooldown(3), attack("")]);
    assert_picks(&Fight::exactly([hero.clone()], boss("threshold 15%")), HERO.uses(1).on(FOE));
    assert_picks(&Fight::exactly([hero], boss("threshold 25%")), HERO.uses(0).on(FOE_2));

    let mut fight =
        Fight::exactly([knows([attack(""), support("foe Mired: speed -1 for 1")])], boss("adapt"));
    let settings = Autoplay { prioritize_debuffs: true, ..Autoplay::default() };
    assert_picks_with(fight.round([HERO.uses(1).on(FOE)]), settings, HERO.uses(1).on(FOE_2));
}
