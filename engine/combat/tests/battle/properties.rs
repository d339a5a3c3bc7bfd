//! What holds of every battle.

use std::sync::Arc;

use combat::battle::{Battle, ENGINE_VERSION, Event, Lineup, Order, Orders, Seat, Side};
use combat::dice::{Dice, Seed};

use crate::choices::Choices;
use crate::lineups::{any_autoplay, any_lineup, outlandish};
use crate::seeded::for_all;

/// One round as it is stored, with what came of it.
struct Played {
    orders: Orders,
    seed: Seed,
    events: Vec<Event>,
    after: Battle,
}

fn any_legal_orders(battle: &Battle, side: Side, dice: &mut Dice) -> Orders {
    Orders {
        units: side.seats().map(|seat| dice.pick(&battle.legal_orders(seat)).copied()),
        ..Orders::default()
    }
}

fn play_out(
    lineup: Lineup,
    choices: &mut Choices,
    orders: impl Fn(&Battle, &mut Choices) -> Orders,
) -> (Battle, Vec<Played>) {
    let opening = Battle::new(Arc::new(lineup));
    let (mut battle, mut rounds) = (opening.clone(), Vec::new());
    while battle.outcome().is_none() {
        assert!(rounds.len() < 1_000, "the battle does not end");
        let (orders, seed, mut events) = (orders(&battle, choices), choices.dice.seed(), Vec::new());
        battle.play(&orders, seed, &mut events).expect("legal orders");
        rounds.push(Played { orders, seed, events, after: battle.clone() });
    }
    (opening, rounds)
}

/// Battles of both kinds of lineup, with rounds of autoplay and of random legal orders.
fn for_many_battles(count: u32, check: impl Fn(&Battle, &[Played], &mut Choices)) {
    for_all(count, Choices::arbitrary(), |case| {
        let choices = &mut Choices::new(case);
        let (opening, rounds) =
            play_out(any_lineup(choices), choices, |battle, choices| match choices.below(3) {
                0 => any_legal_orders(battle, Side::Home, &mut choices.dice),
                _ => battle.autoplay(Side::Home, &any_autoplay(choices), &mut choices.dice),
            });
        check(&opening, &rounds, choices);
    });
}

#[test]
fn every_battle_ends_within_the_round_limit_and_says_who_won() {
    for_many_battles(1_000, |opening, rounds, _| {
        assert!(rounds.len() as f64 <= opening.lineup().physics.round_limit);
        let last = &rounds[rounds.len() - 1];
        assert_eq!(last.events.last().copied(), last.after.outcome().map(|winner| Event::Ended { winner }));
    });
}

#[test]
fn hp_stays_in_range_and_the_events_account_for_every_point() {
    for_many_battles(600, |opening, rounds, _| {
        let full = Seat::ALL.map(|seat| opening.hp(seat));
        let mut shown = full;
        for round in rounds {
            for event in &round.events {
                match *event {
                    Event::Damaged { seat, amount, hp, .. } => {
                        let before = std::mem::replace(&mut shown[seat.index()], hp);
                        assert!(before > 0 && (hp == before.saturating_sub(amount) || hp == 1), "{event:?}");
                    }
                    Event::Healed { seat, amount, hp } => {
                        let before = std::mem::replace(&mut shown[seat.index()], hp);
                        assert!(before > 0 && hp == before + amount, "{event:?}");
                    }
                    Event::Revived { seat, hp } => {
                        assert_eq!(std::mem::replace(&mut shown[seat.index()], hp), 0);
                    }
                    Event::Acted { user, .. } => assert!(shown[user.index()] > 0, "{event:?}"),
                    _ => {}
                }
                assert!(shown.iter().zip(full).all(|(&hp, max)| hp <= max), "{event:?}");
            }
            assert_eq!(shown, Seat::ALL.map(|seat| round.after.hp(seat)));
        }
    });
}

#[test]
fn an_order_is_accepted_exactly_when_it_is_listed_or_differs_only_in_an_idle_target() {
    let targets = [None, Some(0), Some(1), Some(2)];
    let moves = (0..13).flat_map(|slot| targets.map(|target| Order::Move { slot, target }));
    let candidates: Vec<_> =
        moves.chain(targets.map(|target| Order::Ultimate { target })).chain([Order::Wait]).collect();
    for_many_battles(100, |_, rounds, choices| {
        for battle in
            rounds.iter().map(|round| &round.after).filter(|battle| battle.outcome().is_none()).take(12)
        {
            for seat in Seat::ALL {
                let (listed, mut orders) =
                    (battle.legal_orders(seat), any_legal_orders(battle, seat.side(), &mut choices.dice));
                assert_eq!(listed.is_empty(), battle.hp(seat) == 0);
                for &order in &candidates {
                    orders.units[usize::from(seat.position())] = Some(order);
                    let accepted = battle.check(seat.side(), &orders).is_ok();
                    let has_twin = listed.iter().any(|twin| {
                        twin.action() == order.action()
                            && (twin.target().is_none() || order.target().is_none())
                    });
                    assert!(
                        if listed.contains(&order) { accepted } else { !accepted || has_twin },
                        "{order:?}"
                    );
                }
            }
        }
    });
}

#[test]
fn both_pickers_give_only_legal_orders_to_the_away_side_too() {
    for_many_battles(400, |_, rounds, choices| {
        for battle in rounds.iter().map(|round| &round.after).filter(|battle| battle.outcome().is_none()) {
            assert_eq!(battle.check(Side::Away, &battle.enemy_orders(&mut choices.dice)), Ok(()));
            assert_eq!(
                battle.check(
                    Side::Away,
                    &battle.autoplay(Side::Away, &any_autoplay(choices), &mut choices.dice)
                ),
                Ok(())
            );
        }
    });
}

#[test]
fn a_replay_from_stored_json_is_identical_with_or_without_a_sink() {
    for_many_battles(200, |opening, rounds, _| {
        let stored = serde_json::to_string(opening.lineup()).unwrap();
        let mut loud = Battle::new(serde_json::from_str(&stored).unwrap());
        let mut silent = loud.clone();
        for round in rounds {
            let mut events = Vec::new();
            loud.play(&round.orders, round.seed, &mut events).unwrap();
            silent.play(&round.orders, round.seed, &mut ()).unwrap();
            assert_eq!(events, round.events);
            assert!(loud == round.after && silent == round.after);
        }
    });
}

#[test]
fn every_event_and_chip_has_its_text() {
    for_many_battles(100, |opening, rounds, _| {
        for round in rounds.iter().take(12) {
            let log = round.events.iter().map(|event| event.describe(opening.lineup()));
            let chips =
                Seat::ALL.into_iter().flat_map(|seat| round.after.statuses(seat)).map(|chip| chip.describe());
            log.chain(chips).for_each(|text| assert!(text.len() > 5 && text.ends_with('.'), "{text}"));
        }
    });
}

/// A change that moves this checksum changes stored battles, and must raise the version with it.
#[test]
fn the_engine_version_names_one_set_of_rules() {
    let mut checksum = 0_u64;
    for seed in 0..200 {
        let choices = &mut Choices::new((Vec::new(), seed));
        let (_, rounds) = play_out(outlandish(choices), choices, |battle, choices| {
            any_legal_orders(battle, Side::Home, &mut choices.dice)
        });
        for hp in rounds.iter().flat_map(|round| Seat::ALL.map(|seat| round.after.hp(seat))) {
            checksum = checksum.wrapping_mul(31).wrapping_add(hp.into());
        }
    }
    assert_eq!((ENGINE_VERSION, checksum), (1, 7_754_711_007_337_354_200));
}
