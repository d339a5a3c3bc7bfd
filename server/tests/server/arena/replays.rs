//! Sharing a battle, and the viewer's data.

use doors::pvp::Shared;
use engine::battle::Event;
use engine::replay::{Proof, Replay};
use serde_json::{Value, json};

use super::tower;
use crate::driver::{Player, Tower};

async fn watch(player: &Player, fought: Value) -> Replay {
    let Shared { path } = player.ask("share", fought).await;
    player.tower.get(&format!("{path}/data")).await.accepted()
}

#[tokio::test]
async fn a_finished_battle_plays_without_an_account_long_after() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    player.engage().await;
    player.play_round().await;
    player.send_raw("share", r#"{"battle": 1}"#).await.assert_refused(422, "foul", "has not ended");
    player.fight_to_the_end().await;
    let shared: Shared = player.ask("share", json!({ "battle": 1 })).await;
    assert_eq!(player.ask::<Shared>("share", json!({ "battle": 1 })).await, shared);

    for _ in 0..20 {
        player.engage().await;
        player.act(engine::door::Forfeit {}).await;
    }
    player.send_raw("share", r#"{"battle": 1}"#).await.assert_refused(422, "foul", "no longer kept");
    assert_eq!(watch(&player, json!({ "battle": 21 })).await.recording.ending, "Forfeited");
    let replay: Replay = tower.get(&format!("{}/data", shared.path)).await.accepted();
    assert_eq!(replay.prove(), Proof::Verified);
    assert!(matches!(replay.footage[0].last().unwrap().events.last(), Some(Event::Ended { .. })));
    for unknown in
        ["/replay/0123/data", "/replay/%00/data", "/rehearsal/M-NONE/1/data", "/rehearsal/U-MAGE/4/data"]
    {
        assert_eq!(tower.get(unknown).await.status, 404);
    }
}

#[tokio::test]
async fn only_its_players_can_share_a_match() {
    let tower = tower().await;
    let [home, away] = tower.matched().await;
    home.give_orders().await;
    away.give_orders().await;
    let fought = json!({ "match": away.concede().await.id });
    let replay = watch(&home, fought.clone()).await;
    assert_eq!((replay.prove(), replay.footage[0].len()), (Proof::Verified, 1));
    assert_eq!(replay.recording.ending, "Brenna concedes");
    let stranger = tower.warrior("Corvin").await;
    stranger.send_raw("share", fought.to_string()).await.assert_refused(422, "foul", "no longer kept");
}

#[tokio::test]
async fn a_dead_link_is_a_page_that_leads_to_the_game() {
    let tower = Tower::open().await;
    for (path, words) in [("/replay/0123", "no replay at this link"), ("/rehearsal/M-NONE/1", "no such move")]
    {
        let page = tower.get(path).await;
        assert_eq!(page.status, 404);
        assert!(
            page.text().contains(words) && page.text().contains(r#"<a href="/">Climb the tower</a>"#),
            "{}",
            page.text()
        );
    }
}
