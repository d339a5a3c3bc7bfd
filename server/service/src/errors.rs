//! Failures that are not the caller's fault. Their cause goes to the log, and never to the browser.

use std::fmt::Display;

use doors::DoorError;
use engine::refusal::Refusal;
use store::{AccountId, StoreError};

pub(crate) fn internal(cause: impl Display) -> DoorError {
    tracing::error!("a door failed: {cause}");
    DoorError::Internal
}

pub(crate) fn failure(id: AccountId, error: StoreError) -> DoorError {
    match error {
        StoreError::NameTaken => Refusal::NameTaken.into(),
        StoreError::Damaged(damage) => {
            tracing::error!("account {id} is damaged: {damage}; an admin can mend it at /admin/players/{id}");
            DoorError::AccountDamaged { account: id.0 }
        }
        error => internal(format_args!("account {id}: {error}")),
    }
}
