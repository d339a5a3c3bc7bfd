//! Bad input gets a 4xx that names the cause, and changes nothing.

use axum::http::{Request, header};
use serde_json::{Value, json};

use crate::driver::Tower;

const LOOK: &str = r#"{"request_id": "look"}"#;

#[tokio::test]
async fn a_door_takes_only_json_by_post_at_its_own_path() {
    let player = Tower::open().await.warrior("Aldric").await;
    let tower = &player.tower;
    let form = Request::post("/api/look").header(header::CONTENT_TYPE, "text/plain");
    tower.request(form.header(header::COOKIE, &player.cookie), LOOK).await.assert_refused(
        415,
        "not_json",
        "application/json",
    );
    tower.request(player.post("look").method("GET"), LOOK).await.assert_refused(405, "not_post", "POST");
    player.send_raw("win", LOOK).await.assert_refused(404, "unknown_door", "no such door");
    player.assert_in_step().await;
}

#[tokio::test]
async fn a_request_id_is_short_printable_text() {
    let player = Tower::open().await.warrior("Aldric").await;
    for id in ["", "a\0b", &"x".repeat(129)] {
        player.send("look", json!({"request_id": id})).await.assert_refused(400, "malformed", "request_id");
    }
    player.assert_in_step().await;
}

#[tokio::test]
async fn a_character_needs_a_starting_class_and_a_free_legal_name() {
    let tower = Tower::open().await;
    let first = tower.warrior("Aldric").await;
    let guest = tower.guest().await;
    let create =
        async |class: Value, name: Value| guest.send("create", json!({"class": class, "name": name})).await;

    create(json!("jester"), json!("Brann")).await.assert_refused(422, "bad_class", "jester");
    create(json!(3), json!("Brann")).await.assert_refused(400, "malformed", "expected a string");
    create(json!("mage"), json!("B")).await.assert_refused(422, "bad_name", "3 to 16");
    create(json!("mage"), json!("<b>Brann</b>")).await.assert_refused(422, "bad_name", "letters");
    create(json!("mage"), json!(" aLDRIC ")).await.assert_refused(422, "name_taken", "taken");
    guest.send("look", json!({})).await.assert_refused(422, "no_character", "Create a character");
    guest.assert_in_step().await;

    let again = first.send("create", json!({"class": "mage", "name": "Brann"})).await;
    again.assert_refused(422, "character_exists", "already");
    first.assert_in_step().await;
    assert_eq!(create(json!("mage"), json!("Brann")).await.status, 200);
}

#[tokio::test]
async fn only_an_opened_floor_can_be_travelled_to() {
    let player = Tower::open().await.warrior("Aldric").await;
    let travel = async |floor: Value| player.send("travel", json!({"floor": floor})).await;
    travel(json!(2)).await.assert_refused(422, "floor_sealed", "sealed");
    travel(json!(1)).await.assert_refused(422, "already_there", "already");
    for floor in [json!(0), json!(-1), json!(122), json!(1.5), json!(1e300), json!("2"), json!(null)] {
        travel(floor).await.assert_refused(400, "malformed", "expected");
    }
    player.assert_in_step().await;
}

#[tokio::test]
async fn a_battle_needs_someone_to_fight() {
    let player = Tower::open().await.warrior("Aldric").await;
    player.send("engage", json!({"spawn": 99})).await.assert_refused(
        422,
        "no_such_spawn",
        "not on this floor",
    );
    player.send("engage", json!({"spawn": -1})).await.assert_refused(400, "malformed", "-1");
    player.send("challenge", json!({})).await.assert_refused(422, "no_boss", "no boss");
    player.send("forfeit", json!({})).await.assert_refused(422, "no_battle", "no battle");
    player.assert_in_step().await;
}

#[tokio::test]
async fn a_round_takes_only_legal_orders_for_the_round_at_hand() {
    let mut player = Tower::open().await.warrior("Aldric").await;
    player.engage().await;
    let amended = async |pointer: &str, value: Value| {
        let mut round = json!(player.next_round());
        *round.pointer_mut(pointer).unwrap() = value;
        player.send("round", round).await
    };
    for (order, words) in [
        (json!({"action": "move", "slot": 9, "target": 0}), "no move in slot 9"),
        (json!({"action": "move", "slot": 0, "target": 3}), "cannot aim at position 3"),
        (json!({"action": "wait"}), "cannot wait"),
        (json!(null), "needs an order"),
    ] {
        amended("/units/1", order).await.assert_refused(422, "illegal_order", words);
    }
    amended("/units/1", json!({"action": "win"})).await.assert_refused(400, "malformed", "`win`");
    amended("/round", json!(2)).await.assert_refused(422, "wrong_round", "round 1");
    player.send("engage", json!({"spawn": 1})).await.assert_refused(422, "in_battle", "BATTLE");
    player.assert_in_step().await;
}
