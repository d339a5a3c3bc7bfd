//! Exporting an account, resetting its climb, and erasing it.

use app::doors::{Denial, DoorError, RESET_WORD};
use engine::refusal::Refusal;

use super::Game;
use super::door::{ATTEMPTS, check_request_id, failure};
use crate::store::{AccountId, Commit, Erasure, Holder, Notice, Receipt, Statement, StoreError, Stored};

/// The reason that the ledger gives, and the fingerprint of the receipt.
const RESET: &str = "reset";
const BLANK_GUEST_DAYS: u64 = 30;

impl Game {
    pub(crate) fn holder(&self, id: AccountId) -> Holder {
        Holder { id, alias: self.secret.analytics_id(id) }
    }

    pub(crate) fn admit_download(&self, id: AccountId) -> Result<(), DoorError> {
        self.limits.admit_download(id)
    }

    pub(super) async fn reset_on_request(
        &self,
        id: AccountId,
        request_id: String,
        confirm: &str,
    ) -> Result<(), DoorError> {
        check_request_id(&request_id)?;
        self.admit_change(id).await?;
        for _ in 0..ATTEMPTS {
            let standing = self.store.standing(id, &request_id).await.map_err(|error| failure(id, error))?;
            match standing.receipt {
                Some(receipt) if receipt.fingerprint == RESET => return Ok(()),
                Some(_) => return Err(DoorError::ReusedRequestId),
                None => Denial::unless_typed(RESET_WORD, confirm)?,
            }
            let (clearing, mut commit) = self.resetting(id).await?;
            if commit.revision != standing.revision + 1 {
                continue;
            }
            commit.receipt =
                Some((request_id.clone(), Receipt { fingerprint: RESET.into(), answer: "null".into() }));
            match self.store.write((clearing, commit)).await {
                Ok(_) => {
                    self.store.announce(Notice::Account(id)).await;
                    return Ok(());
                }
                Err(StoreError::Stale) => {}
                Err(error) => return Err(failure(id, error)),
            }
        }
        Err(failure(id, StoreError::Stale))
    }

    /// The write that resets an account. It is stale if the account moves first.
    pub(crate) async fn resetting(&self, id: AccountId) -> Result<(Vec<Statement>, Commit), DoorError> {
        let Stored { revision, account } = self.store.load(id).await.map_err(|error| failure(id, error))?;
        let (legacy, ledger) = account.ok_or(Refusal::NoCharacter)?.bequeath();
        let commit = Commit {
            account: id,
            revision: revision + 1,
            now: self.clock.now(),
            door: RESET,
            new_name: None,
            rows: Vec::new(),
            ledger,
            receipt: None,
        };
        Ok((self.holder(id).reset(&legacy).map_err(|error| failure(id, error))?, commit))
    }

    pub(super) async fn erase_the_deleted(&self) -> Result<(), StoreError> {
        let now = self.clock.now();
        for id in self.store.due_for_erasure(now).await? {
            self.erase_unless_stale(self.holder(id).erase_if_due(now)).await?;
        }
        Ok(())
    }

    /// Every visit without a cookie makes a guest, so those that came to nothing are erased.
    pub(super) async fn tidy_accounts(&self) -> Result<(), StoreError> {
        for id in self.store.tidy_accounts(self.clock.now()).await? {
            self.erase_unless_stale(self.holder(id).erase_if_abandoned(self.days_ago(BLANK_GUEST_DAYS)))
                .await?;
        }
        Ok(())
    }

    async fn erase_unless_stale(&self, erasure: Erasure) -> Result<(), StoreError> {
        match self.store.write(erasure).await {
            Err(StoreError::Stale) => Ok(()),
            written => written,
        }
    }
}
