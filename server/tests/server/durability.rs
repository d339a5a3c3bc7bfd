//! What is kept across restarts, failures and the passing of time.

use engine::door::Look;
use serde_json::json;

use crate::driver::{Player, Tower, floor};

#[tokio::test]
async fn everything_is_there_after_a_restart() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    player.win_a_battle().await;
    player.travel(floor(2)).await;
    player.engage().await;
    assert_eq!(player.play_round().await, None);

    player.tower.restart().await;
    player.assert_in_step().await;
}

#[tokio::test]
async fn a_battle_resumes_after_a_restart_with_the_rolls_it_would_have_had() {
    let one_round_in = async || {
        let mut player = Tower::open().await.warrior("Aldric").await;
        player.engage().await;
        assert_eq!(player.play_round().await, None);
        player
    };
    let (mut undisturbed, mut interrupted) = (one_round_in().await, one_round_in().await);
    interrupted.tower.restart().await;
    // Nor does another door in between redraw anything.
    interrupted.act(Look {}).await;

    while undisturbed.account().fight.is_some() {
        assert_eq!(interrupted.battle(), undisturbed.battle());
        interrupted.play_round().await;
        undisturbed.play_round().await;
    }
    assert_eq!(interrupted.account().fight, None);
}

#[tokio::test]
async fn a_pool_refills_one_a_minute_on_the_servers_clock() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    let count_after = async |player: &mut Player, seconds| {
        player.tower.pass_seconds(seconds);
        player.act(Look {}).await;
        player.pool().spawns.len()
    };
    assert_eq!(count_after(&mut player, 3600).await, 10);
    for _ in 0..3 {
        player.win_a_battle().await;
    }
    assert_eq!(count_after(&mut player, 59).await, 7);
    assert_eq!(count_after(&mut player, 1).await, 8);
    assert_eq!(count_after(&mut player, -3600).await, 8);
    player.tower.restart().await;
    assert_eq!(count_after(&mut player, 3660).await, 9);
    assert_eq!(count_after(&mut player, 86_400).await, 10);
}

#[tokio::test]
async fn leaving_a_floor_and_coming_back_rerolls_nothing() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    player.win_a_battle().await;
    let left_behind = player.pool().clone();
    player.travel(floor(2)).await;
    player.travel(floor(1)).await;
    assert_eq!(player.pool(), &left_behind);
}

#[tokio::test]
async fn a_write_that_fails_half_way_leaves_nothing_and_can_be_retried() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    let tower = player.tower.clone();
    // A receipt is the last thing written, and this refuses the account's second.
    tower.tamper("CREATE UNIQUE INDEX jam ON receipts (account_id)").await;
    let reply = player.send("engage", json!({"spawn": 1})).await;
    reply.assert_refused(500, "internal", "Try again");
    assert!(!reply.text().contains("constraint"), "the database's error reached the browser");
    player.assert_in_step().await;

    tower.tamper("DROP INDEX jam").await;
    player.engage().await;
    player.assert_in_step().await;
}

#[tokio::test]
async fn a_damaged_account_stops_no_other_and_is_not_overwritten() {
    let tower = Tower::open().await;
    let (damaged, mut other) = (tower.warrior("Aldric").await, tower.warrior("Brann").await);
    tower.tamper("DELETE FROM records WHERE account_id = 1 AND record_key = 'hero'").await;
    tower.restart().await;

    let fresh_start = damaged.send("create", json!({"class": "mage", "name": "Corwin"})).await;
    fresh_start.assert_refused(409, "account_damaged", "Nothing has been overwritten");
    other.win_a_battle().await;
}
