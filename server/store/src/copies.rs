//! Copies of accounts, to which an admin can put one back.

use engine::account::{Name, Record};
use engine::units::Time;
use serde_json::{Value, json};

use crate::accounts::decode;
use crate::{AccountId, Connection, Result, Store, Write};

/// For each account: so many of those before a revoke, and as many of the rest. The oldest go first.
const KEPT: i64 = 10;

pub struct AccountCopy {
    pub number: i64,
    pub at: Time,
    pub reason: String,
    pub records: Vec<Record>,
    /// It has rows besides these, which cannot be read.
    pub is_damaged: bool,
}

impl AccountCopy {
    pub fn name(&self) -> Option<&Name> {
        self.records
            .iter()
            .find_map(|record| if let Record::Hero(hero) = record { Some(&hero.name) } else { None })
    }

    pub(super) fn read((number, at, reason, json): (i64, i64, String, String)) -> Self {
        let rows: Vec<Value> = serde_json::from_str(&json).unwrap_or_default();
        let count = rows.len();
        let records: Vec<_> = rows.into_iter().filter_map(|row| serde_json::from_value(row).ok()).collect();
        let is_damaged = records.is_empty() || records.len() < count;
        Self { number, at: Time(at.cast_unsigned()), reason, records, is_damaged }
    }
}

impl Store {
    /// The newest first.
    pub async fn copies(&self, id: AccountId) -> Result<Vec<AccountCopy>> {
        const READ: &str =
            "SELECT id, taken_at, reason, records FROM account_copies WHERE account_id = $1 ORDER BY id DESC";
        let rows = sqlx::query_as(READ).bind(id.0).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(AccountCopy::read).collect())
    }
}

/// Why a copy is kept.
#[derive(Clone)]
pub enum Occasion {
    /// An admin asked for it, with this reason.
    Asked(String),
    Mend,
    Restore,
    Revoke,
    Wipe,
}

impl Occasion {
    fn reason(&self) -> &str {
        match self {
            Self::Asked(reason) => reason,
            Self::Mend => "Before a mend",
            Self::Restore => "Before a restore",
            Self::Revoke => "Before a revoke",
            Self::Wipe => "Before a wipe",
        }
    }
}

/// Copies the account as the transaction finds it. One without a character has nothing to copy.
pub struct KeepCopy {
    pub account: AccountId,
    pub now: Time,
    pub occasion: Occasion,
}

impl Write for KeepCopy {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let read =
            sqlx::query_as("SELECT record_key, body FROM records WHERE account_id = $1").bind(self.account.0);
        let rows: Vec<(String, String)> = read.fetch_all(&mut *transaction).await?;
        if rows.is_empty() {
            return Ok(());
        }
        // A damaged row is kept as text, for whoever can read more in it than we do.
        let keep = |(key, body): (String, String)| match decode(&key, &body) {
            Ok(_) => body,
            Err(_) => json!({"unreadable": {"key": key, "body": body}}).to_string(),
        };
        sqlx::query(
            "INSERT INTO account_copies (account_id, taken_at, reason, records) VALUES ($1, $2, $3, $4)",
        )
        .bind(self.account.0)
        .bind(self.now.0.cast_signed())
        .bind(self.occasion.reason())
        .bind(format!("[{}]", rows.into_iter().map(keep).collect::<Vec<_>>().join(",")))
        .execute(&mut *transaction)
        .await?;
        // Revokes come by the dozen, and must not push out the copy from before a wipe.
        const TRIM: &str = "DELETE FROM account_copies WHERE id IN (SELECT id FROM (\
            SELECT id, ROW_NUMBER() OVER (PARTITION BY reason = $2 ORDER BY id DESC) AS age \
            FROM account_copies WHERE account_id = $1) AS aged WHERE age > $3)";
        let trim = sqlx::query(TRIM).bind(self.account.0).bind(Occasion::Revoke.reason()).bind(KEPT);
        trim.execute(transaction).await?;
        Ok(())
    }
}
