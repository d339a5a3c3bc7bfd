//! The accounts whose pages are open at this server, and noticing when one of them changes.
//!
//! One batched read in each round of jobs covers them all. It finds a change whoever made it, and
//! a page whose account stands still costs nothing more.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use doors::game::Version;
use store::{AccountId, AccountStatus, StoreError};
use tokio::sync::watch::{Receiver, Sender};

use crate::core::Core;
use crate::moderation::Moderation;

#[derive(Default, PartialEq)]
struct LastRead {
    /// There is none before the first read, or after an erasure.
    status: Option<AccountStatus>,
    is_barred: bool,
}

/// One page's interest in its account, which ends when this is dropped.
pub struct Subscription(Receiver<LastRead>);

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

pub struct OpenPages {
    core: Arc<Core>,
    moderation: Arc<Moderation>,
    pages: Mutex<HashMap<AccountId, Sender<LastRead>>>,
}

impl OpenPages {
    pub(crate) fn new(core: Arc<Core>, moderation: Arc<Moderation>) -> Self {
        Self { core, moderation, pages: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<AccountId, Sender<LastRead>>> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn subscribe(&self, id: AccountId) -> Subscription {
        Subscription(self.lock().entry(id).or_default().subscribe())
    }

    pub(crate) async fn notify(&self) -> Result<(), StoreError> {
        let ids: Vec<_> = {
            let mut pages = self.lock();
            pages.retain(|_, page| !page.is_closed());
            pages.keys().copied().collect()
        };
        if ids.is_empty() {
            return Ok(());
        }
        let mut statuses = self.core.store.statuses(&ids).await?;
        let pages = self.lock();
        for (id, page) in ids.into_iter().filter_map(|id| Some((id, pages.get(&id)?))) {
            let read = LastRead {
                status: statuses.remove(&id),
                is_barred: self.moderation.admit_reading(Some(id)).is_err(),
            };
            if *page.borrow() != read {
                page.send_replace(read);
            }
        }
        Ok(())
    }
}
