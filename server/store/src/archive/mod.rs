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
pub(super) use receipts::archived_answers;
pub(super) use telemetry::EventsRow;

use crate::error::unless_stale;
use crate::{AccountId, Result, Statement, Store, StoreError};

/// An hour short of a day, which leaves the job time to get there.
const PERIOD_MILLIS: i64 = 23 * 60 * 60 * 1000;
/// At one round of jobs a second, enough for five million accounts.
const LOOKED_AT_ONCE: i64 = 64;
/// Of each kind. About twice what a full server writes in a second.
const BLOCKS_AT_ONCE: usize = 6;

impl Store {
    /// Packs some of the ledger entries and receipts that are due.
    pub async fn archive_accounts(&self, now: Time) -> Result<()> {
        const DUE: &str = "SELECT id, revision, archived_revision FROM accounts WHERE archived_at <= $1 \
            ORDER BY archived_at LIMIT $2";
        const FINISH: &str = "UPDATE accounts SET archived_at = $2, archived_revision = $3 WHERE id = $1";

        let due = sqlx::query_as(DUE).bind(now.0.cast_signed() - PERIOD_MILLIS).bind(LOOKED_AT_ONCE);
        let due: Vec<(i64, i64, i64)> = due.fetch_all(&self.background).await?;
        let (mut blocks_left, mut finished) = (BLOCKS_AT_ONCE, Vec::new());
        for (id, revision, archived_revision) in due {
            if revision != archived_revision {
                match self.archive_account(AccountId(id), revision, &mut blocks_left).await {
                    Ok(true) => {}
                    Ok(false) => break,
                    // It holds no other up, and is tried again after its next door.
                    Err(StoreError::Damaged(damage)) => {
                        tracing::warn!("account {id} is not archived: {damage}");
                    }
                    Err(error) => return Err(error),
                }
            }
            finished.push(Statement::new(FINISH).bind(id).bind(now).bind(revision));
        }
        if finished.is_empty() { Ok(()) } else { self.write(finished).await }
    }

    /// Answers false if it must go on in the next round.
    async fn archive_account(&self, id: AccountId, revision: i64, blocks_left: &mut usize) -> Result<bool> {
        while *blocks_left > 0 {
            *blocks_left -= 1;
            // Whoever made it stale, another server or an erasure, is seeing to the rest.
            if unless_stale(self.archive_ledger(id).await)? != Some(true) {
                unless_stale(self.archive_receipts(id, revision).await)?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
