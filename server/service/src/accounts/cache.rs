//! Lets one request at a time at each account, and keeps busy accounts in memory.
//!
//! Neither is needed for correctness, which rests on the revision in the store. They spare a busy
//! account from being read whole at each door, and racing doors from being redone.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use store::{AccountId, StoredAccount};
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

/// More than one server can have playing.
const CAPACITY: usize = 32_768;
/// Longer than autoplay waits for a creature to return.
const IDLE: Duration = Duration::from_secs(180);

/// One account's lock, with the copy that an earlier request left, if any.
pub type CachedAccount = OwnedMutexGuard<Option<StoredAccount>>;

#[derive(Default)]
pub struct AccountCache(Mutex<HashMap<AccountId, Entry>>);

struct Entry {
    account: Arc<AsyncMutex<Option<StoredAccount>>>,
    last_use: Instant,
}

impl Entry {
    fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.account) > 1
    }
}

impl AccountCache {
    pub async fn lock(&self, id: AccountId) -> CachedAccount {
        self.touch(id, Instant::now()).lock_owned().await
    }

    pub fn forget_idle(&self, now: Instant) {
        self.entries().retain(|_, entry| entry.is_in_use() || now.duration_since(entry.last_use) < IDLE);
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<AccountId, Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn touch(&self, id: AccountId, now: Instant) -> Arc<AsyncMutex<Option<StoredAccount>>> {
        let mut entries = self.entries();
        // Any will do but the stalest: players come in turn, so that one is the next to be wanted.
        if entries.len() >= CAPACITY && !entries.contains_key(&id) {
            entries.extract_if(|_, entry| !entry.is_in_use()).next();
        }
        let entry = entries.entry(id).or_insert_with(|| Entry { account: Arc::default(), last_use: now });
        entry.last_use = now;
        Arc::clone(&entry.account)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_larger_than_the_cache_still_mostly_hits() {
        let (cache, now) = (AccountCache::default(), Instant::now());
        let crowd = || (0..CAPACITY as i64 + 500).map(AccountId);
        crowd().for_each(|id| drop(cache.touch(id, now)));
        let is_hit = |&id: &AccountId| {
            let was_kept = cache.entries().contains_key(&id);
            cache.touch(id, now);
            was_kept
        };
        assert!(crowd().filter(is_hit).count() > CAPACITY * 9 / 10);
        assert_eq!(cache.entries().len(), CAPACITY);
    }

    #[test]
    fn an_idle_account_is_forgotten_unless_a_request_has_it() {
        let (cache, start) = (AccountCache::default(), Instant::now());
        let _in_use = cache.touch(AccountId(1), start);
        cache.touch(AccountId(2), start);
        cache.touch(AccountId(3), start + IDLE / 2);
        cache.forget_idle(start + IDLE);
        assert_eq!([1, 2, 3].map(|id| cache.entries().contains_key(&AccountId(id))), [true, false, true]);
    }
}
