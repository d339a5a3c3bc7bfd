//! The cut, the boards and profiles.

use doors::pvp::{Profile, Rankings};
use serde_json::json;

use super::{DAY, tower, tower_with};
use crate::driver::{Player, floor};

async fn board(viewer: &Player, board: &str) -> Rankings {
    viewer.ask("rankings", json!({ "board": board })).await
}

fn names(rankings: &Rankings) -> Vec<&str> {
    rankings.rows.iter().map(|row| row.name.as_str()).collect()
}

async fn reach_the_second_floor(player: &mut Player) {
    while player.account().climb.open == floor(1) {
        player.hunt().await;
    }
    player.travel(floor(2)).await;
}

#[tokio::test]
async fn a_board_is_cut_daily_and_a_week_without_a_match_leaves_it() {
    let tower = tower().await;
    let [home, away] = tower.matched().await;
    home.concede().await;
    tower.after(60 * 60).await;
    let stale = board(&home, "competitive").await;
    assert_eq!((stale.rows.len(), stale.own, stale.age_millis), (0, None, 3_600_000));

    tower.after(DAY).await;
    let fresh = board(&home, "competitive").await;
    assert_eq!((names(&fresh), fresh.age_millis), (vec!["Brenna", "Aldric"], 0));
    assert_eq!(fresh.own.map(|own| (own.rank, own.score)), Some((2, 984)));
    assert_eq!(board(&away, "auto").await.rows, []);
    tower.after(6 * DAY).await;
    assert_eq!(board(&home, "competitive").await.rows, []);
}

#[tokio::test]
async fn a_tie_goes_to_the_first_there_and_a_viewer_below_the_rows_has_a_true_rank() {
    let tower = tower_with(&[("board_rows", "1")]).await;
    let (mut late, mut early) = (tower.warrior("Aldric").await, tower.warrior("Brenna").await);
    let grounded = tower.warrior("Corvin").await;
    reach_the_second_floor(&mut early).await;
    tower.pass_seconds(1);
    reach_the_second_floor(&mut late).await;
    tower.after(0).await;
    let climb = board(&late, "climb").await;
    assert_eq!((names(&climb), climb.own.as_ref().unwrap().rank), (vec!["Brenna"], 2));
    assert_eq!(board(&grounded, "climb").await.own, None);
    assert_eq!(board(&grounded, "power").await.own.unwrap().rank, 3);
}

#[tokio::test]
async fn a_profile_is_public_and_holds_no_id_wallet_or_hidden_rating() {
    let tower = tower().await;
    let (attacker, defender) = (tower.duellist("Sir Aldric").await, tower.duellist("Brenna").await);
    attacker.attack_and_forfeit().await;
    let reply = defender.send_raw("profile", r#"{"name": "sir aldric"}"#).await;
    let profile: Profile = reply.accepted();
    assert_eq!((profile.records[0].unwrap().rating, profile.records[1]), (1338, None));
    assert!(!reply.text().contains("wallet") && !reply.text().contains("account"));

    let page = tower.get("/players/Sir%20Aldric").await;
    assert!(page.text().contains("Sir Aldric") && page.text().contains("Rare 1338"), "{}", page.text());
    assert!(!tower.get("/players/Brenna").await.text().contains("1662"));
    for nobody in ["Nobody", "%00", "%3Cscript%3E"] {
        assert_eq!(tower.get(&format!("/players/{nobody}")).await.status, 404);
    }
}

#[tokio::test]
async fn a_banned_player_is_neither_ranked_nor_attacked() {
    let tower = tower().await;
    tower.duellist("Aldric").await;
    let honest = tower.duellist("Brenna").await;
    tower
        .tamper("INSERT INTO sanctions SELECT id, 'banned', '' FROM accounts WHERE folded_name = 'aldric'")
        .await;
    let power = board(&honest, "power").await;
    assert_eq!((names(&power), power.own.as_ref().unwrap().rank), (vec!["Brenna"], 1));
    assert_eq!(super::rival(&honest.attack_and_forfeit().await), engine::pvp::ECHO);
}
