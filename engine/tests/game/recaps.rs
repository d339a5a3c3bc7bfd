//! A battle's recap, against the battle.

use std::sync::Arc;

use engine::battle::{Autoplay, Battle, Fighter, Lineup, Seat, Side};
use engine::dice::{Dice, Seed};
use engine::effect::{Move, MoveDraft, Signature};
use engine::gear::party;
use engine::recap::{Cause, Recap, Total};
use engine::recording::Turn;
use engine::tower::boss_team;

use crate::support::{CODEX, Player, floor};

fn recap(lineup: Lineup, seed: u64, most_rounds: usize) -> Recap {
    let (mut battle, mut dice, mut turns) =
        (Battle::new(Arc::new(lineup)), Dice::new(Seed(seed)), Vec::new());
    while battle.outcome().is_none() && turns.len() < most_rounds {
        let turn = Turn {
            home: battle.autoplay(Side::Home, &Autoplay::default(), &mut dice),
            seed: dice.seed(),
            away: None,
        };
        turn.play(&mut battle, &mut ()).unwrap();
        turns.push(turn);
    }
    let recap = Recap::of(battle.lineup().clone(), &turns);
    assert_eq!(Seat::ALL.map(|seat| recap.hp(seat)), Seat::ALL.map(|seat| battle.hp(seat)));
    assert_eq!((recap.rounds, recap.winner), (battle.rounds_played(), battle.outcome()));
    recap
}

#[test]
fn every_point_of_hp_between_two_bosses_teams_is_credited_to_a_named_move() {
    let sum = |totals: Vec<Total>, amount: fn(&Total) -> u32| {
        totals.iter().map(|total| i64::from(amount(total))).sum::<i64>()
    };
    for (seed, pair) in (0..).zip(CODEX.bosses.windows(2)) {
        let [home, away] = [&pair[1], &pair[0]].map(|boss| boss_team(&CODEX, boss).unwrap());
        let mut lineup = away.lineup(&CODEX, home.fighters);
        // A unit that rises again has HP that no move gave it.
        lineup.teams.iter_mut().for_each(|team| team[0].signature = None);
        let recap = recap(lineup, seed, usize::MAX);
        for side in Side::ALL {
            let over_the_side =
                |amount: &dyn Fn(Seat) -> i64| side.seats().into_iter().map(amount).sum::<i64>();
            assert_eq!(
                over_the_side(&|seat| i64::from(recap.lineup.fighter(seat).max_hp - recap.hp(seat))),
                over_the_side(&|seat| sum(recap.taken_by(seat), |total| total.damage)
                    - sum(recap.given_by(seat), |total| total.healing)),
            );
        }
        for seat in Seat::ALL {
            assert!(recap.given_by(seat).iter().all(|total| !total.name.is_empty()));
            assert_eq!(
                recap.falls.iter().filter(|fall| fall.seat == seat).count(),
                usize::from(recap.hp(seat) == 0)
            );
        }
    }
}

/// Two like teams with one plain attack each, of which `edit` makes the away side the stronger.
fn cause_of_losing_to(edit: impl FnOnce(&mut [[Fighter; 3]; 2])) -> (Cause, Recap) {
    let [hero, ..] = party(&CODEX, Player::new(&CODEX).account()).unwrap().0;
    let unit = Fighter {
        moves: vec![move_of(50, "")],
        ultimate: None,
        max_hp: 2000,
        attack: 500,
        defense: 100,
        ..hero
    };
    let mut lineup = boss_team(&CODEX, CODEX.boss(floor(10)).unwrap())
        .unwrap()
        .lineup(&CODEX, [(); 3].map(|()| unit.clone()));
    lineup.teams[1] = lineup.teams[0].clone();
    edit(&mut lineup.teams);
    let recap = recap(lineup, 1, usize::MAX);
    assert_eq!(recap.winner, Some(Side::Away));
    (recap.cause(Side::Home), recap)
}

fn move_of(power: u16, effect: &str) -> Arc<Move> {
    let draft = MoveDraft {
        name: "Test".into(),
        power,
        effect: effect.parse().unwrap(),
        ..Move::clone(&CODEX.roster.strike).into()
    };
    Arc::new(Move::new(draft).unwrap())
}

#[test]
fn a_defeat_is_blamed_on_what_decided_it() {
    let all_know = |power, effect| {
        move |teams: &mut [[Fighter; 3]; 2]| {
            teams[1].iter_mut().for_each(|foe| foe.moves = vec![move_of(power, effect)]);
        }
    };
    let (poisoned, recap) = cause_of_losing_to(all_know(0, "foes Sick: poison 30% for 3"));
    assert_eq!(
        (poisoned, recap.falls.last().unwrap().to.as_str()),
        (Cause::OverTime { share: 1.0 }, "Test (poison)")
    );
    assert!(matches!(cause_of_losing_to(all_know(300, "area; foe Held: bind for 2")).0, Cause::Bound { .. }));
    assert!(matches!(
        cause_of_losing_to(all_know(0, "team: thorns 300% for 3")).0,
        Cause::Retaliation { .. }
    ));
    assert_eq!(cause_of_losing_to(all_know(999, "area")).0, Cause::Outmatched);
    assert_eq!(cause_of_losing_to(all_know(0, "team heal 50%")).0, Cause::OutOfRounds);
    let layered = Signature::Layers { taken: "5%".parse().unwrap(), hits: 9 };
    let (cause, recap) = cause_of_losing_to(|teams| {
        teams[1][0].signature = Some(("Ninefold Hide".into(), layered));
        teams[1][0].attack *= 3;
    });
    assert_eq!(
        (cause, recap.explain(Side::Home)),
        (Cause::Signature, ("Ninefold Hide decided it".into(), layered.describe()))
    );
}

#[test]
fn a_battle_without_a_winner_is_unfinished() {
    let party = party(&CODEX, Player::new(&CODEX).account()).unwrap().0;
    let lineup = boss_team(&CODEX, CODEX.boss(floor(10)).unwrap()).unwrap().lineup(&CODEX, party);
    assert_eq!(recap(lineup, 1, 0).cause(Side::Home), Cause::Unfinished);
}
