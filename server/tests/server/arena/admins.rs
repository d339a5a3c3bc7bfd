//! Admin actions and telemetry, as they affect the arena.

use doors::pvp::{Rankings, Shared};
use engine::pvp::{Cause, Command};
use serde_json::json;

use super::{DAY, tower};
use crate::site::Browser;

#[tokio::test]
async fn an_unranked_player_leaves_the_boards_and_a_read_only_game_begins_no_match() {
    let tower = tower().await;
    let ([home, away], admin) = (tower.matched().await, Browser::admin(&tower).await);
    admin.submit("/admin/mode", &[("mode", "read-only")]).await;
    home.concede().await;
    away.send("pvp_queue", json!({})).await.assert_refused(503, "read_only", "read-only");

    admin.submit("/admin/players/2", &[("order", "sanction"), ("sanction", "unranked")]).await;
    tower.after(DAY).await;
    let board: Rankings = home.ask("rankings", json!({"board": "competitive"})).await;
    assert_eq!(board.rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>(), ["Aldric"]);
}

#[tokio::test]
async fn both_sides_of_a_match_reach_the_report() {
    let tower = tower().await;
    let [home, _] = tower.matched().await;
    home.concede().await;
    let report = Browser::admin(&tower).await.read("/admin/telemetry").await;
    assert!(report.contains("100% 2 too little data 50% won"), "{report}");
}

#[tokio::test]
async fn a_sanctioned_attacker_earns_no_rank_at_the_weekly_close() {
    let tower = tower().await;
    let (player, _) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    player.attack_and_forfeit().await;
    let admin = Browser::admin(&tower).await;
    admin.submit("/admin/players/1", &[("order", "sanction"), ("sanction", "unranked")]).await;
    tower.after(7 * DAY).await;
    assert_eq!(player.career().await.prize.unwrap().rank, None);
}

#[tokio::test]
async fn a_match_that_runs_out_of_time_in_a_closed_game_is_void() {
    let tower = tower().await;
    let ([home, _], admin) = (tower.matched().await, Browser::admin(&tower).await);
    admin.submit("/admin/mode", &[("mode", "closed")]).await;
    tower.after(600).await;
    admin.submit("/admin/mode", &[("mode", "open")]).await;
    let current_match = home.current_match().await;
    assert_eq!((current_match.ending.unwrap().cause, current_match.ratings), (Cause::Void, None));
}

#[tokio::test]
async fn a_rollback_keeps_shared_replays_past_matches_and_the_weeks_attacks() {
    let tower = tower().await;
    let (player, admin) = (tower.duellist("Aldric").await, Browser::admin(&tower).await);
    admin.submit("/admin/players/1", &[("order", "copy"), ("reason", "Sound")]).await;
    let fought = player.attack_and_forfeit().await.id;
    let Shared { path } = player.ask("share", json!({ "match": fought })).await;
    player.must(Command::Attack {}).await;

    admin.submit("/admin/players/1", &[("order", "restore"), ("copy", "1")]).await;
    assert_eq!(tower.get(&format!("{path}/data")).await.status, 200);
    assert_eq!(tower.count("SELECT match_id FROM match_players WHERE summary IS NOT NULL").await, fought);
    assert_eq!(tower.count("SELECT attacks FROM attack_weeks").await, 1);
    assert!(player.lobby().await.current_match.is_none());
}
