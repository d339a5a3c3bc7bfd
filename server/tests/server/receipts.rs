//! A request takes effect once, however it is repeated or raced.

use futures::future::join_all;
use serde_json::json;
use store::RECEIPTS_KEPT;

use crate::driver::{Player, Reply, Tower};

fn accepted(replies: &[Reply]) -> usize {
    replies.iter().filter(|reply| reply.status == 200).count()
}

/// One account in the middle of a battle, through each of two servers.
async fn fighting_through_two_servers() -> [Player; 2] {
    let mut here = Tower::open().await.warrior("Aldric").await;
    here.engage().await;
    let mut there = here.clone();
    there.tower = here.tower.twin().await;
    [here, there]
}

#[tokio::test]
async fn a_repeated_request_gets_the_same_answer_even_after_a_restart() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    player.engage().await;
    let round = json!(player.next_round());
    let first = player.send("round", round.clone()).await;
    assert_eq!(first.status, 200);

    player.tower.pass_seconds(30);
    player.tower.restart().await;
    assert_eq!(player.send("round", round).await.text(), first.text());
    assert_eq!(player.snapshot().await.revision, player.revision + 1);
}

#[tokio::test]
async fn an_id_cannot_be_reused_for_other_arguments_or_another_door() {
    let player = Tower::open().await.warrior("Aldric").await;
    assert_eq!(player.send("engage", json!({"request_id": "a", "spawn": 1})).await.status, 200);
    assert_eq!(player.send("look", json!({"request_id": "b"})).await.status, 200);
    let before = player.snapshot().await;

    for (door, arguments) in
        [("engage", json!({"request_id": "a", "spawn": 2})), ("forfeit", json!({"request_id": "b"}))]
    {
        player.send(door, arguments).await.assert_refused(409, "reused_request_id", "already used");
    }
    assert_eq!(player.snapshot().await, before);
}

#[tokio::test]
async fn old_receipts_are_cleared_and_recent_ones_kept() {
    let player = Tower::open().await.warrior("Aldric").await;
    let look = async |id: u64| player.send("look", json!({"request_id": id.to_string()})).await;
    let mut replies = Vec::new();
    for id in 0..RECEIPTS_KEPT + 100 {
        replies.push(look(id).await);
    }
    assert_eq!(look(100).await.text(), replies[100].text());
    assert!(player.tower.count("SELECT COUNT(*) FROM receipts").await < RECEIPTS_KEPT.cast_signed() + 50);
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_copies_of_a_request_play_one_round_and_all_get_its_answer() {
    let players = fighting_through_two_servers().await;
    let round = json!(players[0].next_round());
    let replies =
        join_all(players.iter().cycle().take(12).map(|player| player.send("round", round.clone()))).await;

    assert!(replies.iter().all(|reply| reply.status == 200 && reply.body == replies[0].body), "{replies:?}");
    assert_eq!(players[1].snapshot().await.revision, players[1].revision + 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn of_racing_orders_for_one_round_exactly_one_is_played() {
    let players = fighting_through_two_servers().await;
    let replies = join_all(players.iter().cycle().take(12).enumerate().map(|(id, player)| {
        let mut round = json!(player.next_round());
        round["request_id"] = id.to_string().into();
        player.send("round", round)
    }))
    .await;

    assert_eq!(accepted(&replies), 1);
    for reply in replies.iter().filter(|reply| reply.status != 200) {
        reply.assert_refused(422, "wrong_round", "round 2");
    }
    assert_eq!(players[0].snapshot().await, players[1].snapshot().await);
}

#[tokio::test(flavor = "multi_thread")]
async fn of_racing_claims_each_name_goes_to_exactly_one_guest() {
    let tower = Tower::open().await;
    let guests = join_all((0..12).map(|_| tower.guest())).await;
    let names = ["Aldric", "ALDRIC", "Brann", "Corwin"].into_iter().cycle();
    let claims = guests
        .iter()
        .zip(names)
        .map(|(guest, name)| guest.send("create", json!({"class": "mage", "name": name})));
    let replies = join_all(claims).await;

    assert_eq!(accepted(&replies), 3);
    for (guest, reply) in guests.iter().zip(&replies).filter(|(_, reply)| reply.status != 200) {
        reply.assert_refused(422, "name_taken", "taken");
        guest.assert_in_step().await;
    }
}
