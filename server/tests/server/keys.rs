//! Recovery codes, signing out, the age question, and a local game's player.

use std::net::TcpListener;

use axum::http::header;
use doors::account::AccountAccess;
use doors::game::Snapshot;
use serde_json::json;
use server::local::LocalGame;
use service::identity::SignInConfig;

use crate::driver::{Options, Player, Tower};

async fn assert_signed_out(player: &Player) {
    player.send("snapshot", json!({})).await.assert_refused(401, "no_session", "not signed in");
}

#[tokio::test]
async fn the_latest_code_opens_the_account_however_it_is_typed_and_is_stored_as_a_hash() {
    let tower = Tower::open().await;
    let player = tower.warrior("Aldric").await;
    let (old, code) = (player.recovery_code().await, player.recovery_code().await);
    let sloppy = code.to_lowercase().replace('-', " ").replace('0', "o").replace('1', "l");
    assert_eq!(tower.recover(&sloppy).await.snapshot().await, player.snapshot().await);

    tower.guest().await.send("recover", json!({"code": old})).await.assert_refused(
        422,
        "wrong_code",
        "no account",
    );
    let stored = format!("{:?}", tower.keep.contents().await);
    assert!(!stored.contains(&code) && !stored.contains(&code.replace('-', "")));
}

#[tokio::test]
async fn guesses_are_counted_by_address_and_not_by_guest() {
    let tower = Tower::open().await;
    let code = tower.warrior("Aldric").await.recovery_code().await;
    for _ in 0..10 {
        let guess = tower.guest().await.send("recover", json!({"code": "AAAAA"})).await;
        guess.assert_refused(422, "wrong_code", "no account");
    }
    let right = tower.guest().await.send("recover", json!({"code": code})).await;
    right.assert_refused(429, "too_many_guesses", "5 min");
    tower.pass_seconds(5 * 60);
    assert!(tower.recover(&code).await.snapshot().await.account.is_some());
}

#[tokio::test]
async fn a_browser_cannot_throw_away_the_only_key() {
    let tower = Tower::open().await;
    let (player, code) = (tower.warrior("Aldric").await, tower.warrior("Brann").await.recovery_code().await);
    player.send("sign_out", json!({})).await.assert_refused(422, "no_way_back", "only key");
    player.send("recover", json!({"code": code})).await.assert_refused(422, "no_way_back", "only key");
    player.assert_in_step().await;
}

#[tokio::test]
async fn an_account_that_is_left_for_another_is_given_a_code_only_if_it_has_no_other_key() {
    let tower = Tower::open().await;
    let (mut player, code) =
        (tower.warrior("Aldric").await, tower.warrior("Brann").await.recovery_code().await);
    let wrong = player.send("recover", json!({"code": "AAAAA", "make_code": true})).await;
    wrong.assert_refused(422, "wrong_code", "no account");
    assert!(player.send("membership", json!({})).await.accepted::<AccountAccess>().is_only_key);

    let mut open = async |code: &str| {
        let reply = player.send("recover", json!({"code": code, "make_code": true})).await;
        player.take_cookie(&reply);
        (player.snapshot().await.account.unwrap().hero.name.unique_key(), reply.accepted::<Option<String>>())
    };
    let (name, way_back) = open(&code).await;
    assert_eq!(name, "brann");
    assert_eq!(open(&way_back.unwrap()).await, ("aldric".into(), None));
    assert_eq!(open(&code).await, ("brann".into(), None));
}

#[tokio::test]
async fn signing_out_ends_this_session_or_all_of_them() {
    let tower = Tower::open().await;
    let (first, bystander) = (tower.warrior("Aldric").await, tower.warrior("Brann").await);
    let code = first.recovery_code().await;
    let (second, third) = (tower.recover(&code).await, tower.recover(&code).await);
    third.send("sign_out", json!({})).await.accepted::<()>();
    assert_signed_out(&third).await;
    first.assert_in_step().await;

    second.send("sign_out", json!({"everywhere": true})).await.accepted::<()>();
    assert_signed_out(&first).await;
    assert_signed_out(&second).await;
    bystander.assert_in_step().await;
}

#[tokio::test]
async fn the_age_question_comes_before_a_character_and_keeps_only_a_band() {
    let admission = SignInConfig { asks_age: true, ..SignInConfig::default() };
    let tower = Tower::with(Options { admission, ..Options::default() }).await;
    let child = tower.guest().await;
    child.send("age", json!({"years": 12})).await.assert_refused(403, "too_young", "Nothing about you");
    assert_signed_out(&child).await;
    assert_eq!(tower.count("SELECT COUNT(*) FROM accounts").await, 0);

    let (guest, create) = (tower.guest().await, json!({"class": "mage", "name": "Morwen"}));
    assert!(guest.send("membership", json!({})).await.accepted::<AccountAccess>().asks_age);
    guest.send("create", create.clone()).await.assert_refused(403, "age_unanswered", "age");
    guest.send("age", json!({"years": 13})).await.accepted::<()>();
    assert_eq!(guest.send("create", create).await.status, 200);
    guest.send("age", json!({"years": 5})).await.assert_refused(422, "age_not_asked", "not being asked");
    assert_eq!(tower.count("SELECT COUNT(*) FROM accounts WHERE age_band = '13-17'").await, 1);
}

#[test]
fn a_local_game_signs_the_same_player_in_at_each_start_without_a_cookie() {
    let (folder, runtime) = (tempfile::tempdir().unwrap(), tokio::runtime::Runtime::new().unwrap());
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let launch = |door: &str| {
        let game = LocalGame::start(folder.path(), taken.local_addr().unwrap().port()).unwrap();
        runtime.block_on(async {
            let browser =
                reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).build().unwrap();
            let guessed = browser.get(format!("{}0", game.entrance())).send().await.unwrap();
            assert_eq!(guessed.status(), 404);
            let entered = browser.get(game.entrance()).send().await.unwrap();
            let cookie = entered.headers()[header::SET_COOKIE].to_str().unwrap().split(';').next().unwrap();
            let request = browser.post(format!("http://127.0.0.1:{}/api/{door}", game.port()));
            let arguments = json!({"request_id": "1", "class": "mage", "name": "Morwen"});
            request
                .header(header::COOKIE, cookie)
                .json(&arguments)
                .send()
                .await
                .unwrap()
                .text()
                .await
                .unwrap()
        })
    };
    launch("create");
    let snapshot: Snapshot = serde_json::from_str(&launch("snapshot")).unwrap();
    assert_eq!(snapshot.account.unwrap().hero.name.as_str(), "Morwen");
}
