//! What telemetry keeps, and its export.

use std::fs::{self, File};

use engine::account::{PartySlot, Privacy, Settings};
use engine::conclusion::Conclusion;
use engine::door::{Configure, Forfeit, Look, Nickname};
use engine::units::{Level, Stage};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use serde_json::{Value, json};

use super::{Browser, assert_page, assert_says};
use crate::driver::{Player, Tower};

/// As an export has them.
async fn records(tower: &Tower, kind: &str) -> Vec<Value> {
    tower.game().analytics.export(tower.folder()).await.unwrap();
    let days = fs::read_dir(tower.folder().join("ndjson").join(kind)).unwrap();
    let lines: String = days.map(|day| fs::read_to_string(day.unwrap().path()).unwrap()).collect();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

async fn flush(tower: &Tower) -> i64 {
    tower.pass_seconds(5);
    service::jobs::run_once(&tower.game()).await;
    tower.count("SELECT (SELECT COUNT(*) FROM telemetry) + (SELECT COUNT(*) FROM telemetry_archive)").await
}

async fn show(player: &Player, context: &str) {
    player.tower.pass_seconds(1);
    assert_eq!(
        player.tower.request(player.post("pulse").header("herumon-context", context), "{}").await.status,
        200
    );
}

#[tokio::test]
async fn a_battle_is_recorded_blow_by_blow_under_no_name() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    let (uid, _) = player.account().party_member(PartySlot::First).unwrap();
    player.act(Nickname { uid, name: "Old Tom".into() }).await;
    player.engage().await;
    let (lineup, first_round) = (player.battle().lineup().clone(), player.revision);
    tower.pass_seconds(12);
    let Conclusion::Victory(victory) = player.fight_to_the_end().await else {
        panic!("the first battle was lost")
    };

    let [battle] = &records(&tower, "battle").await[..] else { panic!("not one battle") };
    let fields = ["result", "turns", "duration_s", "streak_after", "first_clear"].map(|field| &battle[field]);
    assert_eq!(json!(fields), json!(["win", player.revision - first_round, 12.0, 1, true]));
    assert_eq!((lineup.teams[0][1].name.as_str(), &battle["snap"][1][1]), ("Old Tom", &json!("Bristle")));
    let foe = &lineup.teams[1][0];
    assert_eq!(
        battle["snap"][3].as_array().unwrap()[..8],
        json!([3, foe.name, foe.level, "Worn", foe.attack, foe.defense, foe.speed, foe.max_hp])
            .as_array()
            .unwrap()[..]
    );
    for (slot, foe) in (3..).zip(&lineup.teams[1]) {
        let blows: Vec<_> = battle["acts"].as_array().unwrap().iter().filter(|act| act[3] == slot).collect();
        assert!(blows.iter().map(|act| act[4].as_u64().unwrap()).sum::<u64>() >= foe.max_hp.into());
        assert_eq!(blows.last().unwrap()[5].as_u64().unwrap() & 2, 2, "the last blow downs it");
    }
    assert_eq!(records(&tower, "floor_clear").await[0]["battles"], 1);
    assert!(
        records(&tower, "flow")
            .await
            .iter()
            .any(|flow| flow["currency"] == "Ichor" && flow["amount"] == victory.ichor)
    );
    assert_eq!(
        records(&tower, "bag_fill").await[0]["inventory_slots"],
        player.account().bags.inventory_slots
    );
    assert_eq!(
        tower
            .count("SELECT COUNT(*) FROM telemetry WHERE events LIKE '%Aldric%' OR LENGTH(player) < 16")
            .await,
        0
    );
}

#[tokio::test]
async fn a_visit_spans_servers_and_ends_with_what_was_on_screen() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    tower.pass_seconds(120);
    player.tower = tower.twin().await;
    player.engage().await;
    player.act(Forfeit {}).await;
    show(&player, "bench Scrap").await;
    show(&player, "bench Scrap").await;
    player.tower.game().close().await;
    tower.pass_seconds(3600);

    let [visit] = &records(&tower, "visit").await[..] else { panic!("not one visit") };
    let fields = ["seconds", "ended", "screen", "last_result", "seconds_since_battle", "loss_streak"]
        .map(|field| &visit[field]);
    assert_eq!(json!(fields), json!([122.0, true, "bench", "forfeit", 2.0, 1]));
    assert_eq!(records(&tower, "denied").await.len(), 1);
}

#[tokio::test]
async fn a_player_who_opts_out_leaves_nothing() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    player
        .act(Configure {
            settings: Settings { privacy: Privacy { analytics: false }, ..Settings::default() },
        })
        .await;
    player.win_a_battle().await;
    show(&player, "bench Scrap").await;
    assert_eq!(flush(&tower).await, 0);
    Browser::of(&player).submit("/codex/creatures/DFMC-001/rating", &[("rating", "4")]).await;
    assert_eq!(records(&tower, "rating").await[0]["analytics_id"], Value::Null);

    player.act(Configure { settings: Settings::default() }).await;
    assert_eq!(flush(&tower).await, 1);
}

#[tokio::test]
async fn telemetry_is_erased_at_the_retention_limit() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    assert_eq!(flush(&tower).await, 1);
    tower.pass_seconds(89 * 86_400);
    player.act(Look {}).await;
    assert_eq!(flush(&tower).await, 2);
    tower.pass_seconds(86_400);
    assert_eq!(flush(&tower).await, 1);

    let admin = Browser::admin(&tower).await;
    assert_page(&admin.post("/admin/retention", &[("days", "0")]).await, 200, "records of 1 player");
    assert_ne!(flush(&tower).await, 0, "it was erased before the question was answered");
    admin.submit("/admin/retention", &[("days", "0"), ("confirmed", "yes")]).await;
    player.win_a_battle().await;
    assert_eq!(flush(&tower).await, 0);
}

#[tokio::test]
async fn the_report_names_the_version_that_was_used_and_has_no_share_of_no_battles() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    let (codex, (_, starter)) =
        (tower.game().codex(), player.account().party_member(PartySlot::First).unwrap());
    let line = codex.roster.line(starter.form.line).unwrap();
    let used = line.moves_at(Level::MIN, Stage::MIN)[0].name.clone();
    player.hunt().await;

    let report = Browser::admin(&tower).await.read("/admin/telemetry").await;
    assert_says(&report, &format!("{}: {used} – 0 too little data 100% on autoplay", line.name()));
    assert!(line.kit.iter().all(|kit| !report.contains(&kit.versions[2].name)), "{report}");
}

#[tokio::test]
async fn doors_are_served_while_telemetry_cannot_be_written() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    tower.tamper("DROP TABLE telemetry").await;
    tower.pass_seconds(5);
    let game = tower.game();
    tokio::join!(service::jobs::run_once(&game), player.win_a_battle());
    player.assert_in_step().await;
}

#[tokio::test]
async fn an_export_holds_each_days_records_in_both_formats() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    for battles in [2, 3] {
        for _ in 0..battles {
            player.hunt().await;
        }
        tower.pass_seconds(86_400);
    }
    Browser::of(&player).submit("/codex/creatures/DFMC-001/rating", &[("rating", "4")]).await;
    let folder = tower.folder().join("export");
    tower.game().analytics.export(&folder).await.unwrap();
    let counts = tower.game().analytics.export(&folder).await.unwrap();
    assert_eq!([counts["battle"], counts["visit"], counts["rating"]], [5, 2, 1]);

    let mut ids = Vec::new();
    for (kind, day, count) in
        [("battle", "2027-01-15", 2), ("battle", "2027-01-16", 3), ("rating", "2027-01-17", 1)]
    {
        let lines = fs::read_to_string(folder.join(format!("ndjson/{kind}/{day}.ndjson"))).unwrap();
        let lines: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let parquet = SerializedFileReader::new(
            File::open(folder.join(format!("parquet/{kind}/{day}.parquet"))).unwrap(),
        )
        .unwrap();
        let rows: Vec<_> = parquet.get_row_iter(None).unwrap().map(Result::unwrap).collect();
        assert_eq!([lines.len(), rows.len()], [count; 2]);
        for (name, cell) in rows[0].get_column_iter().filter(|(name, _)| *name != "ts") {
            let cell = match cell {
                Field::Double(real) => json!(real),
                Field::Str(text) if lines[0][name].is_string() => json!(text),
                Field::Str(json) => serde_json::from_str(json).unwrap(),
                other => serde_json::from_str(&other.to_string()).unwrap(),
            };
            assert_eq!(cell, lines[0][name], "{name}");
        }
        ids.push(lines[0]["analytics_id"].clone());
    }
    assert!(ids[0].is_string() && ids.iter().all(|id| *id == ids[0]), "ratings join telemetry");
}
