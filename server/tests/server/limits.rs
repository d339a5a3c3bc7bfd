//! Rate limits stop a flood, and nothing else.

use engine::door::Look;
use serde_json::json;

use crate::driver::{Player, Reply, Tower, post};

/// Answers how many requests were served, and the first that was not.
async fn flood(send: impl AsyncFn() -> Reply) -> (usize, Reply) {
    for served in 0..2000 {
        let reply = send().await;
        if reply.status == 429 {
            reply.assert_refused(429, "rate_limited", "Too many requests");
            return (served, reply);
        }
    }
    panic!("the flood was never stopped");
}

async fn forfeit(player: &Player) -> Reply {
    player.send("forfeit", json!({})).await
}

#[tokio::test]
async fn a_flood_shuts_one_door_to_one_player_for_as_long_as_it_says() {
    let tower = Tower::open().await;
    let (mut flooder, other) = (tower.warrior("Aldric").await, tower.warrior("Brann").await);
    let (served, refused) = flood(async || forfeit(&flooder).await).await;
    assert_eq!((served, refused.header("retry-after")), (600, "1"));

    flooder.assert_in_step().await;
    flooder.act(Look {}).await;
    forfeit(&other).await.assert_refused(422, "no_battle", "no battle");

    // A clock that steps back does not lengthen the wait.
    tower.pass_seconds(-3600);
    assert_eq!(forfeit(&flooder).await.header("retry-after"), "1");
    tower.pass_seconds(1);
    assert_eq!(flood(async || forfeit(&flooder).await).await.0, 40);
}

#[tokio::test]
async fn one_address_makes_only_so_many_guests_and_its_players_still_return() {
    let tower = Tower::open().await;
    let player = tower.guest().await;
    let (served, refused) = flood(async || tower.request(post("guest"), "{}").await).await;
    assert_eq!((served, refused.header("retry-after"), refused.header("set-cookie")), (299, "3", ""));
    assert_eq!(tower.count("SELECT COUNT(*) FROM accounts").await, 300);
    assert_eq!(player.send_raw("guest", "{}").await.status, 200);

    tower.pass_seconds(3);
    service::jobs::run_once(&tower.game()).await;
    assert_eq!(flood(async || tower.request(post("guest"), "{}").await).await.0, 1);
}

#[tokio::test]
async fn one_address_reads_only_so_many_public_pages_and_can_still_load_the_game() {
    let tower = Tower::open().await;
    for _ in 0..2000 {
        assert_eq!(tower.get("/replay/none/data").await.status, 404);
    }
    let refused = tower.get("/codex").await;
    assert_eq!((refused.status.as_u16(), refused.header("retry-after")), (429, "1"));
    assert_eq!(tower.get("/codex.json").await.status, 200);
    tower.pass_seconds(1);
    assert_eq!(tower.get("/codex").await.status, 200);
}
