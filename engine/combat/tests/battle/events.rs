use combat::battle::{Battle, Event, Side, Transcript, summary};
use combat::dice::Seed;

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
            "Foe takes 300 damage, struck at its weakness (3%).",
            "Hero takes 30 damage from Foe's thorns (<1%).",
            "Hero recovers 30 HP (<1%).",
            "Hero takes 100 recoil damage (1%).",
            "Foe suffers Gored.",
            "Hero gains Gore.",
            "Foe takes 100 bleed damage (1%).",
            "Foe's Gored ends.",
        ]
    );
}

#[test]
fn an_action_is_summed_up_with_one_sentence_for_each_unit() {
    let flurry = attack("hits 2; recoil 1%; foe Gored: defense -10% for 2").named("Flurry");
    let mut fight = Fight::exactly([knows([flurry])], [dummy()]);
    fight.round([HERO.uses(0)]);
    let (dealt, transcript) = (fight.hits_on(FOE), Transcript::from(fight.events.clone()));
    let told: Vec<_> =
        transcript.actions().map(|action| summary(&fight.events[action], fight.battle.lineup())).collect();
    let outcome = format!("Hero takes 100. Foe takes {}, suffers Gored.", dealt[0] + dealt[1]);
    let action = told.iter().find(|told| told.starts_with("Hero uses Flurry on Foe.")).unwrap();
    assert!(action.ends_with(&outcome), "{action}");
}

/// Growing is allowed, but is a decision: the odds clone a battle a thousand times in a frame.
#[test]
#[cfg(target_pointer_width = "64")]
fn a_battle_is_one_flat_value_of_a_known_size() {
    assert_eq!(size_of::<Battle>(), 15_728);
}

#[test]
fn a_buff_that_a_move_and_its_synergy_both_give_is_logged_once_for_each_use() {
    let rally = support("self: attack +10% for 2").named("Rally").synergy("Beast: also speed +1 for 2");
    let mut fight = Fight::exactly([knows([rally]).typed("Beast")], [dummy()]);
    fight.round([HERO.uses(0)]);
    let gains = fight.events.iter().filter(|event| matches!(event, Event::StatusGained { .. }));
    assert_eq!(gains.count(), 2);
    let log = Transcript::from(fight.events.repeat(2)).lines(fight.battle.lineup());
    assert_eq!(log.iter().filter(|line| line.text == "Hero gains Rally.").count(), 2);
}

#[test]
fn a_hit_names_each_cause_of_its_size_and_whose_doing_it_is() {
    let mark = support("self: attack +20% for 3; foe Flayed: defense -10% taken +5% for 3").named("Mark");
    let finish =
        attack("hits 2; bonus 30% if foe has Flayed; bonus 50% if foe slowed").anti("Fey: damage +25%");
    let hero =
        knows([mark, finish]).passive("damage +8% if self full").passive("damage +9% if self below 10%");
    let mut fight = Fight::between([hero], [dummy().typed("Fey")]);
    fight.round([HERO.uses(0)]);

    let [home, away] = Side::ALL.map(|side| fight.orders(side, &[HERO.uses(1)]));
    let (mut transcript, mut events) = (Transcript::default(), Vec::new());
    fight.battle.clone().play_both(&home, &away, Seed(1), &mut events).unwrap();
    fight.battle.play_both(&home, &away, Seed(1), &mut transcript).unwrap();
    assert_eq!(transcript.events, events);

    let lines = transcript.lines(fight.battle.lineup());
    let [first, second] = [&lines[1], &lines[2]];
    assert_eq!(
        first.modifiers,
        [
            "+30% if the target has Flayed",
            "Anti: +25%",
            "Mark: +20% Attack",
            "Flayed: −10% Defense",
            "Flayed: +5%",
            "Soul: +8% damage dealt at full HP",
        ]
    );
    assert!(second.text.starts_with("Foe takes") && second.modifiers.is_empty());
    assert_eq!(second.side, Side::Home);
    assert!(lines.iter().any(|line| line.text.starts_with("Foe uses") && line.side == Side::Away));
}
