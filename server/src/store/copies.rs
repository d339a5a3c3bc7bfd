//! Copies of accounts, to which an admin can put one back.

use engine::account::Record;
use engine::units::Time;

use super::{AccountId, Connection, Result, Store, Write};

/// For each account. The oldest go first.
const KEPT: i64 = 10;

impl Store {
    /// Each one's number, when it was taken and why, the newest first.
    pub(crate) async fn copies(&self, id: AccountId) -> Result<Vec<(i64, Time, String)>> {
        let read = sqlx::query_as(
            "SELECT id, taken_at, reason FROM account_copies WHERE account_id = $1 ORDER BY id DESC",
        );
        let rows: Vec<(i64, i64, String)> = read.bind(id.0).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(number, at, reason)| (number, Time(at.cast_unsigned()), reason)).collect())
    }

    pub(crate) async fn copy(&self, id: AccountId, number: i64) -> Result<Option<Vec<Record>>> {
        let read = sqlx::query_scalar("SELECT records FROM account_copies WHERE account_id = $1 AND id = $2");
        let json: Option<String> = read.bind(id.0).bind(number).fetch_optional(&self.readers).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }
}

/// Copies the account as the transaction finds it. One without a character has nothing to copy.
pub(crate) struct KeepCopy {
    pub account: AccountId,
    pub now: Time,
    pub reason: String,
}

impl Write for KeepCopy {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let read = sqlx::query_scalar("SELECT body FROM records WHERE account_id = $1").bind(self.account.0);
        let records: Vec<String> = read.fetch_all(&mut *transaction).await?;
        if records.is_empty() {
            return Ok(());
        }
        sqlx::query(
            "INSERT INTO account_copies (account_id, taken_at, reason, records) VALUES ($1, $2, $3, $4)",
        )
        .bind(self.account.0)
        .bind(self.now.0.cast_signed())
        .bind(&self.reason)
        .bind(format!("[{}]", records.join(",")))
        .execute(&mut *transaction)
        .await?;
        const TRIM: &str = "DELETE FROM account_copies WHERE account_id = $1 AND id NOT IN \
            (SELECT id FROM account_copies WHERE account_id = $1 ORDER BY id DESC LIMIT $2)";
        sqlx::query(TRIM).bind(self.account.0).bind(KEPT).execute(transaction).await?;
        Ok(())
    }
}
