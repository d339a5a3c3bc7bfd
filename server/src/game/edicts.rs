//! What admins have ordered. Each server keeps a copy, a second old at most, so a door asks the store nothing.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use app::doors::{DoorError, ReadOnlyCause};

use super::Game;
use super::limits::household;
use crate::store::{AccountId, Deed, Edict, StoreError};
use crate::words::worded;

const SLOW_DOOR: Duration = Duration::from_secs(1);

worded! {
    Mode { Open = "open", Slow = "slow", ReadOnly = "read-only", Closed = "closed" }
}

worded! {
    /// Each keeps an account off the boards. A locked one can only be read, and a banned one not even that.
    Sanction { Locked = "locked", Banned = "banned", Unranked = "unranked" }
}

pub struct Edicts {
    pub version: String,
    pub mode: Mode,
    /// 0 keeps no telemetry.
    pub telemetry_days: u16,
    /// Each with the reason that its player is shown.
    pub sanctions: HashMap<AccountId, (Sanction, String)>,
    /// For IPv6, whole /64s.
    pub blocks: BTreeSet<IpAddr>,
}

impl Edicts {
    pub const USUAL_TELEMETRY_DAYS: u16 = 90;

    pub fn is_closed(&self) -> bool {
        self.mode == Mode::Closed
    }

    pub fn admit_address(&self, address: IpAddr) -> Result<(), DoorError> {
        if self.blocks.contains(&household(address.to_canonical())) {
            Err(DoorError::AddressBlocked)
        } else {
            Ok(())
        }
    }

    pub fn admit_reading(&self, account: Option<AccountId>) -> Result<(), DoorError> {
        match (self.mode, account.and_then(|account| self.sanctions.get(&account))) {
            (_, Some((Sanction::Banned, reason))) => Err(DoorError::Banned { reason: reason.clone() }),
            (Mode::Closed, _) => Err(DoorError::Closed),
            _ => Ok(()),
        }
    }

    fn admit_change(&self, account: Option<AccountId>) -> Result<(), DoorError> {
        self.admit_reading(account)?;
        match (self.mode, account.and_then(|account| self.sanctions.get(&account))) {
            (_, Some((Sanction::Locked, reason))) => Err(DoorError::AccountLocked { reason: reason.clone() }),
            (Mode::ReadOnly, _) => Err(DoorError::ReadOnly { cause: ReadOnlyCause::Ordered }),
            _ => Ok(()),
        }
    }
}

impl Game {
    /// For a page that needs no session, and is dear to make.
    pub(crate) fn admit_page(&self, address: IpAddr, page: &'static str) -> Result<(), DoorError> {
        self.limits.admit_stranger(address, page)
    }

    pub(crate) fn edicts(&self) -> Arc<Edicts> {
        self.edicts.load_full()
    }

    /// Stands before everything by which a player changes something.
    pub(crate) async fn admit_change(&self, account: AccountId) -> Result<(), DoorError> {
        if self.edicts.load().mode == Mode::Slow {
            tokio::time::sleep(SLOW_DOOR).await;
        }
        self.require_writable(Some(account))
    }

    /// Nobody plays on other tables than those that were published, unless an admin has chosen them.
    pub(super) fn require_writable(&self, account: Option<AccountId>) -> Result<(), DoorError> {
        self.edicts.load().admit_change(account)?;
        match self.edition.load().set_aside {
            Some(_) => Err(DoorError::ReadOnly { cause: ReadOnlyCause::Edition }),
            None => Ok(()),
        }
    }

    pub(crate) async fn proclaim(&self, edict: Edict, deed: Deed) -> Result<(), StoreError> {
        self.log(deed, edict).await?;
        self.follow_edicts().await
    }

    pub(super) async fn follow_edicts(&self) -> Result<(), StoreError> {
        if self.store.edicts_version().await? != self.edicts().version {
            self.edicts.store(Arc::new(self.store.edicts().await?));
        }
        Ok(())
    }
}
