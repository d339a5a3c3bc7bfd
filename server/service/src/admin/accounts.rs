//! What an admin does to one account. Whatever takes from it first keeps a copy.

use std::sync::Arc;

use doors::DoorError;
use engine::account::{Change, Record};
use engine::admin_action::{AdminAction, Restoration};
use engine::refusal::Refusal;
use store::{
    AccountId, AdminLogEntry, Commit, KeepCopy, Notification, Occasion, StoreError, StoredAccount, Write,
};

use crate::Admin;
use crate::accounts::{ATTEMPTS, Accounts};
use crate::admin_log::AdminLog;
use crate::core::Core;
use crate::errors::failure;
use crate::removal::plan_reset;

pub struct AccountAdmin {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) log: AdminLog,
}

impl AccountAdmin {
    /// Refuses whatever [`Self::carry_out`] would.
    pub async fn check(&self, id: AccountId, action: &AdminAction) -> Result<(), DoorError> {
        self.plan(id, action).await.map(drop)
    }

    pub async fn carry_out(
        &self,
        id: AccountId,
        action: &AdminAction,
        entry: AdminLogEntry,
    ) -> Result<(), DoorError> {
        for _ in 0..ATTEMPTS {
            let copy = action.revokes().then_some(Occasion::Revoke);
            if self.write(id, self.plan(id, action).await?, copy, &entry).await? {
                return Ok(());
            }
        }
        Err(failure(id, StoreError::Stale))
    }

    async fn plan(&self, id: AccountId, action: &AdminAction) -> Result<Commit, DoorError> {
        self.accounts.plan_change(id, Admin::LEDGER_REASON, |draft| action.carry_out(draft)).await
    }

    /// The same as its player's Reset Progress. A damaged account is mended first, to match its ledger.
    pub async fn wipe(&self, id: AccountId, entry: AdminLogEntry) -> Result<(), DoorError> {
        self.mend_before(id, &entry).await?;
        for _ in 0..ATTEMPTS {
            if self.write(id, plan_reset(&self.core, id).await?, Some(Occasion::Wipe), &entry).await? {
                return Ok(());
            }
        }
        Err(failure(id, StoreError::Stale))
    }

    pub async fn restore(
        &self,
        id: AccountId,
        copy: &[Record],
        entry: AdminLogEntry,
    ) -> Result<(), DoorError> {
        // A publish spares what live accounts own, but does not look into copies.
        for record in copy {
            if let Record::Thing(thing) = record {
                engine::admin_action::known(&self.core.codex(), &thing.kind)?;
            }
        }
        self.mend_before(id, &entry).await?;
        let failed = |error| failure(id, error);
        for _ in 0..ATTEMPTS {
            let StoredAccount { revision, account } = self.core.store.load(id).await.map_err(failed)?;
            let (carryover, mut ledger) = match account {
                Some(account) => account.reset(),
                None => (self.core.store.carryover(id).await.map_err(failed)?, Vec::new()),
            };
            let restoration = Restoration::of(copy, &carryover).ok_or(Refusal::NoCharacter)?;
            ledger.extend(restoration.ledger);
            let changes: Vec<_> = restoration.records.into_iter().map(Change::Put).collect();
            let commit = Commit::new(id, revision, self.core.now(), Admin::LEDGER_REASON, &changes, ledger)?
                .claiming(Some(restoration.name.unique_key()));
            let clearing = self.core.row_owner(id).roll_back(&carryover).map_err(failed)?;
            if self.write(id, (clearing, commit), Some(Occasion::Restore), &entry).await? {
                return Ok(());
            }
        }
        Err(failed(StoreError::Stale))
    }

    /// Keeps a copy first, if there is an occasion for one. Answers false if the account moved first.
    pub(super) async fn write(
        &self,
        account: AccountId,
        write: impl Write,
        copy: Option<Occasion>,
        entry: &AdminLogEntry,
    ) -> Result<bool, DoorError> {
        let written = match copy {
            Some(occasion) => {
                let copy = KeepCopy { account, now: self.core.now(), occasion };
                self.log.write(entry.clone(), (copy, write)).await.map(drop)
            }
            None => self.log.write(entry.clone(), write).await.map(drop),
        };
        match written {
            Ok(()) => {
                self.core.store.announce(Notification::Account(account)).await;
                Ok(true)
            }
            Err(StoreError::Stale) => Ok(false),
            Err(error) => Err(failure(account, error)),
        }
    }
}
