//! One window plays at a time, and each answer names the build.

use doors::game::Answer;
use doors::{BUILD_HEADER, WINDOW_HEADER};
use engine::account::Provenance;
use engine::door::Look;

use crate::driver::{Player, Reply, Tower};

const LOOK: &str = r#"{"request_id": "look"}"#;

async fn from_window(player: &Player, window: &str, door: &str, body: &'static str) -> Reply {
    player.tower.request(player.post(door).header(WINDOW_HEADER, window), body).await
}

async fn claim(player: &Player, window: &str) {
    assert_eq!(from_window(player, window, "guest", "{}").await.status, 200);
}

#[tokio::test]
async fn the_newest_window_takes_over_even_across_a_restart() {
    let player = Tower::open().await.warrior("Aldric").await;
    claim(&player, "older").await;
    from_window(&player, "older", "pulse", "{}").await.accepted::<()>();
    claim(&player, "newer").await;
    player.tower.restart().await;
    for (door, body) in [("look", LOOK), ("snapshot", "{}"), ("pulse", "{}")] {
        from_window(&player, "older", door, body).await.assert_refused(409, "superseded", "another window");
    }
    player.assert_in_step().await;
    from_window(&player, "newer", "look", LOOK).await.accepted::<Answer>();
}

#[tokio::test]
async fn a_new_guests_first_window_holds_the_account() {
    let tower = Tower::open().await;
    let mut player = tower.guest().await;
    let welcome = tower.request(crate::driver::post("guest").header(WINDOW_HEADER, "first"), "{}").await;
    player.cookie = welcome.header("set-cookie").split(';').next().unwrap().to_owned();
    from_window(&player, "first", "pulse", "{}").await.accepted::<()>();
    from_window(&player, "other", "pulse", "{}").await.assert_refused(409, "superseded", "another window");
}

#[tokio::test]
async fn a_program_that_names_no_window_plays_alongside() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    claim(&player, "only").await;
    assert_eq!(player.send_raw("guest", "{}").await.status, 200);
    player.act(Look {}).await;
    from_window(&player, "only", "look", LOOK).await.accepted::<Answer>();
}

#[tokio::test]
async fn a_window_id_is_short_and_plain() {
    let player = Tower::open().await.guest().await;
    for window in ["", "two words", "semi;colon", &"w".repeat(65)] {
        from_window(&player, window, "guest", "{}").await.assert_refused(400, "malformed", WINDOW_HEADER);
    }
}

#[tokio::test]
async fn the_build_outlasts_a_restart_but_not_a_new_page() {
    let player = Tower::open().await.guest().await;
    let build = async || player.send_raw("pulse", "{}").await.header(BUILD_HEADER).to_owned();
    let first = build().await;
    player.tower.restart().await;
    assert_eq!(build().await, first);

    let site = player.tower.folder().join("site");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(site.join("index.html"), "a new page").unwrap();
    player.tower.restart().await;
    assert_ne!(build().await, first);
}

#[tokio::test]
async fn a_page_of_an_older_build_buys_nothing_but_plays_on() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    player.tower.endow("Aldric", Provenance::Earned, 1000).await;
    player.resynchronise().await;
    let current = player.send_raw("pulse", "{}").await.header(BUILD_HEADER).to_owned();
    let from_build = async |build: &str, door: &str, body: &'static str| {
        player.tower.request(player.post(door).header(BUILD_HEADER, build), body).await
    };
    let expand = r#"{"request_id": "expand", "bag": "inventory", "slots": 90}"#;

    from_build("older", "expand", expand).await.assert_refused(409, "repriced", "price may have changed");
    player.assert_in_step().await;
    from_build("older", "look", LOOK).await.accepted::<Answer>();
    let bought: Answer = from_build(&current, "expand", expand).await.accepted();
    // A purchase that was made before the upgrade still gets its answer.
    assert_eq!(from_build("older", "expand", expand).await.accepted::<Answer>().revision, bought.revision);
}
