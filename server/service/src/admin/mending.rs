//! Mending a damaged account.

use doors::DoorError;
use engine::mend::{Mended, Repair, mend};
use store::{AccountId, AdminLogEntry, ClearDamage, Commit, Occasion, StoreError};

use super::AccountAdmin;
use crate::Admin;
use crate::accounts::ATTEMPTS;
use crate::errors::failure;

/// How many repairs the admin log spells out.
const REPAIRS_LOGGED: usize = 20;

impl AccountAdmin {
    /// What [`Self::mend`] would do now. It is empty for a sound account.
    pub async fn repairs(&self, id: AccountId) -> Result<Vec<Repair>, DoorError> {
        Ok(self.mending(id).await?.0)
    }

    /// Answers false, and logs nothing, if there is nothing to mend.
    pub async fn mend(&self, id: AccountId, entry: AdminLogEntry) -> Result<bool, DoorError> {
        for _ in 0..ATTEMPTS {
            let (repairs, write) = self.mending(id).await?;
            if repairs.is_empty() {
                return Ok(false);
            }
            let detail: Vec<_> = repairs.iter().take(REPAIRS_LOGGED).map(Repair::to_string).collect();
            let entry = AdminLogEntry { action: "mend".into(), detail: detail.join("\n"), ..entry.clone() };
            if self.write(id, write, Some(Occasion::Mend), &entry).await? {
                return Ok(true);
            }
        }
        Err(failure(id, StoreError::Stale))
    }

    /// As the first step of another action, whose form is not yet spent by it.
    pub(super) async fn mend_before(&self, id: AccountId, entry: &AdminLogEntry) -> Result<(), DoorError> {
        self.mend(id, AdminLogEntry { form: None, ..entry.clone() }).await.map(drop)
    }

    async fn mending(&self, id: AccountId) -> Result<(Vec<Repair>, (ClearDamage, Commit)), DoorError> {
        let (revision, damaged) = self.core.store.damaged(id).await.map_err(|error| failure(id, error))?;
        let moment = self.core.moment(id, revision);
        let Mended { repairs, changes, ledger, name, carryover } =
            mend(&self.core.codex(), &damaged, moment)?;
        let commit = Commit::new(id, revision, moment.now, Admin::LEDGER_REASON, &changes, ledger)?
            .claiming(name.map(|name| name.unique_key()));
        Ok((repairs, (ClearDamage { account: id, unreadable: damaged.unreadable, carryover }, commit)))
    }
}
