//! Resetting an account's climb, and erasing the account.

mod consequences;

use std::sync::Arc;

use doors::account::{DELETE_WORD, RESET_WORD};
use doors::{AccountError, DoorError};
use engine::refusal::Refusal;
use store::{AccountId, Commit, Erasure, Notification, StoreError, StoredAccount, Transaction};

use crate::accounts::{Accounts, Operation, Request, Writes, check_request_id};
use crate::core::Core;
use crate::errors::failure;
use crate::moderation::Moderation;

/// The reason that the ledger gives, and the fingerprint of the receipt.
const RESET: &str = "reset";
const BLANK_GUEST_DAYS: u64 = 30;
/// A longer erasure goes on in the next round of jobs.
const ERASURE_STEPS_AT_ONCE: usize = 32;

pub struct Removal {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) moderation: Arc<Moderation>,
}

impl Removal {
    pub(crate) async fn reset(
        &self,
        id: AccountId,
        request_id: &str,
        confirm: &str,
    ) -> Result<(), DoorError> {
        check_request_id(request_id)?;
        self.moderation.admit_change(id).await?;
        let request = Request { account: id, id: Some(request_id), fingerprint: RESET.into() };
        self.accounts.carry_out(request, Reset { core: &self.core, id, confirm }).await
    }

    pub(crate) async fn delete(&self, id: AccountId, confirm: &str) -> Result<(), DoorError> {
        AccountError::unless_typed(DELETE_WORD, confirm)?;
        self.core.store.schedule_erasure(id, self.erasure_time()).await?;
        self.core.store.announce(Notification::Account(id)).await;
        Ok(())
    }

    pub(crate) async fn erase_due(&self) -> Result<(), StoreError> {
        let now = self.core.now();
        let mut due = self.core.store.due_for_erasure(now).await?;
        for _ in 0..ERASURE_STEPS_AT_ONCE {
            let Some(id) = due.pop() else { break };
            if !self.erase_unless_stale(self.core.row_owner(id).erase_if_due(now)).await? {
                due.push(id);
            }
        }
        Ok(())
    }

    /// Every visit without a cookie makes a guest, so those that came to nothing are erased.
    pub(crate) async fn tidy_accounts(&self) -> Result<(), StoreError> {
        for id in self.core.store.tidy_accounts(self.core.now()).await? {
            self.erase_unless_stale(
                self.core.row_owner(id).erase_if_abandoned(self.core.days_ago(BLANK_GUEST_DAYS)),
            )
            .await?;
        }
        Ok(())
    }

    /// Answers false if there is more to erase.
    async fn erase_unless_stale(&self, erasure: Erasure) -> Result<bool, StoreError> {
        match self.core.store.write(erasure).await {
            Err(StoreError::Stale) => Ok(true),
            written => written,
        }
    }
}

struct Reset<'a> {
    core: &'a Core,
    id: AccountId,
    confirm: &'a str,
}

impl Operation for Reset<'_> {
    type Answer = ();

    async fn plan(&mut self, _: u64) -> Result<Option<(Writes, ())>, DoorError> {
        AccountError::unless_typed(RESET_WORD, self.confirm)?;
        let transaction = plan_reset(self.core, self.id).await?;
        Ok(Some((
            Writes { transaction, ..Writes::default() }.notifying([Notification::Account(self.id)]),
            (),
        )))
    }

    fn recall(_: &str) -> serde_json::Result<()> {
        Ok(())
    }
}

/// It is stale if the account moves before it is written.
pub(crate) async fn plan_reset(core: &Core, id: AccountId) -> Result<Transaction, DoorError> {
    let StoredAccount { revision, account } =
        core.store.load(id).await.map_err(|error| failure(id, error))?;
    let (carryover, ledger) = account.ok_or(Refusal::NoCharacter)?.reset();
    let commits = vec![Commit::new(id, revision, core.now(), RESET, [], ledger)?];
    Ok(Transaction { clearing: core.row_owner(id).reset(&carryover)?, commits, statements: Vec::new() })
}
