//! Changes to an account that its player did not ask for. They are ledgered like any door.

use app::doors::DoorError;
use engine::door::{Report, transact};
use engine::draft::{Draft, Moment};
use engine::refusal::Refusal;

use super::Game;
use super::door::{ATTEMPTS, failure};
use crate::store::{AccountId, Commit, Notice, Row, StoreError, Stored, Write};

impl Game {
    /// Changes the account and writes `beside` in one transaction.
    pub(crate) async fn amend<W: Write + Clone>(
        &self,
        id: AccountId,
        reason: &'static str,
        act: impl Fn(&mut Draft) -> Result<(), Refusal>,
        beside: W,
    ) -> Result<W::Output, DoorError> {
        for _ in 0..ATTEMPTS {
            let commit = self.amendment(id, reason, &act).await?;
            match self.store.write((commit, beside.clone())).await {
                Ok(((), output)) => {
                    self.store.announce(Notice::Account(id)).await;
                    return Ok(output);
                }
                Err(StoreError::Stale) => {}
                Err(error) => return Err(failure(id, error)),
            }
        }
        Err(failure(id, StoreError::Stale))
    }

    /// Works a change out without writing it, so that several accounts' can be written together.
    /// The write is [`StoreError::Stale`] if the account has moved meanwhile.
    pub(crate) async fn amendment(
        &self,
        id: AccountId,
        reason: &'static str,
        act: impl FnOnce(&mut Draft) -> Result<(), Refusal>,
    ) -> Result<Commit, DoorError> {
        let Stored { revision, account } = self.store.load(id).await.map_err(|error| failure(id, error))?;
        let mut account = account.ok_or(Refusal::NoCharacter)?;
        let old_name = account.hero.name.unique_key();
        let moment = Moment { now: self.clock.now(), key: self.secret.account_key(id), revision };
        let outcome =
            transact(&self.codex(), &mut account, moment, |draft| act(draft).map(|()| Report::Done))?;
        Ok(Commit {
            account: id,
            revision: revision + 1,
            now: moment.now,
            door: reason,
            new_name: Some(account.hero.name.unique_key()).filter(|name| *name != old_name),
            rows: outcome.changes.iter().map(Row::new).collect::<Result<_, _>>().map_err(super::internal)?,
            ledger: outcome.ledger,
            receipt: None,
        })
    }
}
