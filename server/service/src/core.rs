//! What every service needs: the store, the codex's editions, the clock and the secret.

use std::sync::Arc;

use doors::DoorError;
use engine::codex::Codex;
use engine::draft::Moment;
use engine::refusal::{PvpError, Refusal};
use engine::units::Time;
use store::{AccountId, RowOwner, Store};

use crate::clock::Clock;
use crate::editions::Editions;
use crate::secret::Secret;

pub struct Core {
    pub store: Store,
    pub editions: Editions,
    pub(crate) clock: Arc<dyn Clock>,
    pub(crate) secret: Secret,
}

impl Core {
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    pub fn days_ago(&self, days: u64) -> Time {
        Time(self.now().0.saturating_sub(days * Time::DAY_MILLIS))
    }

    /// The live codex. Hold on to it for as long as figures must agree, since a publish replaces it.
    pub fn codex(&self) -> Arc<Codex> {
        self.editions.codex()
    }

    pub fn row_owner(&self, id: AccountId) -> RowOwner {
        RowOwner { id, alias: self.secret.analytics_id(id) }
    }

    /// In any letter case.
    pub(crate) async fn character_named(&self, name: &str) -> Result<AccountId, DoorError> {
        let unknown = || Refusal::from(PvpError::NoSuchPlayer).into();
        if name.contains(char::is_control) {
            return Err(unknown());
        }
        self.store.character_named(&name.trim().to_ascii_lowercase()).await?.ok_or_else(unknown)
    }

    /// For a change to an account that is now at that revision.
    pub(crate) fn moment(&self, id: AccountId, revision: u64) -> Moment {
        Moment {
            now: self.now(),
            key: self.secret.account_key(id),
            runs_key: self.secret.runs_key(),
            revision,
        }
    }
}
