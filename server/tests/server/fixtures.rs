//! Games that earlier builds stored, which this one must open whole.
//!
//! Each folder of `tests/fixtures` holds a backup and what its server answered then. None is ever
//! edited: a build that stores something new adds a folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use engine::door::Forfeit;
use engine::replay::{Proof, Replay};
use engine::tower::current_battle;
use engine::units::Time;
use flate2::read::GzDecoder;
use futures::future::join_all;
use serde::Deserialize;
use serde_json::{Value, json};
use service::audit::audit;

use crate::driver::{Options, Player, TestDatabase, Tower};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/schema-9");

#[derive(Deserialize)]
struct Then {
    now: Time,
    doors: Vec<Asked>,
    /// Each one's path and data.
    replays: Vec<(String, Value)>,
    /// For each cookie, its [`downloads`].
    #[serde(default)]
    downloads: Vec<(String, Value)>,
}

#[derive(Deserialize)]
struct Asked {
    cookie: String,
    door: String,
    arguments: Value,
    answer: Value,
}

fn fixtures() -> Vec<PathBuf> {
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
    let folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

async fn restored(fixture: &Path, keep: TestDatabase) -> TestDatabase {
    let backup = keep.folder().join("fixture.db");
    let mut packed = GzDecoder::new(File::open(fixture.join("game.db.gz")).unwrap());
    std::io::copy(&mut packed, &mut File::create(&backup).unwrap()).unwrap();
    keep.database().restore(&backup).await.unwrap();
    keep
}

/// The player's history and telemetry.
async fn downloads(tower: &Tower, cookie: &str) -> Value {
    let player = tower.player_with(cookie.to_owned()).await;
    let data: Value = player.visit("/account/data.json").await.accepted();
    json!([player.visit("/account/history.json").await.accepted::<Value>(), data["held"]["telemetry"]])
}

fn answers(fixture: &Path) -> Then {
    serde_json::from_slice(&fs::read(fixture.join("answers.json")).unwrap()).unwrap()
}

/// A later build may add fields, but not lose or change one.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().for_each(|(name, then)| assert_holds(&now[name], then, &format!("{place}/{name}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, place));
        }
        _ => assert_eq!(now, then, "at {place}"),
    }
}

#[tokio::test]
async fn a_stored_game_answers_as_it_did_and_plays_on() {
    for fixture in fixtures() {
        let then = answers(&fixture);
        let tower = Tower::at(restored(&fixture, TestDatabase::new().await).await, Options::default()).await;
        tower.set_clock(then.now);

        for (path, data) in &then.replays {
            let replay: Replay = tower.get(&format!("{path}/data")).await.accepted();
            assert_holds(&json!(replay), data, path);
            assert_ne!(
                replay.prove(),
                Proof::Differs,
                "the battle plays differently under the same engine version"
            );
        }
        for (cookie, downloaded) in &then.downloads {
            assert_holds(&downloads(&tower, cookie).await, downloaded, "downloads");
        }
        let mut players: Vec<Player> = Vec::new();
        for Asked { cookie, door, arguments, answer } in then.doors {
            let player = tower.player_with(cookie).await;
            assert_holds(&player.send_raw(&door, arguments.to_string()).await.accepted(), &answer, &door);
            players.extend((door == "snapshot").then_some(player));
        }

        players.retain(|player| player.account().fight.is_some());
        assert!(!players.is_empty() && !then.replays.is_empty(), "{fixture:?} lacks a battle or a replay");
        for mut player in players {
            if current_battle(player.account()).is_ok() {
                player.fight_to_the_end().await;
            } else {
                player.act(Forfeit {}).await;
            }
        }
        assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
    }
}

#[tokio::test]
async fn a_stored_game_goes_into_either_database_and_back_row_for_row() {
    for fixture in fixtures() {
        let whole = restored(&fixture, TestDatabase::sqlite()).await.contents().await;
        let (there, back) = (restored(&fixture, TestDatabase::new().await).await, TestDatabase::sqlite());
        assert!(there.contents().await == whole);
        there.database().move_to(&back.database()).await.unwrap();
        assert!(back.contents().await == whole);
    }
}

#[tokio::test]
async fn an_erasure_reaches_a_replay_that_was_shared_before_its_players_were_recorded() {
    let tower =
        Tower::at(restored(Path::new(RELEASED), TestDatabase::new().await).await, Options::default()).await;
    assert_eq!(tower.count("SELECT COUNT(*) FROM replay_players").await, 2);
    tower.tamper("UPDATE accounts SET erase_at = 0 WHERE folded_name = 'demo 860546'").await;
    service::jobs::run_once(&tower.game()).await;
    let replay: Replay = tower.get("/replay/9852ae66d4b77ee78864/data").await.accepted();
    assert_eq!(replay.recording.title, "[deleted] against Demo 289549");
    assert!(!format!("{:?}", tower.keep.contents().await).contains("Demo 860546"));
}

#[tokio::test]
async fn the_releases_past_reads_the_same_once_it_is_archived() {
    let then = answers(Path::new(RELEASED));
    let tower =
        Tower::at(restored(Path::new(RELEASED), TestDatabase::new().await).await, Options::default()).await;
    tower.set_clock(then.now);
    let cookies: BTreeSet<_> = then.doors.iter().map(|asked| &asked.cookie).collect();
    let all = async || join_all(cookies.iter().map(|cookie| downloads(&tower, cookie))).await;
    let (before, rows) = (all().await, tower.count("SELECT COUNT(*) FROM telemetry").await);
    for days in [1, 0, 0] {
        tower.pass_days(days).await;
    }
    assert!(rows > 0 && tower.count("SELECT COUNT(*) FROM telemetry").await == 0);
    assert_eq!(tower.count("SELECT COUNT(*) FROM ledger WHERE reason = 'round'").await, 0);
    assert_eq!(all().await, before);
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
}
