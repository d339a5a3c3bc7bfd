//! Players who reset their progress or delete their accounts.

use doors::account::Consequences;
use doors::pvp::{PastMatch, Rankings, Shared};
use engine::pvp::{Command, ECHO, ERASED};
use engine::replay::{Proof, Replay};
use serde_json::{Value, json};

use super::{DAY, tower};
use crate::driver::{Player, Tower};
use crate::site::Browser;

const TABLES: [&str; 4] = ["standings", "board_rows", "match_players", "attack_weeks"];

impl Player {
    async fn reset(&self) {
        self.send("reset", json!({"confirm": "RESET"})).await.accepted::<()>();
    }

    async fn delete(&self) {
        self.send("delete_account", json!({"confirm": "DELETE"})).await.accepted::<()>();
    }

    async fn rivals(&self) -> Vec<String> {
        let past: Vec<PastMatch> = self.ask("pvp_history", json!({})).await;
        past.into_iter().map(|past| past.summary.rival[0].name.clone()).collect()
    }

    /// Answers the path of the replay's data.
    async fn share_match(&self, id: i64) -> String {
        self.ask::<Shared>("share", json!({ "match": id })).await.path + "/data"
    }
}

async fn assert_named_nowhere(tower: &Tower, name: &str) {
    for (table, rows) in tower.keep.contents().await {
        assert!(!rows.concat().to_lowercase().contains(&name.to_lowercase()), "{name} is in {table}");
    }
}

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

    player.reset().await;
    assert_eq!(rows_of_the_first_account(&tower).await, [0, 0, 1, 0]);
}

#[tokio::test]
async fn a_reset_keeps_shared_replays_and_the_list_of_matches_as_its_warning_says() {
    let tower = tower().await;
    let (player, _) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    let replay = player.share_match(player.attack_and_forfeit().await.id).await;
    let Consequences { reset, deletion, .. } = player.ask("consequences", json!({})).await;
    assert!(reset.goes.contains("your Auto PvP rating of 1,338"), "{reset:?}");
    assert!(reset.stays.ends_with("1 arena result and 1 shared replay"), "{reset:?}");
    assert!(deletion.goes.ends_with("1 arena result and 1 shared replay"), "{deletion:?}");

    player.reset().await;
    assert_eq!(
        player.send("create", json!({"request_id": "anew", "class": "mage", "name": "Morwen"})).await.status,
        200
    );
    assert_eq!(tower.get(&replay).await.accepted::<Replay>().recording.title, "Aldric against Brenna");
    assert_eq!(player.rivals().await, ["Brenna"]);
    assert_eq!(player.lobby().await.current_match, None, "the new character is shown the old one's verdict");
}

#[tokio::test]
async fn an_erased_player_is_named_nowhere_and_their_rival_keeps_every_row_and_replay() {
    let tower = tower().await;
    let (player, rival) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    let defended = rival.share_match(player.attack_and_forfeit().await.id).await;
    let attacked = rival.attack_and_forfeit().await.id;
    Browser::admin(&tower).await.submit("/admin/players/1", &[("order", "rename"), ("name", "Corvin")]).await;
    player.delete().await;
    tower.after(7 * DAY).await;

    assert_eq!(rows_of_the_first_account(&tower).await, [0; 4]);
    assert_named_nowhere(&tower, "Aldric").await;
    assert_named_nowhere(&tower, "Corvin").await;
    assert_eq!(rival.rivals().await, [ERASED; 2]);
    for (path, title, ending) in [
        (defended, "[deleted] against Brenna", "[deleted] concedes"),
        (rival.share_match(attacked).await, "Brenna against [deleted]", "Brenna concedes"),
    ] {
        let replay: Replay = tower.get(&path).await.accepted();
        assert_eq!((&*replay.recording.title, &*replay.recording.ending), (title, ending));
        assert_eq!(replay.prove(), Proof::Verified);
    }
    assert_eq!(super::rival(&rival.attack_and_forfeit().await), ECHO);
}

#[tokio::test]
async fn an_erasure_reaches_a_replay_that_has_outlived_its_match_and_a_name_from_before_a_reset() {
    let tower = tower().await;
    let [quitter, stayer] = tower.matched().await;
    quitter.reset().await;
    let replay = stayer.share_match(stayer.concede().await.id).await;
    tower.after(31 * DAY).await;
    assert_eq!(tower.count("SELECT COUNT(*) FROM matches").await, 0);
    quitter.delete().await;
    tower.after(7 * DAY).await;
    assert_named_nowhere(&tower, "Aldric").await;
    assert_eq!(tower.get(&replay).await.status, 200);
}

#[tokio::test]
async fn a_reset_in_mid_match_leaves_the_opponent_a_match_that_ends_and_the_new_character_out_of_it() {
    let tower = tower().await;
    let [quitter, stayer] = tower.matched().await;
    quitter.reset().await;
    assert_eq!(
        quitter.send("create", json!({"request_id": "anew", "class": "mage", "name": "Morwen"})).await.status,
        200
    );
    stayer.concede().await;
    assert_eq!(stayer.career().await.engaged, None);
    assert_eq!((quitter.career().await, quitter.lobby().await.current_match), Default::default());
}

#[tokio::test]
async fn a_deleted_account_leaves_the_boards_its_profile_and_the_draw_at_once_and_returns_if_it_is_kept() {
    let tower = tower().await;
    let (leaver, other) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    let (key, code) =
        (leaver.recovery_code().await, leaver.must(Command::Code { wait: false }).await.code.unwrap().code);
    let seen = async || {
        let board: Rankings = other.ask("rankings", json!({"board": "power"})).await;
        let profile = tower.get("/players/Aldric").await.status.as_u16();
        (
            board.rows.len(),
            board.own.unwrap().rank,
            profile,
            super::rival(&other.attack_and_forfeit().await).to_owned(),
        )
    };
    leaver.delete().await;
    assert_eq!(seen().await, (1, 1, 404, ECHO.into()));
    other.command(Command::Challenge { code, mode: None }).await.assert_refused(
        422,
        "foul",
        "Nobody has that code",
    );

    tower.recover(&key).await.send("keep_account", json!({})).await.accepted::<()>();
    assert_eq!(seen().await, (2, 2, 200, "Aldric".into()));
}

#[tokio::test]
async fn a_deleted_account_takes_no_weekly_rank_from_those_who_stay() {
    let tower = tower().await;
    let (stayer, leaver) = (tower.duellist("Aldric").await, tower.duellist("Brenna").await);
    for player in [&leaver, &stayer, &stayer] {
        player.attack_and_forfeit().await;
    }
    leaver.delete().await;
    tower.after(3 * DAY).await;
    assert_eq!(stayer.career().await.prize.unwrap().rank, Some(1));
}
