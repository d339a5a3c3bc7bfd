//! Changing a table while the game runs.

use std::time::Duration;

use engine::codex::{Codex, Sources};
use engine::units::{Floor, Level};
use store::Notification;

use super::{Browser, MISCHIEF, assert_page, assert_says, edited, leads_to};
use crate::driver::{Reply, Tower};

impl Browser {
    pub(super) async fn upload(&self, files: &[(&str, impl AsRef<[u8]>)]) -> Reply {
        let mut body = Vec::new();
        for (name, bytes) in files {
            body.extend(
                format!(
                    "--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n"
                )
                .bytes(),
            );
            body.extend([bytes.as_ref(), b"\r\n"].concat());
        }
        body.extend(b"--edge--\r\n");
        self.send("/admin/tables", "multipart/form-data; boundary=edge", body).await
    }

    /// Answers the words of the new edition's page.
    pub(super) async fn publish(&self, files: &[(&str, &str)]) -> String {
        let draft = leads_to(&self.upload(files).await);
        self.read(&self.submit(&draft, &[("note", "For D4")]).await).await
    }
}

pub(super) fn table(tower: &Tower, file: &str, key: &str, cells: &[(&str, &str)]) -> String {
    edited(&tower.game().core.editions.live().sources, file, key, cells)
}

fn first_boss_hp(tower: &Tower) -> u32 {
    tower.game().codex().bosses[0].row.hp
}

#[tokio::test]
async fn a_published_table_reaches_every_server_and_client_and_can_be_rolled_back() {
    let tower = Tower::open().await;
    let (twin, admin, player) =
        (tower.twin().await, Browser::admin(&tower).await, tower.warrior("Aldric").await);
    let build = async || player.send_raw("pulse", "{}").await.header("herumon-build").to_owned();
    let (hp, first_build) = (first_boss_hp(&tower), build().await);

    let draft =
        leads_to(&admin.upload(&[("bosses.csv", table(&tower, "bosses.csv", "10", &[("HP", "777")]))]).await);
    assert_eq!((first_boss_hp(&tower), &build().await), (hp, &first_build), "a draft is not live");
    let mut notices = tower.game().store().notices();
    admin.submit(&draft, &[("note", "For D4")]).await;
    tokio::time::timeout(Duration::from_secs(30), notices.any_of(&[Notification::Codex])).await.unwrap();
    assert_ne!(build().await, first_build);
    let sources: Sources = tower.get("/codex.json").await.accepted();
    assert_eq!(Codex::load(&sources).unwrap().bosses[0].row.hp, 777);
    assert_says(&admin.read("/admin/log").await, &format!("For D4 bosses.csv, 10, HP: {hp} → 777"));
    assert_page(&admin.post(&draft, &[]).await, 409, "Another edition has been published");

    service::jobs::run_once(&twin.game()).await;
    tower.restart().await;
    assert_eq!([first_boss_hp(&twin), first_boss_hp(&tower)], [777; 2]);

    admin.submit(&admin.submit("/admin/editions/0", &[]).await, &[]).await;
    assert_eq!((first_boss_hp(&tower), build().await), (hp, first_build));
    assert_says(&admin.read("/admin/editions/2").await, &format!("bosses.csv 10 HP 777 {hp}"));
}

#[tokio::test]
async fn a_battle_under_way_ends_on_the_codex_that_it_began_with() {
    let mut endings = Vec::new();
    for publishes in [false, true] {
        let tower = Tower::open().await;
        let mut player = tower.warrior("Aldric").await;
        player.engage().await;
        if publishes {
            let powers = [("Power_S1", "5000"), ("Power_S2", "5000"), ("Power_S3", "5000")];
            Browser::admin(&tower)
                .await
                .publish(&[("moves.csv", &table(&tower, "moves.csv", "M-THORNBACK-2", &powers))])
                .await;
        }
        endings.push((player.fight_to_the_end().await, player.revision));
        player.engage().await;
        assert_eq!(player.battle().lineup().teams[0][1].moves[0].power == 5000, publishes);
    }
    assert_eq!(endings[0], endings[1]);
}

#[tokio::test]
async fn a_table_is_read_however_a_spreadsheet_saved_it() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    let download = admin.get("/admin/tables/grading.csv").await;
    let (header, rows) = download.text().split_once('\n').unwrap();
    let rows: Vec<_> = rows
        .lines()
        .rev()
        .map(|row| row.replace(',', ";").replace('.', ",").replace("Uncommon;0,9;", "Uncommon;0,80;"))
        .collect();
    let text =
        format!("\u{feff}Grading\r\n{}\r\n{}", header.replace(',', ";").to_lowercase(), rows.join("\r\n"));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();

    let draft = leads_to(&admin.upload(&[("Copy of Grading (1).csv", utf16)]).await);
    let edition = admin.read(&admin.submit(&draft, &[]).await).await;
    assert_says(&edition, "Old New grading.csv Uncommon Chance 0.9 0.8");
    assert_says(&admin.read("/admin/log").await, "Edition 1, 1 cell.");
}

#[tokio::test]
async fn a_faulty_upload_names_its_faults_and_changes_nothing() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    let before = tower.keep.contents().await;
    for (name, text, reason) in [
        (
            "bosses.csv",
            table(&tower, "bosses.csv", "20", &[("HP", "many")]),
            "bosses.csv 3 HP expected a whole number",
        ),
        ("bosses.csv", table(&tower, "bosses.csv", "10", &[("Title", MISCHIEF)]), "as a formula"),
        ("bosses.csv", "PK\x03\x04".into(), "this is a workbook"),
        ("bosses.csv", String::new(), "no header row"),
        ("memo.csv", "a,b".into(), "No table is called memo.csv"),
    ] {
        assert_page(&admin.upload(&[(name, text)]).await, 422, reason);
    }
    assert_eq!(tower.keep.contents().await, before);

    let same =
        leads_to(&admin.upload(&[("rules.csv", admin.get("/admin/tables/rules.csv").await.body)]).await);
    assert_page(&admin.post(&same, &[]).await, 409, "changes nothing");
}

#[tokio::test]
async fn derived_tables_follow_their_formulas() {
    let tower = Tower::open().await;
    let figures =
        || (tower.game().codex().xp(Level::MIN).to_next, tower.game().codex().odds(Floor::MIN).drop);
    let (cost, drops) = figures();
    let scale = (2.0 * tower.game().codex().rules.xp_scale).to_string();
    let rules = table(&tower, "rules.csv", "xp_scale", &[("Value", &scale)]);
    assert_says(
        &Browser::admin(&tower).await.publish(&[("rules.csv", &rules)]).await,
        "XPCurve.csv 1 XP_To_Next",
    );
    assert_eq!(figures(), (2 * cost, drops));
}

#[tokio::test]
async fn a_change_that_orphans_what_a_player_owns_is_refused() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    let renumbered = table(&tower, "items.csv", "ITM-0512", &[("Item_ID", "ITM-9000")]);
    let draft = leads_to(&admin.upload(&[("items.csv", &renumbered)]).await);

    // The player comes by it between the upload and the publishing.
    tower.warrior("Aldric").await;
    admin
        .submit(
            "/admin/players/1",
            &[("order", "give"), ("kind", "item"), ("what", "ITM-0512"), ("grade", "Rare")],
        )
        .await;
    assert_says(&admin.read(&draft).await, "ITM-0512 (1 player)");
    assert_page(&admin.post(&draft, &[]).await, 409, "Players would lose what they own: ITM-0512");
    assert_eq!(tower.game().core.editions.live().number, 0);
}
