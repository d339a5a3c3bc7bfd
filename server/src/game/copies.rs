//! Wiping an account, and putting it back as it was. Each first keeps a copy, so neither loses anything.

use app::doors::DoorError;
use engine::account::{Change, Record};
use engine::decree::Revival;
use engine::refusal::Refusal;

use super::door::{ATTEMPTS, failure};
use super::{Game, internal};
use crate::store::{AccountId, Commit, Deed, KeepCopy, Notice, Row, Statement, StoreError, Stored};

impl Game {
    /// The same as its player's Reset Progress.
    pub(crate) async fn wipe(&self, id: AccountId, deed: Deed) -> Result<(), DoorError> {
        for _ in 0..ATTEMPTS {
            if self.replace(self.resetting(id).await?, "Before a wipe", &deed).await? {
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
                door: "admin",
                new_name: Some(revival.name.unique_key()),
                rows: rows.collect::<Result<_, _>>().map_err(internal)?,
                ledger,
                receipt: None,
            };
            let clearing = self.holder(id).roll_back(&legacy).map_err(failed)?;
            if self.replace((clearing, commit), "Before a restore", &deed).await? {
                return Ok(());
            }
        }
        Err(failed(StoreError::Stale))
    }

    /// Answers false if the account moved first.
    async fn replace(
        &self,
        write: (Vec<Statement>, Commit),
        reason: &str,
        deed: &Deed,
    ) -> Result<bool, DoorError> {
        let (account, now) = (write.1.account, write.1.now);
        match self.log(deed.clone(), (KeepCopy { account, now, reason: reason.to_owned() }, write)).await {
            Ok(_) => {
                self.store.announce(Notice::Account(account)).await;
                Ok(true)
            }
            Err(StoreError::Stale) => Ok(false),
            Err(error) => Err(failure(account, error)),
        }
    }
}
