use engine::account::{Abyss, Spot};
use engine::battle::Tactics;
use engine::conclusion::Conclusion;
use engine::door::{Engage, Forfeit, Look, Report, Travel};
use engine::refusal::Refusal;
use engine::tower::{Defeat, Milestone};

use crate::support::{CODEX, Player, Tables, floor};

fn go(number: i64) -> Travel {
    Travel { floor: Spot::try_from(number).unwrap() }
}

fn strong_player() -> Player {
    Player::new(
        &Tables::shipped()
            .rule("hero_stat_floor", "500000")
            .rule("hero_hp_factor", "1000")
            .rule("abyss_wins", "2")
            .load(),
    )
}

#[test]
fn a_full_streak_opens_the_next_floor_and_arriving_makes_it_the_best() {
    let mut player = strong_player();
    player.skip_to(3);
    assert_eq!([player.win().milestone, player.win().milestone], [None, None]);
    assert_eq!(player.send(go(4)), Err(Refusal::FloorSealed));
    assert_eq!(player.win().milestone, Some(Milestone::FloorCleared));
    assert_eq!(player.win().milestone, None, "a floor is cleared once");
    assert_eq!(player.account().climb.best, floor(3));
    player.must(go(4));
    assert_eq!((player.account().climb.best, player.account().climb.streak()), (floor(4), 0));
    player.must(go(1));
    assert_eq!(player.account().climb.best, floor(4));
}

#[test]
fn a_defeat_costs_the_streak_and_nothing_else() {
    let mut player = strong_player();
    player.skip_to(5);
    player.win();
    player.win();
    let before = player.account().clone();
    player.engage();
    assert_eq!(
        player.must(Forfeit {}),
        Report::Forfeited(Conclusion::Defeat(Defeat { broken_streak: 2, ..Defeat::default() }))
    );
    let after = player.account();
    assert_eq!(after.climb.streak(), 0);
    assert_eq!((&after.hero, &after.wallet, &after.things), (&before.hero, &before.wallet, &before.things));
}

#[test]
fn a_battle_must_end_before_another_or_a_journey_begins() {
    let mut player = Player::new(&CODEX);
    player.skip_to(2);
    player.engage();
    assert_eq!(player.send(go(1)), Err(Refusal::InBattle));
    assert_eq!(player.send(Engage { spawn: player.spawns()[1].id }), Err(Refusal::InBattle));
}

#[test]
fn orders_for_a_round_already_played_are_refused() {
    let mut player = Player::new(&CODEX);
    player.engage();
    let round = player.orders();
    player.must(round.clone());
    assert_eq!(player.send(round), Err(Refusal::WrongRound { current: 2 }));
}

#[test]
fn other_doors_do_not_change_a_rounds_rolls() {
    let [plain, fidgety] = [0, 3].map(|looks| {
        let mut player = Player::new(&CODEX);
        player.engage();
        for _ in 0..looks {
            player.must(Look {});
        }
        let round = player.orders();
        player.must(round)
    });
    assert_eq!(plain, fidgety);
}

#[test]
fn a_battle_from_another_engine_is_left_at_no_cost() {
    let mut player = strong_player();
    player.win();
    player.engage();
    let round = player.orders();
    player.arrange(|account| account.fight.as_mut().unwrap().engine += 1);
    assert_eq!(player.send(round), Err(Refusal::BattleOutdated));
    player.must(Forfeit {});
    assert_eq!((player.account().fight.is_none(), player.account().climb.streak()), (true, 1));
}

#[test]
fn apex_wilds_are_level_100_and_think() {
    for (number, tier) in [(101, 1), (105, 2), (119, 3)] {
        let mut player = Player::new(&CODEX);
        player.skip_to(number);
        player.engage();
        let lineup = &player.account().fight.as_ref().unwrap().lineup;
        assert!(lineup.teams[1].iter().all(|foe| foe.level.get() == 100));
        assert_eq!(Some(lineup.tactics), Tactics::from_tier(tier));
    }
}

#[test]
fn the_abyss_deepens_with_wins_waits_while_away_and_resets_on_a_loss() {
    let mut player = strong_player();
    player.skip_to(121);
    assert_eq!([player.win().milestone, player.win().milestone], [None, Some(Milestone::AbyssDeepened)]);
    player.win();
    player.must(go(5));
    player.must(go(121));
    assert_eq!((player.account().climb.number(), player.account().climb.streak()), (122, 1));
    player.engage();
    player.must(Forfeit {});
    assert_eq!(player.account().climb.abyss, Abyss::default());
}

#[test]
fn each_depth_of_the_abyss_makes_enemies_one_percent_stronger() {
    let [first, deep] = [0, 70].map(|depth| {
        let mut player = Player::new(&CODEX);
        player.skip_to(121);
        player.arrange(|account| account.climb.abyss.depth = depth);
        player.engage();
        let foe = &player.account().fight.as_ref().unwrap().lineup.teams[1][0];
        [foe.attack, foe.defense, foe.max_hp, foe.speed].map(f64::from)
    });
    for (first, deep) in first.into_iter().zip(deep) {
        assert!((deep - first * 1.01_f64.powi(70)).abs() < 2.0, "{first} grew to {deep}");
    }
}
