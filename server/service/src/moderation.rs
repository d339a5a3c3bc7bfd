//! The moderation state. Each server keeps a copy, a second old at most, so a door asks the store nothing.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwap;
use doors::{DoorError, ReadOnlyCause};
use store::{AccountId, AdminLogEntry, Mode, ModerationChange, ModerationState, Sanction, StoreError};

use crate::admin_log::AdminLog;
use crate::core::Core;
use crate::limits::address_prefix;

const SLOW_DOOR: Duration = Duration::from_secs(1);

pub struct Moderation {
    core: Arc<Core>,
    log: AdminLog,
    state: ArcSwap<ModerationState>,
}

impl Moderation {
    pub(crate) async fn load(core: Arc<Core>, log: AdminLog) -> Result<Self, StoreError> {
        Ok(Self { state: ArcSwap::from_pointee(core.store.moderation_state().await?), core, log })
    }

    pub fn state(&self) -> Arc<ModerationState> {
        self.state.load_full()
    }

    pub async fn change(&self, change: ModerationChange, entry: AdminLogEntry) -> Result<(), StoreError> {
        self.log.write(entry, change).await?;
        self.follow().await
    }

    pub(crate) async fn follow(&self) -> Result<(), StoreError> {
        if self.core.store.moderation_version().await? != self.state().version {
            self.state.store(Arc::new(self.core.store.moderation_state().await?));
        }
        Ok(())
    }

    pub fn admit_address(&self, address: IpAddr) -> Result<(), DoorError> {
        let is_blocked = self.state.load().blocks.contains(&address_prefix(address.to_canonical()));
        if is_blocked { Err(DoorError::AddressBlocked) } else { Ok(()) }
    }

    pub fn admit_reading(&self, account: Option<AccountId>) -> Result<(), DoorError> {
        let state = self.state.load();
        match (state.mode, account.and_then(|account| state.sanctions.get(&account))) {
            (_, Some((Sanction::Banned, reason))) => Err(DoorError::Banned { reason: reason.clone() }),
            (Mode::Closed, _) => Err(DoorError::Closed),
            _ => Ok(()),
        }
    }

    /// Guards every request by which a player changes something.
    pub(crate) async fn admit_change(&self, account: AccountId) -> Result<(), DoorError> {
        if self.state().mode == Mode::Slow {
            tokio::time::sleep(SLOW_DOOR).await;
        }
        self.require_writable(Some(account))
    }

    pub(crate) fn require_writable(&self, account: Option<AccountId>) -> Result<(), DoorError> {
        self.admit_reading(account)?;
        let state = self.state.load();
        match (state.mode, account.and_then(|account| state.sanctions.get(&account))) {
            (_, Some((Sanction::Locked, reason))) => Err(DoorError::AccountLocked { reason: reason.clone() }),
            (Mode::ReadOnly, _) => Err(DoorError::ReadOnly { cause: ReadOnlyCause::Ordered }),
            // Nobody plays on other tables than those that were published, unless an admin has chosen them.
            _ if self.core.editions.live().set_aside.is_some() => {
                Err(DoorError::ReadOnly { cause: ReadOnlyCause::Edition })
            }
            _ => Ok(()),
        }
    }
}
