//! The codex review.

use std::fs;

use super::{Browser, MISCHIEF, assert_no_formula, assert_only_text, assert_says, edited};
use crate::driver::Tower;

/// Judges an entry as its page shows it, and answers the page that comes next.
async fn judge(admin: &Browser, entry: &str, verdict: &str, note: &str) -> String {
    let path = format!("/admin/review/{entry}");
    let page = admin.get(&path).await;
    let fingerprint =
        page.text().split("name=\"fingerprint\" value=\"").nth(1).unwrap().split('"').next().unwrap();
    admin.submit(&path, &[("verdict", verdict), ("note", note), ("fingerprint", fingerprint)]).await
}

#[tokio::test]
async fn every_kind_of_entry_is_counted_and_has_a_page() {
    let admin = Browser::admin(&Tower::open().await).await;
    let list = admin.read("/admin/review").await;
    assert_says(
        &list,
        "form 312 0 0 0 mutant 312 0 0 0 move 423 0 0 0 item 280 0 0 0 boss 20 0 0 0 backdrop",
    );
    for (entry, shown) in [
        ("DFMC-001", "A piglet"),
        ("DFMC-001-mutant", "Mutant Bristle"),
        ("M-THORNBACK-2", "Gutting Tusk"),
        ("U-MAGE", "Cooldown"),
        ("M-CLASS-STRIKE", "Any hero"),
        ("ITM-0436", "Arming Sword"),
        ("boss-10", "Hrodgar"),
        ("scene-1-cave", "Grasslands"),
    ] {
        assert_says(&admin.read(&format!("/admin/review/{entry}")).await, shown);
    }
    assert!(
        admin
            .get("/admin/review/M-THORNBACK-2?version=1")
            .await
            .text()
            .contains("/rehearsal/M-THORNBACK-2/1")
    );
}

#[tokio::test]
async fn a_verdict_is_kept_and_leads_to_the_next_entry_of_the_filter() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    judge(&admin, "DFMC-002", "redo", MISCHIEF).await;
    assert_eq!(
        judge(&admin, "DFMC-001?status=pending", "approved", "").await,
        "/admin/review/DFMC-003?status=pending"
    );

    tower.restart().await;
    assert_says(&admin.read("/admin/review").await, "form 310 1 1 0");
    assert_only_text(&admin.get("/admin/review?status=redo").await);
    assert_only_text(&admin.get("/admin/review/DFMC-002").await);
    assert_only_text(&admin.get("/admin/log").await);
    assert_no_formula(&admin.get("/admin/review.csv").await);
}

#[tokio::test]
async fn an_approved_entry_shows_as_changed_when_its_row_or_its_art_does() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    for entry in ["DFMC-001", "DFMC-002", "DFMC-003"] {
        judge(&admin, entry, "approved", "").await;
    }
    let table = edited(
        &tower.game().core.editions.live().sources,
        "creatures.csv",
        "DFMC-001",
        &[("Description", "New words.")],
    );
    admin.publish(&[("creatures.csv", &table)]).await;
    fs::create_dir_all(tower.folder().join("art/creatures")).unwrap();
    fs::write(tower.folder().join("art/creatures/DFMC-002.webp"), "repainted").unwrap();

    let changed = admin.read("/admin/review?status=changed").await;
    assert_says(&changed, "form 309 1 0 2");
    assert_says(&changed, "Bristle DFMC-001 changed Bramblehog DFMC-002 changed");
    judge(&admin, "DFMC-001", "approved", "").await;
    assert_says(&admin.read("/admin/review").await, "form 309 2 0 1");
}

#[tokio::test]
async fn a_redo_that_has_been_mended_is_listed_and_stepping_past_it_keeps_it_so() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    for entry in ["DFMC-001", "DFMC-002"] {
        judge(&admin, entry, "redo", "Too pale").await;
    }
    fs::create_dir_all(tower.folder().join("art/creatures")).unwrap();
    fs::write(tower.folder().join("art/creatures/DFMC-002.webp"), "repainted").unwrap();

    let back = admin.submit("/admin/review/DFMC-002", &[("step", "back"), ("note", "Look again")]).await;
    assert_eq!(back, "/admin/review/DFMC-001?");
    let changed = admin.read("/admin/review?status=changed").await;
    assert_says(&changed, "Status Note Bramblehog DFMC-002 changed Look again");
}
