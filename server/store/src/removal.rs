//! Resetting, rolling back and erasing an account.

use engine::account::{Book, ResetCarryover};
use engine::units::Time;

use crate::accounts::carryover;
use crate::arena::erase_name;
use crate::logins::end_every_session;
use crate::{AccountId, Connection, Fate, OwnedTable, Result, RowOwner, Statement, Store, Write};

/// So that one job cannot hold the writer for long.
const ERASED_AT_ONCE: i64 = 8;

pub struct Erasure {
    account: AccountId,
    /// Takes hold of the account's row, if it is still to be erased.
    seize: Statement,
    clear: Vec<Statement>,
}

impl Write for Erasure {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        self.seize.execute(transaction).await?;
        erase_name(transaction, self.account).await?;
        self.clear.execute(transaction).await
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
        const KEEP_RECEIPTS: &str = "INSERT INTO anonymous_receipts (amount, reason, entered_at) \
            SELECT amount, reason, entered_at FROM ledger WHERE account_id = $1 AND book = $2";
        let seize = format!("UPDATE accounts SET revision = revision + 1 WHERE id = $1 AND {condition}");
        let mut clear =
            vec![Statement::new(KEEP_RECEIPTS).bind(self.id).bind(Book::PaidWraithgold.to_string())];
        clear.extend(self.apply_fates(|holding| holding.at_erasure));
        Erasure {
            account: self.id,
            seize: Statement::new(seize).bind(self.id).bind(figure).required(),
            clear,
        }
    }
}

impl Store {
    /// What the account's last reset left. It counts only while there is no character.
    pub async fn carryover(&self, id: AccountId) -> Result<ResetCarryover> {
        carryover(&mut *self.readers.acquire().await?, id).await
    }

    /// Signs every device out, and withdraws the ticket and the code by which others could still meet it.
    pub async fn schedule_erasure(&self, id: AccountId, at: Time) -> Result<()> {
        let schedule = Statement::new("UPDATE accounts SET erase_at = $2 WHERE id = $1").bind(id).bind(at);
        let statements = vec![schedule, Statement::drop_ticket(id), Statement::drop_code(id)];
        self.write((statements, end_every_session(id))).await.map(drop)
    }

    pub async fn cancel_erasure(&self, id: AccountId) -> Result<()> {
        self.write(Statement::new("UPDATE accounts SET erase_at = NULL WHERE id = $1").bind(id)).await
    }

    pub async fn due_for_erasure(&self, now: Time) -> Result<Vec<AccountId>> {
        let due = sqlx::query_scalar("SELECT id FROM accounts WHERE erase_at <= $1 LIMIT $2");
        let due = due.bind(now.0.cast_signed()).bind(ERASED_AT_ONCE).fetch_all(&self.readers).await?;
        Ok(due.into_iter().map(AccountId).collect())
    }
}
