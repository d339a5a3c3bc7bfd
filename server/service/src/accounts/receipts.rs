//! Carrying a request out at most once: look for its receipt, judge, write, and answer.

use std::ops::RangeInclusive;

use doors::DoorError;
use serde::Serialize;
use sha2::{Digest, Sha256};
use store::{AccountId, Receipt, StoreError};

use super::{ATTEMPTS, Accounts, Writes};
use crate::errors::{failure, internal};

const REQUEST_ID_LENGTH: RangeInclusive<usize> = 1..=128;

pub(crate) struct Request<'a> {
    pub account: AccountId,
    /// Orders that come by a match's socket have none. They name their round, so none counts twice.
    pub id: Option<&'a str>,
    /// Tells a repeat of this request from another under the same id.
    pub fingerprint: String,
}

/// What a request asks for.
pub(crate) trait Operation: Send {
    type Answer: Serialize + Send;

    /// Judges it against the account at `revision`, or answers `None` if the account has moved on.
    fn plan(
        &mut self,
        revision: u64,
    ) -> impl Future<Output = Result<Option<(Writes, Self::Answer)>, DoorError>> + Send;

    /// Reads the answer in a receipt.
    fn recall(json: &str) -> serde_json::Result<Self::Answer>;

    /// Hears that the latest plan is on disk.
    fn written(&mut self) {}
}

impl Accounts {
    pub(crate) async fn carry_out<O: Operation>(
        &self,
        request: Request<'_>,
        mut operation: O,
    ) -> Result<O::Answer, DoorError> {
        let Request { account, id, fingerprint } = request;
        let failed = |error| failure(account, error);
        for _ in 0..ATTEMPTS {
            // No receipt has an empty id.
            let status =
                self.core.store.request_status(account, id.unwrap_or_default()).await.map_err(failed)?;
            match status.receipt {
                Some(receipt) if receipt.fingerprint == fingerprint => {
                    return O::recall(&receipt.answer).map_err(internal);
                }
                Some(_) => return Err(DoorError::ReusedRequestId),
                None => {}
            }
            let Some((mut writes, answer)) = operation.plan(status.revision).await? else { continue };
            let receipt = Receipt {
                fingerprint: fingerprint.clone(),
                answer: serde_json::to_string(&answer).map_err(internal)?,
            };
            if id.is_none_or(|id| writes.transaction.add_receipt(account, status.revision, id, receipt))
                && self.write(writes).await.map_err(failed)?
            {
                operation.written();
                return Ok(answer);
            }
        }
        Err(failed(StoreError::Stale))
    }
}

pub(crate) fn check_request_id(id: &str) -> Result<(), DoorError> {
    if REQUEST_ID_LENGTH.contains(&id.len()) && !id.contains(char::is_control) {
        return Ok(());
    }
    let (shortest, longest) = REQUEST_ID_LENGTH.into_inner();
    Err(DoorError::malformed(format!("request_id must be {shortest} to {longest} bytes of printable text")))
}

pub(crate) fn fingerprint(route: &str, arguments: &impl serde::Serialize) -> Result<String, DoorError> {
    let arguments = serde_json::to_vec(&(route, arguments)).map_err(internal)?;
    Ok(hex::encode(&Sha256::digest(arguments)[..16]))
}
