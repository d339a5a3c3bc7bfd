//! An account's past takes bounded room.

use engine::door::Look;
use server::audit::audit;

use crate::driver::Tower;

async fn pass_days(tower: &Tower, days: i64) {
    tower.pass_seconds(days * 86_400);
    tower.game().do_chores().await;
}

#[tokio::test]
async fn a_receipt_lasts_at_least_a_week_and_at_most_two() {
    let tower = Tower::open().await;
    let mut player = tower.warrior("Aldric").await;
    let receipts = async || tower.count("SELECT COUNT(*) FROM receipts").await;
    pass_days(&tower, 0).await;
    pass_days(&tower, 6).await;
    assert_eq!(receipts().await, 1);
    player.act(Look {}).await;
    pass_days(&tower, 1).await;
    assert_eq!(tower.count("SELECT MIN(revision) FROM receipts").await, 2);
    pass_days(&tower, 7).await;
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
        pass_days(&tower, 89).await;
        assert_eq!((xp("carried_forward").await, xp("round").await), (carried, 2));
        player.win_a_battle().await;
        pass_days(&tower, 7).await;
        assert_eq!((xp("carried_forward").await, xp("round").await), (1, 1));
        assert_eq!(audit(tower.game().store()).await.unwrap().differences, []);
    }
}
