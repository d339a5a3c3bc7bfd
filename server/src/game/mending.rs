//! Mending a damaged account.

use app::doors::DoorError;
use engine::draft::Moment;
use engine::mend::{Mended, Repair, mend};

use super::door::{ATTEMPTS, failure};
use super::{Admin, Game, internal};
use crate::store::{AccountId, ClearDamage, Commit, Deed, Occasion, Row, StoreError};

/// How many repairs the admin log spells out.
const REPAIRS_LOGGED: usize = 20;

impl Game {
    /// What [`Self::mend`] would do now. It is empty for a sound account.
    pub(crate) async fn repairs(&self, id: AccountId) -> Result<Vec<Repair>, DoorError> {
        Ok(self.mending(id).await?.0)
    }

    /// Answers false, and logs nothing, if there is nothing to mend.
    pub(crate) async fn mend(&self, id: AccountId, deed: Deed) -> Result<bool, DoorError> {
        for _ in 0..ATTEMPTS {
            let (repairs, write) = self.mending(id).await?;
            if repairs.is_empty() {
                return Ok(false);
            }
            let detail: Vec<_> = repairs.iter().take(REPAIRS_LOGGED).map(Repair::to_string).collect();
            let deed = Deed { deed: "mend".into(), detail: detail.join("\n"), ..deed.clone() };
            if self.replace(id, write, Occasion::Mend, &deed).await? {
                return Ok(true);
            }
        }
        Err(failure(id, StoreError::Stale))
    }

    /// As the first step of another deed, whose form is not yet spent by it.
    pub(super) async fn mend_before(&self, id: AccountId, deed: &Deed) -> Result<(), DoorError> {
        self.mend(id, Deed { form: None, ..deed.clone() }).await.map(drop)
    }

    async fn mending(&self, id: AccountId) -> Result<(Vec<Repair>, (ClearDamage, Commit)), DoorError> {
        let (revision, remains) = self.store.remains(id).await.map_err(|error| failure(id, error))?;
        let moment = Moment { now: self.clock.now(), key: self.secret.account_key(id), revision };
        let Mended { repairs, changes, ledger, name, legacy } = mend(&self.codex(), &remains, moment)?;
        let commit = Commit {
            account: id,
            revision: revision + 1,
            now: moment.now,
            door: Admin::LEDGER_REASON,
            new_name: name.map(|name| name.unique_key()),
            rows: changes.iter().map(Row::new).collect::<Result<_, _>>().map_err(internal)?,
            ledger,
            receipt: None,
        };
        Ok((repairs, (ClearDamage { account: id, unreadable: remains.unreadable, legacy }, commit)))
    }
}
