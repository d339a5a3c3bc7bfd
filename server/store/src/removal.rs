//! Resetting, rolling back and erasing an account.

use engine::account::{Book, ResetCarryover};
use engine::units::Time;

use crate::accounts::{ERASURE_BEGUN, carryover};
use crate::arena::erase_name;
use crate::logins::end_every_session;
use crate::{AccountId, Connection, Fate, OwnedTable, Result, RowOwner, Statement, Store, Write};

/// So that one job cannot hold the writer for long.
const ERASED_AT_ONCE: i64 = 8;
/// Of each table, few enough that a door behind them hardly waits.
const ROWS_IN_A_STEP: i64 = 500;
const BLOCKS_IN_A_STEP: i64 = 32;

/// A short past goes at once. Of a long one it clears a little and shuts the account, which is then due.
pub struct Erasure {
    owner: RowOwner,
    /// Takes hold of the account's row, if it is still to be erased.
    seize: Statement,
}

impl Write for Erasure {
    /// Whether the account has gone.
    type Output = bool;

    async fn execute(&self, transaction: &mut Connection) -> Result<bool> {
        const KEEP_RECEIPTS: &str = "INSERT INTO anonymous_receipts (amount, reason, entered_at) \
            SELECT amount, reason, entered_at FROM ledger WHERE account_id = $1 AND book = $2";
        let id = self.owner.id;
        self.seize.execute(transaction).await?;
        if !self.clear_some_past(transaction).await? {
            (withdraw(id), shut(id)).execute(transaction).await?;
            return Ok(false);
        }
        erase_name(transaction, id).await?;
        Statement::new(KEEP_RECEIPTS)
            .bind(id)
            .bind(Book::PaidWraithgold.to_string())
            .execute(transaction)
            .await?;
        self.owner.apply_fates(|holding| holding.at_erasure).execute(transaction).await?;
        Ok(true)
    }
}

impl Erasure {
    /// Of the tables that grow with play. Answers whether little is left.
    async fn clear_some_past(&self, transaction: &mut Connection) -> Result<bool> {
        // Paid Wraithgold's entries wait for the end, which keeps them without their owner.
        const LEDGER: &str = "DELETE FROM ledger WHERE account_id = $1 AND book <> $2 AND revision <= (\
            SELECT MAX(revision) FROM (SELECT revision FROM ledger WHERE account_id = $1 AND book <> $2 \
            ORDER BY revision LIMIT $3) AS oldest)";
        const TELEMETRY: &str =
            "DELETE FROM telemetry WHERE id IN (SELECT id FROM telemetry WHERE player = $1 LIMIT $2)";
        const LEDGER_BLOCKS: &str = "DELETE FROM ledger_archive WHERE account_id = $1 AND last_revision IN \
            (SELECT last_revision FROM ledger_archive WHERE account_id = $1 LIMIT $2)";
        const TELEMETRY_BLOCKS: &str = "DELETE FROM telemetry_archive WHERE player = $1 AND last_id IN \
            (SELECT last_id FROM telemetry_archive WHERE player = $1 LIMIT $2)";

        let RowOwner { id, alias } = &self.owner;
        let steps = [
            (sqlx::query(LEDGER).bind(id.0).bind(Book::PaidWraithgold.to_string()), ROWS_IN_A_STEP),
            (sqlx::query(TELEMETRY).bind(alias), ROWS_IN_A_STEP),
            (sqlx::query(LEDGER_BLOCKS).bind(id.0), BLOCKS_IN_A_STEP),
            (sqlx::query(TELEMETRY_BLOCKS).bind(alias), BLOCKS_IN_A_STEP),
        ];
        for (clear, most) in steps {
            if clear.bind(most).execute(&mut *transaction).await?.rows_affected().cast_signed() >= most {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Signs every device out, and withdraws the ticket and the code by which others could still meet it.
fn withdraw(id: AccountId) -> Vec<Statement> {
    let mut statements = end_every_session(id);
    statements.extend([Statement::drop_ticket(id), Statement::drop_code(id)]);
    statements
}

/// Nobody can sign in to it again, or keep it.
fn shut(id: AccountId) -> Vec<Statement> {
    const BEGIN: &str = "UPDATE accounts SET erase_at = $2, recovery_hash = NULL WHERE id = $1";
    vec![
        Statement::new(BEGIN).bind(id).bind(ERASURE_BEGUN),
        Statement::new("DELETE FROM logins WHERE account_id = $1").bind(id),
    ]
}

impl Statement {
    /// Stale if the account's erasure has begun.
    pub fn require_whole(id: AccountId) -> Self {
        const HOLD: &str =
            "UPDATE accounts SET revision = revision WHERE id = $1 AND erase_at IS DISTINCT FROM $2";
        Self::new(HOLD).bind(id).bind(ERASURE_BEGUN).required()
    }
}

impl RowOwner {
    /// It goes before the commit that zeroes the ledger, whose receipt it would otherwise clear.
    pub fn reset(&self, carryover: &ResetCarryover) -> Result<Vec<Statement>> {
        self.clear(carryover, |holding| holding.at_reset)
    }

    /// It goes before the commit that writes a copy's records.
    pub fn roll_back(&self, carryover: &ResetCarryover) -> Result<Vec<Statement>> {
        self.clear(carryover, |holding| holding.at_rollback)
    }

    fn clear(&self, carryover: &ResetCarryover, fate: fn(&OwnedTable) -> Fate) -> Result<Vec<Statement>> {
        let reset = Statement::new("UPDATE accounts SET folded_name = NULL, legacy = $2 WHERE id = $1");
        let mut statements = vec![reset.bind(self.id).bind(serde_json::to_string(carryover)?)];
        statements.extend(self.apply_fates(fate));
        Ok(statements)
    }

    /// Stale if the account has moved past `revision`.
    pub fn erase_at_revision(&self, revision: u64) -> Erasure {
        self.erase("revision = $2", revision)
    }

    /// Stale if the deletion has been cancelled, or another server has seen to it.
    pub fn erase_if_due(&self, now: Time) -> Erasure {
        self.erase("erase_at <= $2", now.0)
    }

    /// Stale unless it was made by then, and nothing has been made in it or linked to it.
    pub fn erase_if_abandoned(&self, made_by: Time) -> Erasure {
        const ABANDONED: &str = "created_at <= $2 AND revision = 0 AND recovery_hash IS NULL \
            AND NOT EXISTS (SELECT 1 FROM logins WHERE account_id = $1)";
        self.erase(ABANDONED, made_by.0)
    }

    fn erase(&self, condition: &str, figure: u64) -> Erasure {
        let seize = format!("UPDATE accounts SET revision = revision + 1 WHERE id = $1 AND {condition}");
        Erasure { owner: self.clone(), seize: Statement::new(seize).bind(self.id).bind(figure).required() }
    }
}

impl Store {
    /// What the account's last reset left. It counts only while there is no character.
    pub async fn carryover(&self, id: AccountId) -> Result<ResetCarryover> {
        self.readers.with(|connection| Box::pin(carryover(connection, id))).await
    }

    pub async fn schedule_erasure(&self, id: AccountId, at: Time) -> Result<()> {
        const SCHEDULE: &str = "UPDATE accounts SET erase_at = $2 WHERE id = $1 AND erase_at IS NULL";
        let schedule = Statement::new(SCHEDULE).bind(id).bind(at);
        self.write((schedule, withdraw(id))).await.map(drop)
    }

    pub async fn cancel_erasure(&self, id: AccountId) -> Result<()> {
        let cancel = Statement::new("UPDATE accounts SET erase_at = NULL WHERE id = $1").bind(id);
        self.write(vec![Statement::require_whole(id), cancel]).await
    }

    pub async fn due_for_erasure(&self, now: Time) -> Result<Vec<AccountId>> {
        let due = sqlx::query_scalar("SELECT id FROM accounts WHERE erase_at <= $1 LIMIT $2");
        let due = due.bind(now.0.cast_signed()).bind(ERASED_AT_ONCE).fetch_all(&self.readers).await?;
        Ok(due.into_iter().map(AccountId).collect())
    }
}
