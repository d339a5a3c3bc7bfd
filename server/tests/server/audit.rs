//! The audit passes honest play, and catches a changed row.

use service::audit::audit;

use crate::driver::Tower;

async fn after_a_victory() -> Tower {
    let tower = Tower::open().await;
    tower.warrior("Aldric").await.win_a_battle().await;
    tower.warrior("Brann").await;
    tower.guest().await;
    tower
}

#[tokio::test]
async fn honest_play_balances_and_each_entry_names_its_door() {
    let tower = after_a_victory().await;
    let audit = audit(tower.game().store()).await.unwrap();
    assert_eq!((audit.accounts, audit.differences), (3, vec![]));
    assert_eq!(
        tower.count("SELECT COUNT(*) FROM ledger WHERE book = 'xp/account' AND reason = 'round'").await,
        1
    );
}

#[tokio::test]
async fn a_corrupted_row_is_found_and_named() {
    for (corruption, words) in [
        ("UPDATE ledger SET amount = amount + 1 WHERE book = 'xp/account'", "xp/account is"),
        ("DELETE FROM records WHERE record_key = 'wallet'", "currency/"),
        ("DELETE FROM records WHERE account_id = 1 AND record_key = 'thing/3'", "life/3 is 0"),
        ("DELETE FROM ledger WHERE account_id = 1 AND book = 'life/3'", "life/3 is 1"),
        ("UPDATE records SET body = '{' WHERE record_key = 'wallet'", "wallet is unreadable"),
        ("UPDATE records SET record_key = 'thing/99' WHERE record_key = 'wallet'", "thing/99 holds wallet"),
        ("UPDATE accounts SET folded_name = NULL WHERE id = 1", "name"),
    ] {
        let tower = after_a_victory().await;
        tower.tamper(corruption).await;
        let differences = audit(tower.game().store()).await.unwrap().differences;
        let [(account, difference)] = &differences[..] else { panic!("{corruption}: {differences:?}") };
        assert!(account.0 == 1 && difference.contains(words), "{corruption}: {differences:?}");
    }
}
