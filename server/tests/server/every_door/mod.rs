//! Every door against every kind of bad request. Doors and their arguments are discovered, so a new
//! door is covered as soon as it exists.

mod reference;
mod sample;

use axum::http::header;
use doors::routes;
use engine::dice::Seed;
use engine::door::Intent;
use engine::pvp::Command;
use engine::units::Floor;
use sample::{as_the_engine_reads, discover, places, with};
use serde_json::{Value, json};
use service::audit::audit;

use crate::driver::{HOST, Options, Player, Reply, Tower, post};

/// The doors by which someone without a session gets one.
const ENTRANCES: [&str; 1] = ["guest"];
const ANY: &str = r#"{"request_id": "any"}"#;

/// A game in which every system is open from the first floor.
async fn unlocked() -> Tower {
    let mut options = Options::default();
    let table = options.codex.text("unlocks.csv").unwrap();
    let (heading, rows) = table.split_once('\n').unwrap();
    let rows = rows.lines().map(|row| {
        let (system, rest) = row.split_once(',').unwrap();
        format!("{system},1,{}\n", rest.split_once(',').unwrap().1)
    });
    let table = format!("{heading}\n{}", rows.collect::<String>());
    options.codex.insert("unlocks.csv", &table);
    Tower::with(options).await
}

/// A player with creatures, gear and money.
async fn veteran(tower: &Tower, floor: i64) -> Player {
    let (class, floor) = ("mage".parse().unwrap(), Floor::new(floor).unwrap());
    let link = tower.game().demos.make(class, Seed(1), floor, |_| ()).await.unwrap().link;
    let signed_in = tower.get(&link).await;
    tower.player_with(signed_in.header("set-cookie").split(';').next().unwrap().to_owned()).await
}

async fn samples(tower: &Tower) -> Vec<(&'static str, Value)> {
    let mut samples = Vec::new();
    for door in routes() {
        samples.push((door, discover(&tower.guest().await, door).await));
    }
    assert!(samples.iter().any(|(door, arguments)| *door == "devour" && arguments["fodder"].is_u64()));
    samples
}

#[track_caller]
fn assert_refused_with_a_cause(reply: &Reply, door: &str, arguments: &Value) {
    assert!(reply.status.is_client_error(), "{door} answered {} to {arguments}", reply.status);
    let body: Value = serde_json::from_slice(&reply.body).unwrap();
    reply.assert_refused(reply.status.as_u16(), body["error"].as_str().unwrap(), " ");
}

#[tokio::test]
async fn a_stranger_and_another_sites_page_are_turned_away() {
    let tower = Tower::open().await;
    let player = tower.warrior("Aldric").await;
    let mut forger = player.clone();
    forger.cookie.push('0');
    let lookalikes = [format!("http://{HOST}.other.test"), format!("http://{HOST}:81")];
    let before = tower.keep.contents().await;
    for door in routes() {
        for origin in ["https://other.test", "null", &lookalikes[0], &lookalikes[1]] {
            let reply = tower.request(player.post(door).header(header::ORIGIN, origin), ANY).await;
            reply.assert_refused(403, "foreign_origin", "another site");
        }
        if !ENTRANCES.contains(&door) {
            tower.request(post(door), ANY).await.assert_refused(401, "no_session", "not signed in");
            forger.send_raw(door, ANY).await.assert_refused(401, "no_session", "not signed in");
        }
    }
    assert_eq!(tower.keep.contents().await, before);

    let ours = player.post("look").header(header::ORIGIN, format!("http://{HOST}"));
    assert_eq!(tower.request(ours, ANY).await.status, 200);
}

#[tokio::test]
async fn a_locked_door_says_so_whatever_its_arguments() {
    let tower = Tower::open().await;
    let (player, samples) = (tower.warrior("Aldric").await, samples(&tower).await);
    let (before, mut locked) = (tower.keep.contents().await, 0);
    for (door, arguments) in samples {
        let Some(system) = Intent::system_of(door).or(Command::system_of(door)) else { continue };
        let floor = tower.game().codex().opens_at(system).to_string();
        for body in [arguments.to_string(), "{".into(), "x".repeat(100_000)] {
            player.send_raw(door, body).await.assert_refused(403, "locked", &floor);
        }
        locked += 1;
    }
    assert!(locked >= 10, "only {locked} doors are locked");
    assert_eq!(tower.keep.contents().await, before);
}

#[tokio::test]
async fn an_unreadable_body_is_refused() {
    let tower = unlocked().await;
    let (player, samples) = (tower.warrior("Aldric").await, samples(&tower).await);
    let nested = format!(r#"{{"deep": {}{}}}"#, "[".repeat(5000), "]".repeat(5000));
    let oversized = json!({"request_id": "a", "padding": "x".repeat(100_000)}).to_string();
    let cases: [(&[u8], _, _, _); 6] = [
        (b"", 400, "malformed", "EOF"),
        (b"7", 400, "malformed", "invalid type"),
        (b"{\"request_id\": ", 400, "malformed", "EOF"),
        (b"{\"request_id\": \"\xff\"}", 400, "malformed", "invalid unicode"),
        (nested.as_bytes(), 400, "malformed", "recursion limit"),
        (oversized.as_bytes(), 413, "too_large", "65536 bytes"),
    ];
    let before = tower.keep.contents().await;
    for (door, arguments) in samples {
        for (body, status, code, words) in cases {
            let reply = player.send_raw(door, body.to_vec()).await;
            assert_eq!(reply.status, status, "{door} answered {} to a test of \"{words}\"", reply.text());
            reply.assert_refused(status, code, words);
        }
        if arguments["request_id"].is_string() {
            player.send_raw(door, "{}").await.assert_refused(400, "malformed", "missing field `request_id`");
        }
    }
    assert_eq!(tower.keep.contents().await, before);
}

/// Values that an argument like this one can never take.
fn impossible(argument: &Value) -> Vec<Value> {
    match argument {
        Value::Number(_) => {
            vec![json!("1"), json!([[]]), json!(true), json!(-1), json!(i64::MIN), json!(1e300)]
        }
        Value::String(_) | Value::Bool(_) => vec![json!(-7.5), json!([[]]), json!({"a": {"b": 1}})],
        Value::Array(_) | Value::Object(_) | Value::Null => vec![json!(-7.5)],
    }
}

#[tokio::test]
async fn an_argument_of_the_wrong_type_or_sign_or_size_is_refused() {
    let tower = unlocked().await;
    let (player, samples) = (veteran(&tower, 5).await, samples(&tower).await);
    let before = tower.keep.contents().await;
    for (door, arguments) in samples {
        for place in places(&arguments) {
            for value in impossible(arguments.pointer(&place).unwrap()) {
                let arguments = with(&arguments, &place, value);
                let reply = player.send_raw(door, arguments.to_string()).await;
                assert_refused_with_a_cause(&reply, door, &arguments);
            }
        }
    }
    assert_eq!(tower.keep.contents().await, before);
}

/// Values of the right type, at the edges where arithmetic, indexing and storage give way.
fn extreme(argument: &Value) -> Vec<Value> {
    match argument {
        Value::String(_) => ["", "\0", "'; --", "\u{202e}é🐉", &"x".repeat(60_000)].map(Value::from).into(),
        Value::Array(items) => vec![json!([]), json!(vec![items.first(); 1000])],
        Value::Number(_) | Value::Null => {
            [0, 255, 65_535, u32::MAX.into(), i64::MAX.cast_unsigned(), u64::MAX].map(Value::from).into()
        }
        Value::Bool(_) | Value::Object(_) => Vec::new(),
    }
}

#[tokio::test]
async fn an_extreme_argument_is_refused_or_served_but_breaks_nothing() {
    let tower = unlocked().await;
    let (veteran, samples) = (veteran(&tower, 5).await, samples(&tower).await);
    let (mut ids, mut names) = (0.., 100..);
    for (door, mut arguments) in samples {
        // A door that is not the engine's may end the account.
        let player = match as_the_engine_reads(door, &arguments) {
            Some(_) => veteran.clone(),
            None => tower.warrior(&format!("Player {}", names.next().unwrap())).await,
        };
        let account = async || player.send_raw("snapshot", "{}").await.body;
        let mut before = account().await;
        for place in places(&arguments) {
            for value in extreme(arguments.pointer(&place).unwrap()) {
                if let Some(id) = arguments.get_mut("request_id") {
                    *id = json!(format!("extreme-{:?}", ids.next()));
                }
                let arguments = with(&arguments, &place, value);
                let reply = player.send_raw(door, arguments.to_string()).await;
                if reply.status == 200 {
                    before = account().await;
                } else {
                    assert_refused_with_a_cause(&reply, door, &arguments);
                }
            }
        }
        assert!(account().await == before, "a refusal of {door} changed the account");
        // A battle would have every later door refused for that alone.
        player.send("forfeit", json!({"request_id": format!("after-{door}")})).await;
    }
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
}

#[tokio::test]
async fn another_players_uid_is_refused() {
    let tower = unlocked().await;
    let (owner, thief) = (veteran(&tower, 5).await, tower.warrior("Aldric").await);
    let uid = *owner.account().things.keys().last().unwrap();
    assert!(!thief.account().things.contains_key(&uid));

    let samples = samples(&tower).await;
    let (before, mut tried) = (tower.keep.contents().await, 0);
    for (door, arguments) in samples {
        for place in places(&arguments) {
            let arguments = with(&arguments, &place, json!(uid));
            if as_the_engine_reads(door, &arguments)
                .is_some_and(|(_, read)| read.contains(&format!("{uid:?}")))
            {
                assert_refused_with_a_cause(
                    &thief.send_raw(door, arguments.to_string()).await,
                    door,
                    &arguments,
                );
                tried += 1;
            }
        }
    }
    assert!(tried >= 15, "only {tried} arguments are uids");
    assert_eq!(tower.keep.contents().await, before);
}

#[tokio::test]
async fn a_request_id_that_was_used_for_something_else_is_refused() {
    let tower = unlocked().await;
    let (player, samples) = (tower.guest().await, samples(&tower).await);
    let first = json!({"request_id": "used", "class": "mage", "name": "Aldric"});
    assert_eq!(player.send("create", first).await.status, 200);

    let before = tower.keep.contents().await;
    for (door, arguments) in samples.iter().filter(|(_, arguments)| arguments["request_id"].is_string()) {
        let reply = player.send(door, with(arguments, "/request_id", json!("used"))).await;
        assert_eq!(reply.status, 409, "{door} answered {}", reply.text());
        reply.assert_refused(409, "reused_request_id", "already used");
    }
    assert_eq!(tower.keep.contents().await, before);
}
