//! Players who reset their progress or delete their accounts.

use serde_json::{Value, json};

use super::{DAY, tower};
use crate::driver::Tower;

const TABLES: [&str; 4] = ["standings", "board_rows", "match_players", "attack_weeks"];

async fn rows_of_the_first_account(tower: &Tower) -> Vec<i64> {
    let mut counts = Vec::new();
    for table in TABLES {
        counts.push(tower.count(&format!("SELECT COUNT(*) FROM {table} WHERE account_id = 1")).await);
    }
    counts
}

#[tokio::test]
async fn an_export_and_a_reset_reach_the_boards_and_the_snapshot() {
    let tower = tower().await;
    let (player, _) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    player.attack_and_forfeit().await;
    let export = player.visit("/account/data.json").await;
    let held = &export.accepted::<Value>()["held"];
    assert!(TABLES.iter().all(|table| held[table][0].is_object()), "{held}");
    assert!(["defence_rating", "defence_skill"].iter().all(|hidden| !export.text().contains(hidden)));

    player.send("reset", json!({"confirm": "RESET"})).await.accepted::<()>();
    tower.after(7 * DAY).await;
    assert_eq!(rows_of_the_first_account(&tower).await, [0; 4]);
}

#[tokio::test]
async fn an_erased_player_is_named_nowhere_and_their_rival_plays_on() {
    let tower = tower().await;
    let (player, rival) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    player.attack_and_forfeit().await;
    player.send("delete_account", json!({"confirm": "DELETE"})).await.accepted::<()>();
    tower.after(7 * DAY).await;
    assert_eq!(rows_of_the_first_account(&tower).await, [0; 4]);
    assert!(!format!("{:?}", tower.keep.contents().await).contains("Aldric"));
    assert_eq!(super::rival(&rival.attack_and_forfeit().await), engine::pvp::ECHO);
}

#[tokio::test]
async fn a_reset_in_mid_match_leaves_the_opponent_a_match_that_ends() {
    let tower = tower().await;
    let [quitter, stayer] = tower.matched().await;
    quitter.send("reset", json!({"confirm": "RESET"})).await.accepted::<()>();
    stayer.concede().await;
    assert_eq!(stayer.career().await.engaged, None);
}
