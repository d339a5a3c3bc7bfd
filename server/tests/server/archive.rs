//! What is a day old is packed, and reads as it did.

use std::fs;

use engine::account::{Provenance, Spot};
use engine::dice::Seed;
use engine::door::Look;
use engine::units::Floor;
use load::{Age, Past};
use serde_json::{Value, json};
use service::audit::audit;
use service::jobs::run_once;
use sim::bot::{Bot, Plan, Sandbox};
use store::AccountId;
use telemetry::report::Segment;

use crate::driver::{Player, Tower};

const UNPACKED: &str = "SELECT (SELECT COUNT(*) FROM telemetry) + (SELECT COUNT(*) FROM receipts WHERE answer <> '') \
    + (SELECT COUNT(*) FROM ledger WHERE revision > 0 AND book NOT LIKE '%Wraithgold%')";

async fn archive_everything(tower: &Tower) {
    let game = tower.game();
    let tomorrow = game.now().plus_millis(24 * 3_600_000);
    for _ in 0..3 {
        game.store().archive_accounts(tomorrow).await.unwrap();
        game.store().archive_telemetry(tomorrow).await.unwrap();
    }
    assert_eq!(tower.count(UNPACKED).await, 0);
}

/// All that is read of an account's past.
async fn readings(player: &Player) -> Value {
    let (tower, game) = (&player.tower, player.tower.game());
    let data: Value = player.visit("/account/data.json").await.accepted();
    let history: Value = player.visit("/account/history.json").await.accepted();
    let mut admin_pages = Vec::new();
    for (books, below) in [("", i64::MAX), ("", 12), ("life", i64::MAX), ("currency", 20)] {
        let page = game.store().ledger_page(AccountId(1), books, below, 3).await.unwrap();
        admin_pages.push(
            page.into_iter().map(|line| (line.place.revision, line.book, line.amount)).collect::<Vec<_>>(),
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let counts = game.analytics.export(folder.path()).await.unwrap();
    let battles = fs::read_to_string(folder.path().join("ndjson/battle/2027-01-15.ndjson")).unwrap();
    let findings = game.analytics.hypotheses(7, Segment::default()).await.unwrap().findings;
    let report = findings.iter().flat_map(|finding| &finding.readings);
    let report: Vec<_> = report.map(|reading| (&reading.subject, reading.value, reading.count)).collect();
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
    json!([data["held"]["telemetry"], history, admin_pages, counts, battles, report])
}

#[tokio::test]
async fn downloads_pages_and_reports_read_the_same_from_the_archive() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    for _ in 0..3 {
        player.win_a_battle().await;
        tower.endow("Aldric", Provenance::Earned, 5).await;
        player = tower.player_with(player.cookie.clone()).await;
        for _ in 0..2 {
            player.win_a_battle().await;
            tower.game().analytics.flush(true).await.unwrap();
        }
        let before = readings(&player).await;
        archive_everything(&tower).await;
        assert_eq!(readings(&player).await, before);
        tower.pass_seconds(86_400);
    }
    assert_eq!(tower.count("SELECT COUNT(*) FROM ledger_archive").await, 3);
}

#[tokio::test]
async fn the_jobs_pack_everything_within_a_day_and_two_servers_pack_it_once() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    player.win_a_battle().await;
    let history = player.visit("/account/history.csv").await;
    tower.game().analytics.flush(true).await.unwrap();
    tower.pass_seconds(22 * 3600);
    run_once(&tower.game()).await;
    assert_eq!(tower.count("SELECT COUNT(*) FROM ledger_archive").await, 0);

    tower.pass_seconds(2 * 3600);
    let twin = tower.twin().await;
    let (one, other) = (tower.game(), twin.game());
    tokio::join!(run_once(&one), run_once(&other));
    assert_eq!(tower.count(UNPACKED).await, 0);
    assert_eq!(player.visit("/account/history.csv").await.text(), history.text());
    assert_eq!(audit(one.store()).await.unwrap().differences, []);
}

#[tokio::test]
async fn an_archived_receipt_still_answers_and_still_mends() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    player.win_a_battle().await;
    let look = json!({"request_id": "again"});
    let answer: Value = player.send("look", look.clone()).await.accepted();
    for _ in 0..2 {
        player.send("look", json!({})).await.accepted::<Value>();
        tower.pass_days(1).await;
        assert_eq!(tower.count("SELECT COUNT(*) FROM receipts WHERE answer <> ''").await, 0);
        assert_eq!(player.send("look", look.clone()).await.accepted::<Value>(), answer);
    }
    let (_, damaged) = tower.game().store().damaged(AccountId(1)).await.unwrap();
    assert!(damaged.recent.iter().any(|change| change.key().to_string() == "hero"));
}

#[tokio::test]
async fn an_erasure_leaves_nothing_in_the_archive() {
    let tower = Tower::open().await;
    let player = tower.warrior("Aldric").await;
    tower.game().analytics.flush(true).await.unwrap();
    assert_eq!(player.send("delete_account", json!({"confirm": "DELETE"})).await.status, 200);
    for (days, blocks) in [(1, 1), (7, 0)] {
        tower.pass_days(days).await;
        for table in ["ledger_archive", "receipt_archive", "telemetry_archive"] {
            assert_eq!(tower.count(&format!("SELECT COUNT(*) FROM {table}")).await, blocks, "{table}");
        }
    }
}

#[tokio::test]
async fn two_servers_finish_a_backlog_that_takes_many_rounds() {
    let tower = Tower::open().await;
    tower.warrior("Aldric").await;
    tower.lengthen_the_past(45_000).await;
    tower.pass_seconds(86_400);
    let twin = tower.twin().await;
    let (one, other) = (tower.game(), twin.game());
    for _ in 0..16 {
        tokio::join!(run_once(&one), run_once(&other));
    }
    assert_eq!(tower.count("SELECT COUNT(*) FROM ledger WHERE revision > 0").await, 0);
    assert_eq!(audit(one.store()).await.unwrap().differences, []);
}

#[tokio::test]
async fn a_damaged_block_hides_only_itself() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    for _ in 0..2 {
        player.win_a_battle().await;
        tower.game().analytics.flush(true).await.unwrap();
        tower.pass_days(1).await;
    }
    tower
        .tamper(
            "UPDATE ledger_archive SET block = SUBSTR(block, 2) WHERE first_revision = 1; \
             UPDATE telemetry_archive SET block = SUBSTR(block, 2) WHERE last_id = (SELECT MIN(last_id) FROM telemetry_archive)",
        )
        .await;
    assert_eq!(tower.game().analytics.hypotheses(7, Segment::default()).await.unwrap().battles, 1);
    let history: Vec<Value> = player.visit("/account/history.json").await.accepted();
    assert!(!history.is_empty() && history.iter().all(|entry| entry["source"] == "battle"));
    assert!(!tower.game().store().ledger_page(AccountId(1), "", i64::MAX, 40).await.unwrap().is_empty());
}

#[tokio::test]
async fn a_damaged_block_stops_neither_play_nor_the_jobs() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    tower.pass_days(1).await;
    tower.tamper("UPDATE ledger_archive SET block = SUBSTR(block, 2); UPDATE receipt_archive SET block = SUBSTR(block, 2)").await;
    player.act(Look {}).await;
    tower.warrior("Brann").await;
    tower.pass_days(100).await;
    assert_eq!(tower.count("SELECT COUNT(*) FROM ledger_archive WHERE account_id = 1").await, 0);
    assert_eq!(tower.count("SELECT COUNT(*) FROM ledger WHERE account_id = 2 AND revision > 0").await, 0);
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
    player.win_a_battle().await;
}

#[tokio::test]
async fn a_battle_takes_under_300_bytes_once_it_is_a_day_old() {
    const AGE: Age = Age { days: 2, daily_battles: 100 };
    let tower = Tower::open().await;
    let (game, seed) = (tower.game(), Seed(7));
    let codex = game.codex();
    let plan = Plan::new(codex.classes[0].id, seed, Spot::Floor(Floor::clamped(40)));
    let mut bot = Bot::new(&codex, Past::new(Sandbox::new(seed)), plan).unwrap();
    bot.climb(|_, _| ()).unwrap();
    bot.into_backend().store(&game, AGE).await.unwrap();
    archive_everything(&tower).await;

    let mut bytes = 0;
    for table in ["ledger_archive", "telemetry_archive"] {
        bytes += tower.count(&format!("SELECT CAST(SUM(LENGTH(block)) AS BIGINT) FROM {table}")).await;
    }
    assert!((50..300).contains(&(bytes / 200)), "{bytes} bytes");
}
