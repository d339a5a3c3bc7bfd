//! Several servers on one database.

use std::time::Duration;

use doors::WINDOW_HEADER;
use service::audit::audit;
use store::{AccountId, Notification};

use crate::driver::Tower;

#[tokio::test]
async fn a_player_alternates_between_servers_at_every_door_and_outlives_one() {
    let first = Tower::open().await;
    let (mut other, mut player) = (first.twin().await, first.warrior("Aldric").await);
    for _ in 0..12 {
        std::mem::swap(&mut player.tower, &mut other);
        if player.account().fight.is_some() {
            player.play_round().await;
        } else {
            player.engage().await;
        }
        player.assert_in_step().await;
    }
    player.tower.game().close().await;
    player.tower = other;
    player.assert_in_step().await;
    assert_eq!(audit(player.tower.game().store()).await.unwrap().differences, []);
}

#[tokio::test]
async fn a_takeover_on_one_server_holds_on_the_other_and_is_announced() {
    let player = Tower::open().await.warrior("Aldric").await;
    let (here, there) = (&player.tower, &player.tower.twin().await);
    let ask = async |tower: &Tower, door: &str, window: &str| {
        tower.request(player.post(door).header(WINDOW_HEADER, window), "{}").await
    };
    assert_eq!(ask(here, "guest", "older").await.status, 200);

    // SQLite carries no notifications between processes.
    let in_sqlite = here.keep.database().file().is_some();
    let mut notices = if in_sqlite { there } else { here }.game().store().notices();
    let newcomer = there.warrior("Brann").await;
    there.request(newcomer.post("guest").header(WINDOW_HEADER, "only"), "{}").await;
    let heard = notices.any_of(&[Notification::Account(AccountId(2))]);
    tokio::time::timeout(Duration::from_secs(30), heard).await.unwrap();

    assert_eq!(ask(there, "guest", "newer").await.status, 200);
    ask(here, "pulse", "older").await.assert_refused(409, "superseded", "another window");
}
