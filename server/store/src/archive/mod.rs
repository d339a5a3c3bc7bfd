//! The archive: before it is a day old, an account's past is packed into compressed blocks.
//!
//! A block is read and packed away from the writer, which then only swaps it for its rows. That write
//! is stale unless it finds the very rows that were read, so any number of servers may archive at once.

mod block;
mod ledger;
mod receipts;
mod telemetry;

pub(super) use block::{merge, unpack};
use engine::units::Time;
pub(super) use ledger::LedgerRow;
pub(super) use receipts::whole_receipts;
pub(super) use telemetry::EventsRow;

use crate::error::unless_stale;
use crate::{AccountId, Result, Statement, Store, StoreError};

/// An hour short of a day, which leaves the job time to get there.
const PERIOD_MILLIS: i64 = 23 * 60 * 60 * 1000;
/// An account that has not changed costs only this look.
const LOOKED_AT_ONCE: i64 = 64;
/// Of each kind, in one round of jobs. It is about twice what a full server writes in a second.
const PACKED_AT_ONCE: usize = 6;

/// What is left of an account's ledger after one step.
#[derive(PartialEq, Eq)]
pub(super) enum Left {
    Nothing,
    More,
}

impl Store {
    /// Packs some of the ledger entries and receipts that are due.
    pub async fn archive_accounts(&self, now: Time) -> Result<()> {
        const DUE: &str = "SELECT id, revision, archived_revision FROM accounts WHERE archived_at <= $1 \
            ORDER BY archived_at LIMIT $2";
        const FINISH: &str = "UPDATE accounts SET archived_at = $2, archived_revision = $3 WHERE id = $1";

        let due = sqlx::query_as(DUE).bind(now.0.cast_signed() - PERIOD_MILLIS).bind(LOOKED_AT_ONCE);
        let due: Vec<(i64, i64, i64)> = due.fetch_all(&self.readers).await?;
        let (mut blocks_left, mut finished) = (PACKED_AT_ONCE, Vec::new());
        for (id, revision, archived_revision) in from_anywhere(due) {
            let archived = if revision == archived_revision {
                Ok(Left::Nothing)
            } else {
                self.archive_account(AccountId(id), revision, &mut blocks_left).await
            };
            let reached = match archived {
                Ok(Left::Nothing) => revision,
                Ok(Left::More) | Err(StoreError::Stale) => continue,
                Err(error) => {
                    tracing::warn!("account {id} is not archived until tomorrow: {error}");
                    archived_revision
                }
            };
            finished.push(Statement::new(FINISH).bind(id).bind(now).bind(reached));
        }
        if finished.is_empty() { Ok(()) } else { self.write(finished).await }
    }

    async fn archive_account(&self, id: AccountId, revision: i64, blocks_left: &mut usize) -> Result<Left> {
        while *blocks_left > 0 {
            *blocks_left -= 1;
            if self.archive_ledger(id).await? == Left::Nothing {
                // A player who has gone on is about to replace them anyway.
                unless_stale(self.archive_receipts(id, revision).await)?;
                return Ok(Left::Nothing);
            }
        }
        Ok(Left::More)
    }
}

/// Starts a queue at a random place, so that two servers seldom pack the same block.
fn from_anywhere<T>(mut due: Vec<T>) -> Vec<T> {
    let start = getrandom::u32().unwrap_or_default() as usize % due.len().max(1);
    due.rotate_left(start);
    due
}
