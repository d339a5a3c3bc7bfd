//! The report form's door, and triage.

use doors::Filed;
use serde_json::json;

use super::{Browser, MISCHIEF, assert_no_formula, assert_only_text, assert_page, assert_says};
use crate::driver::Tower;

#[tokio::test]
async fn a_report_is_filed_once_with_the_games_state_and_can_be_triaged() {
    let tower = Tower::open().await;
    let (player, admin) = (tower.warrior("Aldric").await, Browser::admin(&tower).await);
    let report = json!({"request_id": "r", "kind": "bug", "title": MISCHIEF, "text": MISCHIEF, "errors": ["out of mana"]});
    let first: Filed = player.send("report", report.clone()).await.accepted();
    assert_eq!(player.send("report", report).await.accepted::<Filed>(), first);

    let page = admin.read("/admin/reports?status=new").await;
    for attached in ["new (1)", "out of mana", "\"class\": \"warrior\"", tower.game().codex().digest()] {
        assert_says(&page, attached);
    }
    assert!(!page.contains("Aldric"), "a report outlives its account, so it holds no name");
    assert_only_text(&admin.get("/admin/reports").await);
    assert_no_formula(&admin.get("/admin/reports.csv").await);

    admin.submit("/admin/reports", &[("report", &first.number.to_string()), ("mark", "won't fix")]).await;
    assert_says(&admin.read("/admin/reports?status=new").await, "There are no such reports");
    assert_says(&admin.read("/admin/log").await, "Report 1: new → won't fix");
    assert_page(
        &admin.post("/admin/reports", &[("report", "2"), ("mark", "fixed")]).await,
        404,
        "no such report",
    );
}

#[tokio::test]
async fn a_report_needs_words_and_a_player_sends_only_so_many() {
    let tower = Tower::open().await;
    let player = tower.warrior("Aldric").await;
    let report = |id: u32, title: &str| json!({"request_id": id.to_string(), "kind": "other", "title": title, "text": "Hm."});
    player.send("report", report(0, " \0")).await.assert_refused(422, "bad_letter", "title of 1 to 120");
    for id in 0..10 {
        player.send("report", report(id, "Hello")).await.accepted::<Filed>();
    }
    player.send("report", report(0, "Another")).await.assert_refused(
        409,
        "reused_request_id",
        "already used",
    );
    player.send("report", report(10, "Hello")).await.assert_refused(429, "too_many_reports", "later");
    tower.pass_seconds(3600);
    player.send("report", report(10, "Hello")).await.accepted::<Filed>();
}
