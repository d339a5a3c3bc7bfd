//! What an export and an erasure do with ratings, reports and telemetry.

use doors::Filed;
use serde_json::{Value, json};

use super::{Browser, assert_says};
use crate::driver::Tower;

#[tokio::test]
async fn they_are_exported_and_then_erased_but_for_an_anonymous_report() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    player.win_a_battle().await;
    let rating = [("rating", "5"), ("comment", "Quick as dust")];
    Browser::of(&player).submit("/codex/creatures/DFMC-004/rating", &rating).await;
    let report = json!({"kind": "bug", "title": "A stuck door", "text": "It sticks."});
    player.send("report", report).await.accepted::<Filed>();

    let held = &player.visit("/account/data.json").await.accepted::<Value>()["held"];
    assert_eq!(held["creature_ratings"][0]["remark"], "Quick as dust");
    assert_eq!(held["bug_reports"][0]["title"], "A stuck door");
    assert!(held["telemetry"][0]["events"].is_string(), "{held}");

    // This battle's telemetry is still in memory when the account goes.
    player.win_a_battle().await;
    player.send("delete_account", json!({"confirm": "DELETE"})).await.accepted::<()>();
    tower.pass_days(7).await;
    tower.restart().await;
    for table in
        ["creature_ratings", "telemetry", "bug_reports WHERE account_id IS NOT NULL OR attached <> '{}'"]
    {
        assert_eq!(tower.count(&format!("SELECT COUNT(*) FROM {table}")).await, 0, "{table}");
    }
    assert_says(&Browser::admin(&tower).await.read("/admin/reports").await, "A stuck door");
}
