//! What an admin does that takes from an account. Each first keeps a copy, so none loses anything.

use app::doors::DoorError;
use engine::account::{Change, Record};
use engine::decree::{Decree, Revival};
use engine::refusal::Refusal;

use super::door::{ATTEMPTS, failure};
use super::{Admin, Game, internal};
use crate::store::{AccountId, Commit, Deed, KeepCopy, Notice, Occasion, Row, StoreError, Stored, Write};

impl Game {
    pub(super) async fn revoke(&self, id: AccountId, decree: &Decree, deed: Deed) -> Result<(), DoorError> {
        for _ in 0..ATTEMPTS {
            let commit = self.amendment(id, Admin::LEDGER_REASON, |draft| decree.carry_out(draft)).await?;
            if self.replace(id, commit, Occasion::Revoke, &deed).await? {
                return Ok(());
            }
        }
        Err(failure(id, StoreError::Stale))
    }

    /// The same as its player's Reset Progress. A damaged account is mended first, so that its books close.
    pub(crate) async fn wipe(&self, id: AccountId, deed: Deed) -> Result<(), DoorError> {
        self.mend_before(id, &deed).await?;
        for _ in 0..ATTEMPTS {
            if self.replace(id, self.resetting(id).await?, Occasion::Wipe, &deed).await? {
                return Ok(());
            }
        }
        Err(failure(id, StoreError::Stale))
    }

    pub(crate) async fn put_back(&self, id: AccountId, copy: &[Record], deed: Deed) -> Result<(), DoorError> {
        // A publish spares what live accounts own, but does not look into copies.
        for record in copy {
            if let Record::Thing(thing) = record {
                engine::decree::known(&self.codex(), &thing.kind)?;
            }
        }
        self.mend_before(id, &deed).await?;
        let failed = |error| failure(id, error);
        for _ in 0..ATTEMPTS {
            let Stored { revision, account } = self.store.load(id).await.map_err(failed)?;
            let (legacy, mut ledger) = match account {
                Some(account) => account.bequeath(),
                None => (self.store.legacy(id).await.map_err(failed)?, Vec::new()),
            };
            let revival = Revival::of(copy, &legacy).ok_or(Refusal::NoCharacter)?;
            ledger.extend(revival.ledger);
            let rows = revival.records.into_iter().map(|record| Row::new(&Change::Put(record)));
            let commit = Commit {
                account: id,
                revision: revision + 1,
                now: self.clock.now(),
                door: Admin::LEDGER_REASON,
                new_name: Some(revival.name.unique_key()),
                rows: rows.collect::<Result<_, _>>().map_err(internal)?,
                ledger,
                receipt: None,
            };
            let clearing = self.holder(id).roll_back(&legacy).map_err(failed)?;
            if self.replace(id, (clearing, commit), Occasion::Restore, &deed).await? {
                return Ok(());
            }
        }
        Err(failed(StoreError::Stale))
    }

    /// Answers false if the account moved first.
    pub(super) async fn replace(
        &self,
        account: AccountId,
        write: impl Write,
        occasion: Occasion,
        deed: &Deed,
    ) -> Result<bool, DoorError> {
        match self.log(deed.clone(), (KeepCopy { account, now: self.clock.now(), occasion }, write)).await {
            Ok(_) => {
                self.store.announce(Notice::Account(account)).await;
                Ok(true)
            }
            Err(StoreError::Stale) => Ok(false),
            Err(error) => Err(failure(account, error)),
        }
    }
}
