//! The accounts whose pages are open at this server, and noticing when one of them changes.
//!
//! One batched read in each round of chores covers them all. It finds a change whoever made it, and
//! a page whose account stands still costs nothing more.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use app::doors::Version;
use tokio::sync::watch::{Receiver, Sender};

use super::Game;
use crate::store::{AccountId, AccountStatus, StoreError};

#[derive(Default)]
pub(super) struct OpenPages(Mutex<HashMap<AccountId, Sender<LastRead>>>);

#[derive(Default, PartialEq)]
struct LastRead {
    /// There is none before the first read, or after an erasure.
    status: Option<AccountStatus>,
    is_barred: bool,
}

/// One page's interest in its account, which ends when this is dropped.
pub(crate) struct Subscription(Receiver<LastRead>);

impl OpenPages {
    fn lock(&self) -> MutexGuard<'_, HashMap<AccountId, Sender<LastRead>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscription {
    /// Returns when the version has changed, or who may play the account may have.
    pub async fn changed(&mut self) {
        // The sender is kept for as long as it has a receiver.
        self.0.changed().await.ok();
    }

    pub fn version(&self) -> Option<Version> {
        self.0.borrow().status.as_ref().map(|status| status.version)
    }
}

impl Game {
    pub(crate) fn subscribe(&self, id: AccountId) -> Subscription {
        Subscription(self.open_pages.lock().entry(id).or_default().subscribe())
    }

    pub(super) async fn tell_open_pages(&self) -> Result<(), StoreError> {
        let ids: Vec<_> = {
            let mut pages = self.open_pages.lock();
            pages.retain(|_, page| !page.is_closed());
            pages.keys().copied().collect()
        };
        if ids.is_empty() {
            return Ok(());
        }
        let (mut statuses, edicts) = (self.store.statuses(&ids).await?, self.edicts());
        let pages = self.open_pages.lock();
        for (id, page) in ids.into_iter().filter_map(|id| Some((id, pages.get(&id)?))) {
            let read =
                LastRead { status: statuses.remove(&id), is_barred: edicts.admit_reading(Some(id)).is_err() };
            if *page.borrow() != read {
                page.send_replace(read);
            }
        }
        Ok(())
    }
}
