//! What one door writes.

use engine::account::{Change, Entry, Key};
use engine::units::Time;

use super::{AccountId, Connection, Receipt, Result, StoreError, Write};

/// An account always has the receipts of at least this many of its latest doors.
pub const RECEIPTS_KEPT: u64 = 256;
/// Older ones are cleared at every so many doors, which spares the rest a statement.
const RECEIPTS_CLEARED_EVERY: u64 = 32;

pub struct Commit {
    pub account: AccountId,
    /// The revision that this commit makes. It fails unless the account is at the one before.
    pub revision: u64,
    pub now: Time,
    /// The door's name, which the ledger gives as the reason.
    pub door: &'static str,
    /// The character's name in its unique form, if this door changed it.
    pub new_name: Option<String>,
    pub rows: Vec<Row>,
    pub ledger: Vec<Entry>,
    /// The request's id and its receipt. A change that no player asked for has none.
    pub receipt: Option<(String, Receipt)>,
}

/// A change, encoded beforehand so that the writer spends its time only on the database.
pub struct Row {
    key: Key,
    body: Option<String>,
}

impl Row {
    pub fn new(change: &Change) -> serde_json::Result<Self> {
        let body = match change {
            Change::Put(record) => Some(serde_json::to_string(record)?),
            Change::Remove(_) => None,
        };
        Ok(Self { key: change.key(), body })
    }
}

impl Write for Commit {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        self.raise_revision(transaction).await?;
        self.claim_name(transaction).await?;
        self.write_records(transaction).await?;
        self.write_ledger(transaction).await?;
        self.write_receipt(transaction).await
    }
}

impl Commit {
    async fn raise_revision(&self, transaction: &mut Connection) -> Result<()> {
        let raised = sqlx::query("UPDATE accounts SET revision = $2 WHERE id = $1 AND revision = $2 - 1")
            .bind(self.account.0)
            .bind(self.revision.cast_signed())
            .execute(transaction)
            .await?;
        if raised.rows_affected() == 1 { Ok(()) } else { Err(StoreError::Stale) }
    }

    async fn claim_name(&self, transaction: &mut Connection) -> Result<()> {
        let Some(name) = &self.new_name else { return Ok(()) };
        let claim =
            sqlx::query("UPDATE accounts SET folded_name = $2 WHERE id = $1").bind(self.account.0).bind(name);
        match claim.execute(transaction).await {
            Ok(_) => Ok(()),
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Err(StoreError::NameTaken),
            Err(error) => Err(error.into()),
        }
    }

    async fn write_records(&self, transaction: &mut Connection) -> Result<()> {
        const PUT: &str = "INSERT INTO records (account_id, record_key, body) VALUES ($1, $2, $3) \
            ON CONFLICT (account_id, record_key) DO UPDATE SET body = excluded.body";
        const REMOVE: &str = "DELETE FROM records WHERE account_id = $1 AND record_key = $2";
        for Row { key, body } in &self.rows {
            let keyed = |sql: &'static str| sqlx::query(sql).bind(self.account.0).bind(key.to_string());
            let query = body.as_ref().map_or_else(|| keyed(REMOVE), |body| keyed(PUT).bind(body));
            query.execute(&mut *transaction).await?;
        }
        Ok(())
    }

    async fn write_ledger(&self, transaction: &mut Connection) -> Result<()> {
        for (line, entry) in (1_i64..).zip(&self.ledger) {
            sqlx::query(
                "INSERT INTO ledger (account_id, revision, line, book, amount, reason, entered_at) \
                 VALUES ($1, $2, $3, $4, $5, $6, $7)",
            )
            .bind(self.account.0)
            .bind(self.revision.cast_signed())
            .bind(line)
            .bind(entry.book.to_string())
            .bind(entry.amount)
            .bind(self.door)
            .bind(self.now.0.cast_signed())
            .execute(&mut *transaction)
            .await?;
        }
        Ok(())
    }

    async fn write_receipt(&self, transaction: &mut Connection) -> Result<()> {
        let Some((request_id, receipt)) = &self.receipt else { return Ok(()) };
        sqlx::query(
            "INSERT INTO receipts (account_id, request_id, revision, fingerprint, answer) \
             VALUES ($1, $2, $3, $4, $5)",
        )
        .bind(self.account.0)
        .bind(request_id)
        .bind(self.revision.cast_signed())
        .bind(&receipt.fingerprint)
        .bind(&receipt.answer)
        .execute(&mut *transaction)
        .await?;

        if self.revision.is_multiple_of(RECEIPTS_CLEARED_EVERY) {
            sqlx::query("DELETE FROM receipts WHERE account_id = $1 AND revision <= $2")
                .bind(self.account.0)
                .bind(self.revision.saturating_sub(RECEIPTS_KEPT).cast_signed())
                .execute(transaction)
                .await?;
        }
        Ok(())
    }
}
