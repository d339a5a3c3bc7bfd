//! What a draft warns of, and an edition that no longer loads.

use engine::door::Look;
use serde_json::json;

use super::tables::table;
use super::{Browser, assert_page, assert_says, edited, leads_to};
use crate::driver::{Reply, Tower, post};

/// What ticking a draft's box sends.
fn consent(draft: &Reply) -> &str {
    draft.text().split("name=\"accept\" value=\"").nth(1).unwrap().split('"').next().unwrap()
}

#[tokio::test]
async fn a_draft_or_a_rollback_that_takes_levels_counts_the_losers_and_asks() {
    let tower = Tower::open().await;
    let (admin, _newcomer) = (Browser::admin(&tower).await, tower.warrior("Brenna").await);
    admin.publish(&[("rules.csv", &table(&tower, "rules.csv", "xp_scale", &[("Value", "1")]))]).await;
    let mut player = tower.warrior("Aldric").await;
    while tower.game().codex().account_progress(player.account().hero.xp).level < 3 {
        player.hunt().await;
    }
    let level = || tower.game().codex().account_progress(player.account().hero.xp).level;
    let before = level();

    let dearer = table(&tower, "rules.csv", "xp_scale", &[("Value", "20")]);
    let upload = leads_to(&admin.upload(&[("rules.csv", dearer)]).await);
    let rollback = admin.submit("/admin/editions/0", &[]).await;
    for draft in [&upload, &rollback] {
        let refused = admin.post(draft, &[("note", "Slower"), ("accept", "moves")]).await;
        for words in ["1 player would lose something", "Nothing was published", "Slower"] {
            assert_page(&refused, 409, words);
        }
        assert_eq!(level(), before);
    }
    let page = admin.get(&upload).await;
    admin.submit(&upload, &[("accept", consent(&page))]).await;
    assert_page(&page, 200, &format!("account levels 1 #2 : level {before} → {}", level()));
}

#[tokio::test]
async fn an_edit_of_an_older_download_is_warned_of_by_the_cell() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    let older = tower.game().core.editions.live();
    admin.publish(&[("bosses.csv", &table(&tower, "bosses.csv", "10", &[("HP", "777")]))]).await;

    for (download, undoes) in [(older, true), (tower.game().core.editions.live(), false)] {
        let edit = edited(&download.sources, "bosses.csv", "20", &[("HP", "888")]);
        let page = admin.read(&leads_to(&admin.upload(&[("bosses.csv", edit)]).await)).await;
        assert_eq!(
            page.contains("undoes earlier changes to 1 cell: bosses.csv, 10, HP (edition 1)"),
            undoes,
            "{page}"
        );
        assert_says(&page, "no player loses a level");
    }
}

#[tokio::test]
async fn an_edition_that_no_longer_loads_holds_the_game_until_an_admin_chooses() {
    for mends in [true, false] {
        let tower = Tower::open().await;
        let (admin, mut player) = (Browser::admin(&tower).await, tower.warrior("Aldric").await);
        let bosses = table(&tower, "bosses.csv", "10", &[("HP", "777")]);
        let items = table(&tower, "items.csv", "ITM-0512", &[("Item_ID", "ITM-9000")]);
        admin.publish(&[("bosses.csv", &bosses), ("items.csv", &items)]).await;
        let gift = [("order", "give"), ("kind", "item"), ("what", "ITM-9000"), ("grade", "Rare")];
        admin.submit("/admin/players/1", &gift).await;
        tower
            .tamper("UPDATE codex_editions SET overrides = REPLACE(overrides, 'Boss_Name', 'Old_Name')")
            .await;
        tower.restart().await;

        player.resynchronise().await;
        for refused in [player.send("look", json!({})).await, tower.request(post("guest"), "{}").await] {
            refused.assert_refused(503, "read_only", "its published tables no longer load");
        }
        let home = admin.read("/admin").await;
        assert_says(&home, "column Boss_Name: the column is missing");
        assert_says(&home, "The game is read-only");

        let mended = admin.get("/admin/tables/bosses.csv").await.text().replace("Old_Name", "Boss_Name");
        let draft = match mends {
            true => leads_to(&admin.upload(&[("bosses.csv", mended)]).await),
            false => admin.submit("/admin/editions/0", &[]).await,
        };
        let asked = admin.post(&draft, &[]).await;
        assert_page(
            &asked,
            409,
            if mends { "cannot be compared" } else { "the tables lack 1 #1 : ITM-9000" },
        );
        admin.submit(&draft, &[("accept", consent(&asked))]).await;
        player.act(Look {}).await;
        let codex = tower.game().codex();
        let kept = [codex.bosses[0].row.hp == 777, codex.catalog.base("ITM-9000".parse().unwrap()).is_some()];
        assert_eq!(kept, [mends; 2]);
    }
}
