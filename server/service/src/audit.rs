//! Checks every account against its ledger.

use std::collections::{BTreeMap, BTreeSet};

use engine::account::Account;
use store::{AccountId, AccountWithLedger, Store, StoreError};

pub struct Audit {
    pub accounts: usize,
    pub differences: Vec<(AccountId, String)>,
}

/// Safe on a live game. An account that cannot be read is a difference, and the audit goes on.
pub async fn audit(store: &Store) -> Result<Audit, StoreError> {
    let ids = store.account_ids().await?;
    let mut audit = Audit { accounts: ids.len(), differences: Vec::new() };
    for id in ids {
        let found = store.books(id).await.map(|books| books.map_or_else(Vec::new, differences));
        let found = found.unwrap_or_else(|error| vec![error.to_string()]);
        audit.differences.extend(found.into_iter().map(|difference| (id, difference)));
    }
    Ok(audit)
}

fn differences(
    AccountWithLedger { account, carryover, folded_name, ledger }: AccountWithLedger,
) -> Vec<String> {
    let balances = account.as_ref().map_or_else(|| carryover.balances(), Account::balances).into_iter();
    let balances: BTreeMap<_, _> = balances.map(|(book, balance)| (book.to_string(), balance)).collect();
    let books: BTreeSet<_> = balances.keys().chain(ledger.keys()).collect();
    let unbalanced = books.into_iter().filter_map(|book| {
        let [held, entered] = [&balances, &ledger].map(|sums| sums.get(book).copied().unwrap_or(0));
        (held != entered).then(|| format!("{book} is {held}, but its ledger sums to {entered}"))
    });

    let name = account.map(|account| account.hero.name.unique_key());
    let misnamed =
        (name != folded_name).then(|| "the character's name is not the one reserved for it".into());
    unbalanced.chain(misnamed).collect()
}
