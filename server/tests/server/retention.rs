//! An account's past takes bounded room.

use engine::door::Look;
use serde_json::json;
use service::audit::audit;
use store::AccountId;

use crate::driver::Tower;

#[tokio::test]
async fn a_receipt_lasts_at_least_a_week_and_at_most_two() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    let receipts = async || tower.count("SELECT COUNT(*) FROM receipts").await;
    tower.pass_days(0).await;
    tower.pass_days(6).await;
    assert_eq!(receipts().await, 1);
    player.act(Look {}).await;
    tower.pass_days(1).await;
    assert_eq!(tower.count("SELECT MIN(revision) FROM receipts").await, 2);
    tower.pass_days(7).await;
    assert_eq!(receipts().await + tower.count("SELECT COUNT(*) FROM receipt_archive").await, 0);
    player.assert_in_step().await;
}

#[tokio::test]
async fn old_ledger_entries_are_summed_and_the_books_still_balance() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    let xp = async |reason: &str| {
        let entries =
            tower.game().store().ledger_page(AccountId(1), "xp/account", i64::MAX, 99).await.unwrap();
        entries.iter().filter(|entry| entry.reason == reason).count()
    };
    for carried in 0..2 {
        player.win_a_battle().await;
        player.win_a_battle().await;
        tower.pass_days(89).await;
        assert_eq!((xp("carried_forward").await, xp("round").await), (carried, 2));
        player.win_a_battle().await;
        tower.pass_days(7).await;
        assert_eq!((xp("carried_forward").await, xp("round").await), (1, 1));
        assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
    }
}

#[tokio::test]
async fn only_a_guest_who_came_to_nothing_is_erased_after_a_month() {
    let tower = Tower::open().await;
    tower.guest().await;
    tower.guest().await.recovery_code().await;
    tower.warrior("Aldric").await;
    tower.pass_days(29).await;
    assert_eq!(tower.count("SELECT MIN(id) FROM accounts").await, 1);
    tower.pass_days(7).await;
    assert_eq!(tower.count("SELECT MIN(id) FROM accounts").await, 2);
    assert_eq!(tower.count("SELECT COUNT(*) FROM accounts").await, 2);
}

#[tokio::test]
async fn a_long_past_is_summed_in_steps_and_the_books_balance_between_them() {
    let tower = Tower::open().await;
    tower.warrior("Aldric").await.win_a_battle().await;
    tower.lengthen_the_past(24_000).await;
    let left = "SELECT (SELECT COUNT(*) FROM ledger WHERE book = 'currency/Ink') \
        + (SELECT COUNT(*) FROM ledger_archive WHERE last_entered_at = 0)";
    tower.pass_days(1).await;
    assert!((1..10_000).contains(&tower.count(left).await));
    for days in [0, 7, 7, 90] {
        assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
        tower.pass_days(days).await;
    }
    assert_eq!(tower.count(left).await, 0);
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
}

#[tokio::test]
async fn a_long_past_is_erased_in_steps_and_cannot_be_half_kept() {
    let tower = Tower::open().await;
    let player = tower.warrior("Aldric").await;
    let code = player.recovery_code().await;
    tower.lengthen_the_past(20_000).await;
    assert_eq!(player.send("delete_account", json!({"confirm": "DELETE"})).await.status, 200);
    let returner = tower.recover(&code).await;
    tower.pass_days(60).await;
    assert!((1..8000).contains(&tower.count("SELECT COUNT(*) FROM ledger").await));
    assert_eq!(returner.send_raw("keep_account", "{}").await.status, 401);
    assert!(tower.game().store().cancel_erasure(AccountId(1)).await.is_err());
    assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
    tower.pass_days(0).await;
    assert_eq!(tower.count("SELECT COUNT(*) FROM ledger").await, 0);
    assert_eq!(tower.count("SELECT COUNT(*) FROM accounts WHERE id = 1").await, 0);
}
