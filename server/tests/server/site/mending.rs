//! Damaged accounts, and how an admin mends them.

use engine::account::{Account, Provenance};
use engine::door::Look;
use serde_json::json;
use service::audit::audit;
use sqlx::Row;

use super::{Browser, assert_page, assert_says};
use crate::driver::{Player, Tower};

const ALDRIC: &str = "/admin/players/1";

/// In the second round of its fourth battle.
async fn veteran(tower: &Tower) -> Player {
    let mut player = tower.warrior("Aldric").await;
    for _ in 0..3 {
        player.win_a_battle().await;
    }
    player.engage().await;
    assert_eq!(player.play_round().await, None);
    player
}

async fn keys(tower: &Tower) -> Vec<String> {
    let rows =
        tower.keep.rows("SELECT record_key FROM records WHERE account_id = 1 ORDER BY record_key").await;
    rows.iter().map(|row| row.get(0)).collect()
}

async fn garble(tower: &Tower, key: &str) {
    tower
        .tamper(&format!("UPDATE records SET body = '{{' WHERE account_id = 1 AND record_key = '{key}'"))
        .await;
}

async fn mend(admin: &Browser, player: &mut Player) -> Account {
    admin.submit(ALDRIC, &[("order", "mend")]).await;
    assert_eq!(audit(player.tower.game().store()).await.unwrap().differences, []);
    assert_page(&admin.post(ALDRIC, &[("order", "mend")]).await, 422, "nothing to mend");
    player.resynchronise().await;
    player.account().clone()
}

async fn play_on(player: &mut Player) {
    if player.account().fight.is_some() {
        player.fight_to_the_end().await;
    }
    player.hunt().await;
    assert_eq!(audit(player.tower.game().store()).await.unwrap().differences, []);
}

#[tokio::test]
async fn its_doors_say_what_is_wrong_and_restore_and_wipe_both_mend_it() {
    for order in [[("order", "restore"), ("copy", "1")], [("order", "wipe"), ("confirm", "WIPE")]] {
        let tower = Tower::open().await;
        let (mut player, admin) = (tower.warrior("Aldric").await, Browser::admin(&tower).await);
        player.win_a_battle().await;
        admin.submit(ALDRIC, &[("order", "copy")]).await;
        garble(&tower, "wallet").await;
        tower.restart().await;
        for door in ["snapshot", "look", "reset"] {
            let reply = player.send(door, json!({"confirm": "RESET"})).await;
            reply.assert_refused(409, "account_damaged", "mend account 1");
        }
        assert_says(&admin.read("/admin/players").await, "Damaged");

        admin.submit(ALDRIC, &order).await;
        let is_restored = order[0].1 == "restore";
        assert_eq!(player.snapshot().await.account.as_ref(), is_restored.then(|| player.account()));
        assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
        assert_page(
            &admin.post(ALDRIC, &[("order", "restore"), ("copy", "2")]).await,
            422,
            "Copy 2 is damaged",
        );
    }
}

#[tokio::test]
async fn any_record_that_is_garbled_or_gone_comes_back_whole_from_the_receipts() {
    let tower = Tower::open().await;
    let (mut player, admin) = (veteran(&tower).await, Browser::admin(&tower).await);
    let whole = player.account().clone();
    for key in keys(&tower).await {
        garble(&tower, &key).await;
        assert_says(&admin.read(ALDRIC).await, &format!("{key} is put back as the latest door left it"));
        assert_eq!(mend(&admin, &mut player).await, whole, "{key} was garbled");
        tower.tamper(&format!("DELETE FROM records WHERE record_key = '{key}'")).await;
        assert_eq!(mend(&admin, &mut player).await, whole, "{key} was gone");
    }
    tower.tamper("DELETE FROM records").await;
    assert_eq!(mend(&admin, &mut player).await, whole);
    play_on(&mut player).await;
}

#[tokio::test]
async fn without_a_receipt_or_a_copy_the_ledger_still_gives_back_all_that_it_counts() {
    let tower = Tower::open().await;
    let (mut player, admin) = (veteran(&tower).await, Browser::admin(&tower).await);
    tower.endow("Aldric", Provenance::Earned, 3).await;
    tower.endow("Aldric", Provenance::Paid, 100).await;
    let mut keys = keys(&tower).await;
    // The battle goes with the first of these, and the rest are tried out of one.
    keys.sort_by_key(|key| key != "rounds");
    keys.retain(|key| key != "fight");
    for key in keys {
        player.resynchronise().await;
        let before = player.account().clone();
        tower.tamper("DELETE FROM receipts; DELETE FROM account_copies").await;
        garble(&tower, &key).await;
        let after = mend(&admin, &mut player).await;
        assert_eq!((after.balances(), after.hero.class), (before.balances(), before.hero.class), "{key}");
        assert!(after.climb.battles >= before.climb.battles, "{key}: a battle's seeds would be used again");
        play_on(&mut player).await;
    }

    let before = player.account().balances();
    tower.tamper("DELETE FROM receipts; DELETE FROM account_copies; UPDATE records SET body = ''").await;
    assert_eq!(mend(&admin, &mut player).await.balances(), before);
    play_on(&mut player).await;
}

#[tokio::test]
async fn an_old_copy_gives_the_record_and_the_ledger_what_was_earned_since() {
    let tower = Tower::open().await;
    let (mut player, admin) = (tower.warrior("Aldric").await, Browser::admin(&tower).await);
    admin.submit(ALDRIC, &[("order", "copy")]).await;
    player.win_a_battle().await;
    let whole = player.account().clone();
    tower.tamper("DELETE FROM receipts").await;
    for key in ["hero", "thing/1", "thing/3"] {
        garble(&tower, key).await;
    }
    assert_says(&admin.read(ALDRIC).await, &format!("xp/account becomes {}", whole.hero.xp));
    assert_eq!(mend(&admin, &mut player).await, whole);
}

#[tokio::test]
async fn every_difference_that_the_audit_finds_is_mended_in_the_players_favour() {
    let tower = Tower::open().await;
    let (mut player, admin) = (veteran(&tower).await, Browser::admin(&tower).await);
    let whole = player.account().clone();
    assert_page(&admin.post(ALDRIC, &[("order", "mend")]).await, 422, "nothing to mend");
    for corruption in [
        r#"UPDATE records SET body = '{"wallet":{}}' WHERE record_key = 'wallet'"#,
        "UPDATE records SET record_key = 'thing/99' WHERE record_key = 'wallet'",
        "UPDATE accounts SET folded_name = NULL",
        "UPDATE accounts SET legacy = '{'",
        "DELETE FROM ledger",
    ] {
        tower.tamper(corruption).await;
        assert_eq!(mend(&admin, &mut player).await, whole, "{corruption}");
    }
    player.fight_to_the_end().await;
    player.act(Look {}).await;
}
