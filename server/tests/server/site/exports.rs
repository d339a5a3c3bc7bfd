//! Exporting into a folder that holds an earlier export.

use std::fs::{self, File};

use parquet::basic::LogicalType;
use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::json;

use super::Browser;
use crate::driver::Tower;

/// The rows of one kind as text, from the NDJSON and from the Parquet, after another export.
async fn exported(tower: &Tower, kind: &str) -> [Vec<String>; 2] {
    let folder = tower.folder().join("out");
    tower.game().analytics.export(&folder).await.unwrap();
    let files =
        |format| fs::read_dir(folder.join(format).join(kind)).unwrap().map(|file| file.unwrap().path());
    let lines: String = files("ndjson").map(|file| fs::read_to_string(file).unwrap()).collect();
    let rows =
        files("parquet").flat_map(|file| SerializedFileReader::new(File::open(file).unwrap()).unwrap());
    [lines.lines().map(str::to_owned).collect(), rows.map(|row| row.unwrap().to_string()).collect()]
}

#[tokio::test]
async fn a_removed_rating_is_gone_at_the_next_export() {
    let tower = Tower::open().await;
    let player = Browser::of(&tower.warrior("Aldric").await);
    player.submit("/codex/creatures/DFMC-001/rating", &[("rating", "1"), ("comment", "Regretted")]).await;
    assert_eq!(exported(&tower, "rating").await.map(|rows| rows.len()), [1, 1]);

    let removal = [("account", "1"), ("form", "DFMC-001"), ("confirmed", "yes")];
    Browser::admin(&tower).await.submit("/admin/feedback", &removal).await;
    assert_eq!(exported(&tower, "rating").await.map(|rows| rows.len()), [0, 0]);
}

#[tokio::test]
async fn an_erased_player_goes_even_from_days_past_retention_and_the_rest_stay() {
    let tower = Tower::open().await;
    let (mut leaver, mut stayer) = (tower.warrior("Aldric").await, tower.warrior("Brenna").await);
    stayer.hunt().await;
    let kept = exported(&tower, "battle").await;
    leaver.hunt().await;
    tower.pass_days(1).await;
    leaver.hunt().await;
    assert_eq!(exported(&tower, "battle").await.map(|rows| rows.len()), [3, 3]);

    tower.pass_days(100).await;
    assert_eq!(exported(&tower, "battle").await.map(|rows| rows.len()), [3, 3], "it outlasts retention");
    leaver.send("delete_account", json!({"confirm": "DELETE"})).await;
    tower.pass_days(7).await;
    assert_eq!(exported(&tower, "battle").await, kept);
}

#[tokio::test]
async fn another_games_export_is_left_alone() {
    let (tower, other) = (Tower::open().await, Tower::with_secret(2).await);
    tower.warrior("Aldric").await.hunt().await;
    exported(&tower, "battle").await;
    let refusal = other.game().analytics.export(&tower.folder().join("out")).await.unwrap_err();
    assert!(refusal.to_string().contains("another game's export"), "{refusal}");
}

#[tokio::test]
async fn parquet_marks_its_instants_as_utc() {
    let tower = Tower::open().await;
    tower.warrior("Aldric").await.hunt().await;
    exported(&tower, "battle").await;
    let file = File::open(tower.folder().join("out/parquet/battle/2027-01-15.parquet")).unwrap();
    let reader = SerializedFileReader::new(file).unwrap();
    let columns = reader.metadata().file_metadata().schema_descr().columns();
    let marked = columns.iter().find(|column| column.name() == "ts").unwrap().logical_type_ref();
    assert!(
        matches!(marked, Some(LogicalType::Timestamp(stamp)) if stamp.is_adjusted_to_u_t_c),
        "{marked:?}"
    );
}
