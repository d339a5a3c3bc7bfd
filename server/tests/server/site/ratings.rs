//! Rating a creature.

use axum::http::{Request, header};

use super::{Browser, MISCHIEF, assert_no_formula, assert_only_text, assert_page, assert_says, leads_to};
use crate::driver::Tower;

const PAGE: &str = "/codex/creatures/DFMC-004";
const FORM: &str = "/codex/creatures/DFMC-004/rating";

async fn show_averages(admin: &Browser, shown: bool) {
    admin.submit("/admin/feedback/averages", &[("shown", &shown.to_string())]).await;
}

#[tokio::test]
async fn averages_are_public_only_while_an_admin_has_them_so() {
    let tower = Tower::open().await;
    let (player, admin) = (Browser::of(&tower.warrior("Aldric").await), Browser::admin(&tower).await);
    player.submit(FORM, &[("rating", "4")]).await;
    let is_public = async || player.read(PAGE).await.contains("4.0 of 5");
    assert!(!is_public().await);
    assert_says(&admin.read("/admin/review/DFMC-004").await, "4.0 of 5");

    show_averages(&admin, true).await;
    assert!(is_public().await);
    show_averages(&admin, false).await;
    assert!(!is_public().await);
    assert_says(&admin.read("/admin/log").await, "Keeper set public averages");
}

#[tokio::test]
async fn each_player_has_one_rating_and_can_change_it() {
    let tower = Tower::open().await;
    let (one, other) =
        (Browser::of(&tower.warrior("Aldric").await), Browser::of(&tower.warrior("Brenna").await));
    one.submit(FORM, &[("rating", "1"), ("tag", "Too weak")]).await;
    one.submit(FORM, &[("rating", "5"), ("tag", "Fun to use"), ("comment", "Quick as dust")]).await;
    other.submit(FORM, &[("rating", "2"), ("tag", "Fun to use"), ("tag", "Confusing")]).await;

    show_averages(&Browser::admin(&tower).await, true).await;
    let page = other.read(PAGE).await;
    assert_says(
        &page,
        "3.5 of 5, from 2 ratings Too weak 0 Too strong 0 Boring kit 0 Fun to use 2 Confusing 1",
    );
    assert!(!page.contains("Quick as dust"), "a comment is for admins alone");
    assert_says(&one.read(PAGE).await, "Quick as dust");
    assert_eq!(tower.count("SELECT COUNT(*) FROM creature_ratings").await, 3);
}

#[tokio::test]
async fn a_refused_rating_says_why_and_keeps_what_was_typed() {
    let tower = Tower::open().await;
    let player = Browser::of(&tower.warrior("Aldric").await);
    let codex = tower.game().codex();
    let blocked = codex
        .blocked_words
        .iter()
        .map(|entry| format!("what a {}", entry.word))
        .find(|text| codex.blocks_text(text));
    for (stars, comment, reason) in [
        ("0", "Well drawn", "1 to 5 stars"),
        ("6", "Well drawn", "1 to 5 stars"),
        ("3", &"é".repeat(501), "this one has 501"),
        ("3", &blocked.unwrap(), "not allowed"),
    ] {
        let reply = player.post(FORM, &[("rating", stars), ("comment", comment)]).await;
        assert_page(&reply, 422, reason);
        assert_page(&reply, 422, comment);
    }
    assert_eq!(tower.count("SELECT COUNT(*) FROM creature_ratings").await, 0);
    assert_eq!(
        leads_to(&player.get(FORM).await),
        format!("{PAGE}#rating"),
        "a reload leads back to the form"
    );
    player.submit(FORM, &[("rating", "3"), ("comment", &"é".repeat(500))]).await;
}

#[tokio::test]
async fn only_a_player_rates_and_only_so_often() {
    let tower = Tower::open().await;
    let (player, guest) = (Browser::of(&tower.warrior("Aldric").await), Browser::of(&tower.guest().await));
    assert_page(&guest.post(FORM, &[("rating", "3")]).await, 401, "Only a player");
    let foreign = Request::post(FORM)
        .header(header::COOKIE, &player.cookie)
        .header(header::ORIGIN, "https://other.test");
    let foreign = foreign.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded");
    assert_page(&tower.request(foreign, "rating=3").await, 403, "another site");

    for _ in 0..10 {
        player.submit(FORM, &[("rating", "3")]).await;
    }
    assert_page(&player.post(FORM, &[("rating", "4")]).await, 429, "Wait a little");
    tower.pass_seconds(60);
    player.submit(FORM, &[("rating", "4")]).await;
}

#[tokio::test]
async fn a_comment_stays_text_and_an_admin_can_remove_it() {
    let tower = Tower::open().await;
    let (player, admin) = (Browser::of(&tower.warrior("Aldric").await), Browser::admin(&tower).await);
    player.submit(FORM, &[("rating", "4"), ("comment", &format!("{MISCHIEF}\0"))]).await;
    assert_only_text(&player.get(PAGE).await);
    assert_only_text(&admin.get("/admin/feedback").await);
    assert_only_text(&admin.get("/admin/review/DFMC-004").await);
    assert_no_formula(&admin.get("/admin/feedback.csv").await);

    let removal = [("account", "1"), ("form", "DFMC-004"), ("confirmed", "yes")];
    assert_page(&admin.post("/admin/feedback", &removal[..2]).await, 200, "Remove this rating?");
    admin.submit("/admin/feedback", &removal).await;
    show_averages(&admin, true).await;
    assert_says(&player.read(PAGE).await, "Nobody has rated it yet");
    assert_says(&admin.read("/admin/log").await, "Keeper remove rating #1 DFMC-004");
}
