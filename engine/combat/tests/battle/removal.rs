use crate::driver::*;

/// The hero has the debuffs Old, New and the sticky Curse; the foe has the buffs Hide, Rage and the
/// sticky Pact, all with 3 rounds left. The hero then uses `effect`.
fn after(effect: &str) -> Fight {
    let curses =
        support("foe Old: attack -5% for 4; foe New: defense -5% for 4; foe Curse: speed -1 for 4 sticky");
    let buff = |name, effect| knows([support(effect).named(name)]);
    let mut fight = Fight::between(
        [knows([support(effect)])],
        [
            knows([curses, support("self: defense +10% for 4").named("Hide")]),
            buff("Rage", "team: attack +10% for 4"),
            buff("Pact", "team: speed +1 for 4 sticky"),
        ],
    );
    fight.round([FOE.uses(0)]).round([FOE.uses(1), FOE_2.uses(0), FOE_3.uses(0)]).round([HERO.uses(0)]);
    fight
}

#[test]
fn a_cleanse_takes_the_newest_debuffs_that_are_not_sticky() {
    assert_eq!(after("self cleanse 1").statuses(HERO), ["Old", "Curse"]);
    assert_eq!(after("team cleanse all").statuses(HERO), ["Curse"]);
}

#[test]
fn a_purge_gives_attack_for_each_debuff_removed_and_nothing_for_none() {
    let mut fight = after("self purge 15% for 2");
    assert_eq!(fight.says(HERO, "Buff"), "+30% Attack.");
    assert!(fight.idle(1).round([HERO.uses(0)]).is_clear(HERO));
}

#[test]
fn a_strip_takes_the_newest_buffs_that_are_not_sticky() {
    assert_eq!(after("foe strip 1").statuses(FOE), ["Hide", "Pact"]);
    assert_eq!(after("foe strip all").statuses(FOE), ["Pact"]);
}

#[test]
fn a_steal_takes_a_buff_and_does_not_pass_debuffs() {
    let fight = after("foe steal");
    assert_eq!(fight.statuses(FOE), ["Hide", "Pact"]);
    assert_eq!(fight.statuses(HERO), ["Old", "New", "Curse", "Rage"]);
    assert_eq!(fight.rounds_left(HERO, "Rage"), fight.rounds_left(FOE_2, "Rage"));
}

#[test]
fn a_copy_leaves_the_buff_where_it_was() {
    let fight = after("foe copy");
    assert_eq!(fight.chip(HERO, "Pact"), fight.chip(FOE, "Pact"));
}

#[test]
fn a_transfer_passes_every_debuff_that_is_not_sticky() {
    let fight = after("foe transfer");
    assert_eq!(fight.statuses(HERO), ["Curse"]);
    assert_eq!(fight.statuses(FOE), ["Hide", "Rage", "Pact", "New", "Old"]);
}

#[test]
fn shortening_takes_rounds_off_buffs_and_ends_those_with_none_left() {
    let fight = after("foe shorten 1");
    assert_eq!(["Hide", "Rage", "Pact"].map(|buff| fight.rounds_left(FOE, buff)), [1, 1, 2]);
    assert_eq!(after("foe shorten 3").statuses(FOE), ["Pact"]);
}

#[test]
fn refresh_restarts_only_dots_and_extend_lengthens_only_its_status() {
    let hero = knows([
        support("foe Gored: bleed 1% for 4; foe Mired: speed -1 for 4"),
        support("foe refresh"),
        support("foe extend Mired 3; foe extend Absent 3"),
    ]);
    let mut fight = Fight::between([hero], [dummy()]);
    let left = |fight: &Fight| ["Gored", "Mired"].map(|name| fight.rounds_left(FOE, name));
    assert_eq!(left(fight.round([HERO.uses(0)]).round([HERO.uses(1)])), [3, 2]);
    assert_eq!(left(fight.round([HERO.uses(2)])), [2, 4]);
    assert_eq!(fight.statuses(FOE).len(), 2);
}
