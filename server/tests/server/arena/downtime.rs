//! Time in which no server can take orders.

use engine::pvp::Command;

use super::{DAY, rounds, tower};
use crate::driver::{Player, Tower};

const MINUTE: i64 = 60;

/// An attack with 15 of its 20 minutes left.
async fn attacker(tower: &Tower) -> Player {
    let player = tower.duellist("Aldric").await;
    player.must(Command::Attack {}).await;
    tower.after(5 * MINUTE).await;
    player
}

async fn minutes_left(player: &Player) -> i64 {
    let current_match = player.current_match().await;
    assert_eq!(current_match.ending, None);
    current_match.clocks[0].free_millis.cast_signed() / 1000 / MINUTE
}

#[tokio::test]
async fn an_attack_has_the_time_that_it_had_when_the_server_stopped() {
    let tower = tower().await;
    let player = attacker(&tower).await;
    for _ in 0..2 {
        tower.pass_seconds(20 * MINUTE);
        tower.restart().await;
        assert_eq!(minutes_left(&player).await, 15);
    }
    tower.after(MINUTE).await;
    assert_eq!(minutes_left(&player).await, 14);
}

#[tokio::test]
async fn a_live_match_loses_neither_a_round_nor_its_banks() {
    let tower = tower().await;
    let [home, _] = tower.matched().await;
    tower.after(40).await;
    let before = home.current_match().await.clocks;
    tower.pass_seconds(DAY);
    tower.restart().await;
    tower.after(0).await;
    let current_match = home.current_match().await;
    assert_eq!((rounds(&current_match), current_match.clocks), (0, before));
}

#[tokio::test]
async fn two_servers_that_come_back_together_give_it_back_once() {
    let tower = tower().await;
    let player = attacker(&tower).await;
    tower.pass_seconds(20 * MINUTE);
    tower.restart().await;
    let other = tower.twin().await;
    tokio::join!(tower.after(0), other.after(0));
    assert_eq!(minutes_left(&player).await, 15);
}

#[tokio::test]
async fn a_server_that_starts_beside_a_running_one_gives_nothing_back() {
    let tower = tower().await;
    let player = attacker(&tower).await;
    tower.twin().await.after(0).await;
    assert_eq!(minutes_left(&player).await, 15);
}

#[tokio::test]
async fn a_database_that_fails_under_a_running_server_is_downtime_too() {
    let tower = tower().await;
    let player = attacker(&tower).await;
    tower.tamper("ALTER TABLE matches RENAME TO out_of_reach").await;
    tower.after(20 * MINUTE).await;
    tower.tamper("ALTER TABLE out_of_reach RENAME TO matches").await;
    assert_eq!(minutes_left(&player).await, 15);
}
