//! Guests and their cookies.

use axum::http::header;
use serde_json::{Value, json};

use crate::driver::{Tower, post};

#[tokio::test]
async fn a_guest_gets_a_cookie_that_scripts_and_other_sites_cannot_use() {
    let reply = Tower::open().await.request(post("guest"), "{}").await;
    assert_eq!(reply.accepted::<Value>(), json!({"returning": false}));
    let cookie = reply.header("set-cookie");
    assert!(["HttpOnly", "SameSite=Lax", "Max-Age="].iter().all(|part| cookie.contains(part)), "{cookie}");
}

#[tokio::test]
async fn a_returning_guest_keeps_the_account_among_other_cookies() {
    let player = Tower::open().await.warrior("Aldric").await;
    let jar = format!("flavour=crème; {}; theme=dark", player.cookie);
    let reply = player.tower.request(post("guest").header(header::COOKIE, jar.as_bytes()), "{}").await;
    assert_eq!(reply.accepted::<Value>(), json!({"returning": true}));
    assert!(reply.header("set-cookie").starts_with(&player.cookie));
    assert_eq!(player.tower.count("SELECT COUNT(*) FROM accounts").await, 1);
}

#[tokio::test]
async fn the_database_holds_no_token() {
    let player = Tower::in_a_file().await.guest().await;
    player.tower.game().close().await;
    let (_, token) = player.cookie.split_once('=').unwrap();
    let stored = std::fs::read(player.tower.database_file()).unwrap();
    assert_eq!(player.tower.count("SELECT COUNT(*) FROM sessions").await, 1);
    assert!(!String::from_utf8_lossy(&stored).contains(token));
}

#[tokio::test]
async fn two_games_on_one_host_do_not_share_a_cookie() {
    let (one, other) = (Tower::with_secret(1).await.guest().await, Tower::with_secret(2).await.guest().await);
    assert_ne!(one.cookie.split('=').next(), other.cookie.split('=').next());
}

#[tokio::test]
async fn rolls_differ_by_account_and_by_secret() {
    let tower = Tower::with_secret(1).await;
    let (first, second) = (tower.warrior("Aldric").await, tower.warrior("Brann").await);
    let elsewhere = Tower::with_secret(2).await.warrior("Aldric").await;
    assert_ne!(first.pool().spawns, second.pool().spawns);
    assert_ne!(first.pool().spawns, elsewhere.pool().spawns);
}
