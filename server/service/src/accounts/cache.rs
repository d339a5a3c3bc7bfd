//! Lets one request at a time at each account, and keeps busy accounts in memory.
//!
//! Neither is needed for correctness, which rests on the revision in the store. They spare a busy
//! account from being read whole at each door, and racing doors from being redone.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use store::{AccountId, StoredAccount};
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

const CAPACITY: usize = 8192;

/// One account's lock, with the copy that an earlier request left, if any.
pub type CachedAccount = OwnedMutexGuard<Option<StoredAccount>>;

#[derive(Default)]
pub struct AccountCache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    by_account: HashMap<AccountId, Entry>,
    uses: u64,
}

#[derive(Default)]
struct Entry {
    account: Arc<AsyncMutex<Option<StoredAccount>>>,
    last_use: u64,
}

impl AccountCache {
    pub async fn lock(&self, id: AccountId) -> CachedAccount {
        let account = self.0.lock().unwrap_or_else(PoisonError::into_inner).touch(id);
        account.lock_owned().await
    }
}

impl Entries {
    fn touch(&mut self, id: AccountId) -> Arc<AsyncMutex<Option<StoredAccount>>> {
        if self.by_account.len() >= CAPACITY {
            self.clear_the_stalest();
        }
        self.uses += 1;
        let entry = self.by_account.entry(id).or_default();
        entry.last_use = self.uses;
        Arc::clone(&entry.account)
    }

    /// Clears a quarter at once, so that the sort is rare. An entry in use always stays.
    fn clear_the_stalest(&mut self) {
        let mut uses: Vec<_> = self.by_account.values().map(|entry| entry.last_use).collect();
        let (_, &mut oldest_kept, _) = uses.select_nth_unstable(CAPACITY / 4);
        self.by_account
            .retain(|_, entry| entry.last_use >= oldest_kept || Arc::strong_count(&entry.account) > 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_accounts_clear_stale_entries_but_none_in_use() {
        let mut entries = Entries::default();
        let in_use = entries.touch(AccountId(0));
        for id in 1..3 * CAPACITY as i64 {
            entries.touch(AccountId(id));
        }
        assert!(entries.by_account.len() <= CAPACITY);
        assert!(!entries.by_account.contains_key(&AccountId(1)));
        assert!(Arc::ptr_eq(&in_use, &entries.touch(AccountId(0))));
    }
}
