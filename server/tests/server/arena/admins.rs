//! Where the arena meets the admin's orders and telemetry.

use app::doors::arena::Rankings;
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
