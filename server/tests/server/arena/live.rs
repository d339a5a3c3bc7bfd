//! A Competitive match, on a clock that the test winds.

use engine::battle::{Order, Side};
use engine::pvp::{Cause, Command, Ending, MatchOrders};
use serde_json::json;

use super::{DAY, battle, orders, rounds, tower, tower_with};
use crate::driver::Player;

/// So that no game ends while a test is counting rounds.
const STURDY: &[(&str, &str)] = &[("duel_hp_factor", "100")];

async fn record(player: &Player) -> (u32, u32, f64) {
    let ladder = player.career().await.live.unwrap();
    (ladder.wins, ladder.losses, ladder.skill.rating)
}

#[tokio::test]
async fn a_match_outlives_restarts_and_is_settled_once() {
    let tower = tower_with(&[("duel_hp_factor", "0.15")]).await;
    let [home, away] = tower.matched().await;
    let mut current_match = home.current_match().await;
    while current_match.ending.is_none() {
        home.give_orders().await;
        if rounds(&current_match) == 1 {
            tower.restart().await;
            assert!(away.current_match().await.clocks[0].locked);
        }
        current_match = away.give_orders().await;
    }
    let winner = current_match.ending.unwrap().winner.unwrap();
    assert_eq!(current_match.winners.iter().filter(|&&side| side == winner).count(), 2);
    assert_eq!(current_match.winners.len(), current_match.games.len());

    tower.restart().await;
    tower.after(DAY).await;
    let (winner, loser) = if winner == Side::Home { (&home, &away) } else { (&away, &home) };
    loser.command(Command::Concede { id: current_match.id }).await.assert_refused(422, "foul", "is over");
    assert_eq!((record(winner).await, record(loser).await), ((1, 0, 1016.0), (0, 1, 984.0)));
}

#[tokio::test]
async fn the_bank_drains_after_the_rounds_own_time_and_then_the_ai_plays() {
    let tower = tower_with(STURDY).await;
    let [home, away] = tower.matched().await;
    tower.after(33 + 40).await;
    let clocks = home.give_orders().await.clocks;
    assert_eq!(clocks.map(|clock| (clock.free_millis, clock.bank_millis)), [(0, 50_000); 2]);
    tower.after(49).await;
    let late = orders(&away.current_match().await);
    assert_eq!(late.round, 1);

    tower.after(1).await;
    away.command(Command::Order(late)).await.assert_refused(422, "foul", "not the one being played");
    let current_match = away.current_match().await;
    assert_eq!(current_match.clocks.map(|clock| (clock.bank_millis, clock.absences)), [(50_000, 0), (0, 1)]);
    assert!(current_match.clocks[1].free_millis > 30_000, "watching the round should be free");
    assert_eq!(away.give_orders().await.clocks[1].absences, 0);
}

#[tokio::test]
async fn five_rounds_in_a_row_left_to_the_ai_forfeit_the_match() {
    let tower = tower_with(STURDY).await;
    let [home, away] = tower.matched().await;
    for round in 1..=8 {
        assert_eq!(home.give_orders().await.ending, None);
        // Coming back for one round starts the count again.
        if round == 3 { drop(away.give_orders().await) } else { tower.after(200).await }
    }
    let current_match = away.current_match().await;
    assert_eq!(
        (rounds(&current_match), current_match.ending),
        (8, Some(Ending { winner: Some(Side::Home), cause: Cause::Absent }))
    );
    assert_eq!(record(&away).await, (0, 1, 984.0));
}

#[tokio::test]
async fn a_clock_that_jumps_a_day_costs_one_round() {
    let tower = tower_with(STURDY).await;
    let [home, _] = tower.matched().await;
    tower.after(DAY).await;
    tower.after(1).await;
    let current_match = home.current_match().await;
    assert_eq!((rounds(&current_match), current_match.ending), (1, None));
}

#[tokio::test]
async fn conceding_from_two_servers_at_once_is_one_loss() {
    let tower = tower().await;
    let [home, away] = tower.matched().await;
    let (mut elsewhere, concede) = (home.clone(), Command::Concede { id: home.current_match().await.id });
    elsewhere.tower = tower.twin().await;
    let (one, other) = tokio::join!(home.command(concede.clone()), elsewhere.command(concede));
    assert_ne!(one.status.is_success(), other.status.is_success());
    assert_eq!((record(&home).await, record(&away).await), ((0, 1, 984.0), (1, 0, 1016.0)));
    assert_eq!(away.current_match().await.ratings, Some([1000, 1016]));
    assert_eq!(away.must(Command::Dismiss { defences: false }).await.current_match, None);
}

#[tokio::test]
async fn a_cooling_move_a_spent_ultimate_an_old_round_and_the_other_side_are_refused() {
    let mut codex = server::embedded::codex();
    super::set(&mut codex, "unlocks.csv", &[("auto_pvp", "1"), ("competitive_pvp", "1")]);
    super::set(&mut codex, "rules.csv", STURDY);
    // Everything is learnt at once, so that there is an ultimate to spend and a move to cool.
    for (file, column) in [("ultimates.csv", "Learn_Level"), ("moves.csv", "Cooldown")] {
        let mut rows: Vec<Vec<String>> = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(codex.text(file).unwrap().as_bytes())
            .deserialize()
            .collect::<Result<_, _>>()
            .unwrap();
        let column = rows[0].iter().position(|name| name == column).unwrap();
        let is_changed = |row: &&mut Vec<String>| file == "ultimates.csv" || row[0] == "M-CLASS-STRIKE";
        rows[1..].iter_mut().filter(is_changed).for_each(|row| row[column] = "1".into());
        let mut writer = csv::Writer::from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        codex.insert(file, &String::from_utf8(writer.into_inner().unwrap()).unwrap());
    }
    let tower = crate::driver::Tower::with(crate::driver::Options { codex, ..Default::default() }).await;
    let [home, away] = tower.matched().await;
    let refuse = async |orders: MatchOrders, code, words| {
        home.command(Command::Order(orders)).await.assert_refused(422, code, words);
    };
    let hero_uses = |mut orders: MatchOrders, order| {
        orders.orders.units[0] = Some(order);
        orders
    };

    let first = orders(&home.current_match().await);
    refuse(orders(&away.current_match().await), "foul", "your own side").await;
    refuse(MatchOrders { id: first.id + 1, ..first }, "foul", "no match").await;
    refuse(MatchOrders { game: 2, ..first }, "foul", "not the one").await;
    for (order, words) in [
        (Order::Ultimate { target: None }, "already used"),
        (Order::Move { slot: 0, target: None }, "1 more round"),
    ] {
        let given = hero_uses(orders(&home.current_match().await), order);
        home.must(Command::Order(given)).await;
        refuse(given, "foul", "already in").await;
        away.give_orders().await;
        refuse(given, "foul", "not the one").await;
        refuse(hero_uses(orders(&home.current_match().await), order), "illegal_order", words).await;
    }
}

#[tokio::test]
async fn a_game_ends_at_round_thirty_and_the_banks_refill_for_the_next() {
    let tower = tower_with(&[("duel_hp_factor", "1000")]).await;
    let [home, away] = tower.matched().await;
    tower.after(60).await;
    let mut current_match = home.current_match().await;
    while current_match.games.len() == 1 {
        assert!(battle(&current_match).hp(Side::Home.leader()) > 0);
        home.give_orders().await;
        current_match = away.give_orders().await;
        assert_eq!(
            current_match.clocks[0].bank_millis,
            if current_match.games.len() == 1 { 63_000 } else { 90_000 }
        );
    }
    assert_eq!(
        (current_match.games[0].len(), current_match.winners.len(), current_match.ending),
        (30, 1, None)
    );
}

#[tokio::test]
async fn the_doors_are_locked_during_a_match_and_the_fight_resumes_unchanged() {
    let tower = tower().await;
    let [mut home, away] = tower.paired().await;
    home.engage().await;
    home.play_round().await;
    for player in [&home, &away] {
        player.must(Command::Join {}).await;
    }
    let paused = home.battle();
    home.send("round", json!(home.next_round())).await.assert_refused(422, "in_match", "MATCH");
    away.send("expand", json!({ "bag": "inventory", "slots": 40 }))
        .await
        .assert_refused(422, "in_match", "MATCH");
    assert_eq!(away.send("tend", json!({})).await.status, 200);
    away.concede().await;
    home.resynchronise().await;
    assert_eq!(home.battle(), paused);
    home.fight_to_the_end().await;
}

#[tokio::test]
async fn a_match_fought_under_another_engine_is_void() {
    let tower = tower().await;
    let [home, away] = tower.matched().await;
    let old = format!(r#"'"engine":{}'"#, engine::battle::ENGINE_VERSION);
    tower.tamper(&format!(r#"UPDATE matches SET body = REPLACE(body, {old}, '"engine":0')"#)).await;
    assert_eq!(home.current_match().await.ending, Some(Ending { winner: None, cause: Cause::Void }));
    assert_eq!(away.career().await, Default::default());
}
