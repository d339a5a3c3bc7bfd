//! Reading accounts, and the one way in which a change to them is written.

mod cache;
mod receipts;

use std::sync::Arc;
use std::time::Instant;

use cache::AccountCache;
pub(crate) use cache::CachedAccount;
use doors::DoorError;
use doors::game::Snapshot;
use engine::account::Account;
use engine::door::{Report, transact};
use engine::draft::Draft;
use engine::refusal::Refusal;
pub(crate) use receipts::{Operation, Request, check_request_id, fingerprint};
use store::{AccountId, Commit, Notification, Statement, StoreError, StoredAccount, Transaction};
use telemetry::Collector;
use telemetry::event::Event;

use crate::core::Core;
use crate::errors::failure;

/// How often a change is tried when another process keeps writing to the account first.
pub(crate) const ATTEMPTS: usize = 8;

/// One transaction, and who is to hear of it once it is written.
#[derive(Default)]
pub(crate) struct Writes {
    pub transaction: Transaction,
    pub notices: Vec<Notification>,
    /// For telemetry.
    pub events: Vec<(AccountId, Event)>,
}

impl From<Vec<Statement>> for Writes {
    fn from(statements: Vec<Statement>) -> Self {
        Self { transaction: Transaction { statements, ..Transaction::default() }, ..Self::default() }
    }
}

impl Writes {
    pub fn add(&mut self, statement: Statement) {
        self.transaction.statements.push(statement);
    }

    pub fn notifying(mut self, notices: impl IntoIterator<Item = Notification>) -> Self {
        self.notices.extend(notices);
        self
    }
}

pub struct Accounts {
    core: Arc<Core>,
    collector: Arc<Collector>,
    cache: AccountCache,
}

impl Accounts {
    pub(crate) fn new(core: Arc<Core>, collector: Arc<Collector>) -> Self {
        Self { core, collector, cache: AccountCache::default() }
    }

    pub(crate) async fn snapshot(&self, id: AccountId) -> Result<Snapshot, DoorError> {
        let read = async {
            let mut cached = self.lock(id).await;
            let stored = self.take_out(&mut cached, id, self.core.store.revision(id).await?).await?;
            let StoredAccount { revision, account } = cached.insert(stored);
            Ok(Snapshot { revision: *revision, now: self.core.now(), account: account.clone() })
        };
        read.await.map_err(|error| failure(id, error))
    }

    pub(crate) async fn character(&self, id: AccountId) -> Result<Account, DoorError> {
        Ok(self.snapshot(id).await?.account.ok_or(Refusal::NoCharacter)?)
    }

    pub(crate) fn forget_idle(&self) {
        self.cache.forget_idle(Instant::now());
    }

    pub(crate) async fn lock(&self, id: AccountId) -> CachedAccount {
        self.cache.lock(id).await
    }

    /// Takes the account out of the cache, or from the store if that copy is out of date. The cache stays
    /// empty until it is put back, so a door that fails or is cut off leaves nothing uncommitted in memory.
    pub(crate) async fn take_out(
        &self,
        cached: &mut CachedAccount,
        id: AccountId,
        revision: u64,
    ) -> Result<StoredAccount, StoreError> {
        match cached.take() {
            Some(stored) if stored.revision == revision => Ok(stored),
            _ => self.core.store.load(id).await,
        }
    }

    /// Works out a change that is no door's, without writing it. It is ledgered like a door's, and is stale
    /// if the account moves before it is written.
    pub(crate) async fn plan_change(
        &self,
        id: AccountId,
        reason: &'static str,
        act: impl FnOnce(&mut Draft) -> Result<(), Refusal>,
    ) -> Result<Commit, DoorError> {
        let StoredAccount { revision, account } =
            self.core.store.load(id).await.map_err(|error| failure(id, error))?;
        let mut account = account.ok_or(Refusal::NoCharacter)?;
        let (old_name, moment) = (account.hero.name.unique_key(), self.core.moment(id, revision));
        let outcome =
            transact(&self.core.codex(), &mut account, moment, |draft| act(draft).map(|()| Report::Done))?;
        let commit = Commit::new(id, revision, moment.now, reason, &outcome.changes, outcome.ledger)?;
        Ok(commit.claiming(Some(account.hero.name.unique_key()).filter(|name| *name != old_name)))
    }

    /// Answers false if somebody else moved first, in which case nothing was written.
    pub(crate) async fn write(
        &self,
        Writes { mut transaction, mut notices, events }: Writes,
    ) -> Result<bool, StoreError> {
        // Two transactions that lock accounts in one order cannot deadlock.
        transaction.commits.sort_by_key(|commit| commit.account);
        match self.core.store.write(transaction).await {
            Err(StoreError::Stale) => return Ok(false),
            written => written?,
        }
        events.into_iter().for_each(|(id, event)| self.collector.record(id, event));
        notices.sort();
        notices.dedup();
        for notice in notices {
            self.core.store.announce(notice).await;
        }
        Ok(true)
    }
}
