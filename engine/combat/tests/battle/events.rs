use combat::battle::{Battle, Event};

use crate::driver::*;

#[test]
fn the_log_tells_a_round_in_the_order_that_it_happens() {
    let gore = attack("lifesteal 50%; recoil 1%; foe Gored: bleed 1% for 1")
        .named("Gore")
        .synergy("Beast: also speed +1 for 2")
        .anti("Fey: damage +50%");
    let mut fight =
        Fight::exactly([knows([gore]).typed("Beast")], [dummy().typed("Fey").passive("thorns 10%")]);
    fight.round([HERO.uses(0)]);
    let log = fight.events.iter().map(|event| event.describe(fight.battle.lineup()));
    assert_eq!(
        log.filter(|line| !line.ends_with("has no move ready.")).collect::<Vec<_>>(),
        [
            "Hero uses Gore on Foe.",
            "Foe takes 300 damage, struck at its weakness.",
            "Hero takes 30 damage from Foe's thorns.",
            "Hero recovers 30 HP.",
            "Hero takes 100 recoil damage.",
            "Foe suffers Gored.",
            "Hero gains Gore.",
            "Foe takes 100 bleed damage.",
            "Foe's Gored ends.",
        ]
    );
}

/// Growing is allowed, but is a decision: the odds clone a battle a thousand times in a frame.
#[test]
#[cfg(target_pointer_width = "64")]
fn a_battle_is_one_flat_value_of_a_known_size() {
    assert_eq!(size_of::<Battle>(), 14_248);
}

#[test]
fn a_buff_that_a_move_and_its_synergy_both_give_is_logged_once_for_each_use() {
    let rally = support("self: attack +10% for 2").named("Rally").synergy("Beast: also speed +1 for 2");
    let mut fight = Fight::exactly([knows([rally]).typed("Beast")], [dummy()]);
    fight.round([HERO.uses(0)]);
    let gains = fight.events.iter().filter(|event| matches!(event, Event::StatusGained { .. }));
    assert_eq!(gains.count(), 2);
    let log = Event::log(&fight.events.repeat(2), fight.battle.lineup());
    assert_eq!(log.iter().filter(|line| *line == "Hero gains Rally.").count(), 2);
}
