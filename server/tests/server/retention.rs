//! An account's past takes bounded room.

use engine::door::Look;
use service::audit::audit;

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
    assert_eq!(receipts().await, 0);
    player.assert_in_step().await;
}

#[tokio::test]
async fn old_ledger_entries_are_summed_and_the_books_still_balance() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    let xp = async |reason: &str| {
        tower
            .count(&format!("SELECT COUNT(*) FROM ledger WHERE book = 'xp/account' AND reason = '{reason}'"))
            .await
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
