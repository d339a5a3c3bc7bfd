//! Retention. Each account is tidied once a week, so that its past takes bounded room.

use std::collections::BTreeMap;

use engine::units::Time;

use crate::commit::{CLEAR_RECEIPTS, ENTER};
use crate::value::Value;
use crate::{AccountId, Connection, Result, Store, Write, rows};

const DAY_MILLIS: i64 = 24 * 60 * 60 * 1000;
const PERIOD_MILLIS: i64 = 7 * DAY_MILLIS;
/// Older entries are summed into one for each book.
const LEDGER_DAYS: i64 = 90;
/// At one round of jobs a second, enough for two million accounts.
const AT_ONCE: i64 = 4;
/// Few enough that a door behind them hardly waits.
const ENTRIES_IN_A_STEP: i64 = 500;
/// An account that needs more stays due, and is taken up again in the next round.
const STEPS_AT_ONCE: usize = 8;

impl Store {
    /// Answers those of the tidied accounts that no door has ever changed.
    pub async fn tidy_accounts(&self, now: Time) -> Result<Vec<AccountId>> {
        let now = now.0.cast_signed();
        let due = sqlx::query_as(
            "SELECT id, tidied_at, tidied_revision, revision FROM accounts WHERE tidied_at <= $1 ORDER BY tidied_at LIMIT $2",
        );
        let due: Vec<(i64, i64, i64, i64)> =
            due.bind(now - PERIOD_MILLIS).bind(AT_ONCE).fetch_all(&self.readers).await?;
        let blank =
            due.iter().filter(|(.., revision)| *revision == 0).map(|&(id, ..)| AccountId(id)).collect();
        // A damaged account holds no other up.
        let mut outcome = Ok(blank);
        for (account, last_time, last_revision, _) in due {
            let tidied = self.tidy(TidyStep { account, last_time, last_revision, now }).await;
            outcome = tidied.and(outcome);
        }
        outcome
    }

    async fn tidy(&self, step: TidyStep) -> Result<()> {
        for _ in 0..STEPS_AT_ONCE {
            if self.write(step).await? {
                break;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct TidyStep {
    account: i64,
    last_time: i64,
    last_revision: i64,
    now: i64,
}

impl Write for TidyStep {
    /// Whether it was the last.
    type Output = bool;

    async fn execute(&self, transaction: &mut Connection) -> Result<bool> {
        const HOLD: &str = "UPDATE accounts SET tidied_at = tidied_at WHERE id = $1 AND tidied_at = $2";
        const FINISH: &str = "UPDATE accounts SET tidied_at = $2, tidied_revision = revision WHERE id = $1";
        let Self { account, last_time, last_revision, now } = *self;
        let held = sqlx::query(HOLD).bind(account).bind(last_time).execute(&mut *transaction).await?;
        if held.rows_affected() == 0 {
            return Ok(true);
        }
        if self.carry_forward(transaction).await? {
            return Ok(false);
        }
        // What was answered before the last tidying is at least a week old.
        sqlx::query(CLEAR_RECEIPTS).bind(account).bind(last_revision).execute(&mut *transaction).await?;
        sqlx::query(FINISH).bind(account).bind(now).execute(transaction).await?;
        Ok(true)
    }
}

/// The entries that may be summed. Wraithgold's are kept for good.
macro_rules! entries {
    () => {
        "FROM ledger WHERE account_id = $1 AND revision > 0 AND LOWER(book) NOT LIKE '%wraithgold%'"
    };
}

/// By book, with the kind of thing that a book of one uid counts.
type Sums = BTreeMap<String, (i64, Option<String>)>;

impl TidyStep {
    fn cutoff(self) -> i64 {
        self.now - LEDGER_DAYS * DAY_MILLIS
    }

    /// Sums the old among the earliest entries, and answers whether there may be more.
    async fn carry_forward(self, transaction: &mut Connection) -> Result<bool> {
        const EARLIEST: &str = concat!(
            "SELECT revision, line, entered_at, book, amount, subject ",
            entries!(),
            " ORDER BY revision, line LIMIT $2"
        );
        const CLEAR: &str = concat!(
            "DELETE ",
            entries!(),
            " AND revision <= $2 AND (revision < $2 OR line <= $3) AND entered_at <= $4"
        );

        let earliest = sqlx::query_as(EARLIEST).bind(self.account).bind(ENTRIES_IN_A_STEP);
        let mut entries: Vec<(i64, i64, i64, String, i64, Option<String>)> =
            earliest.fetch_all(&mut *transaction).await?;
        let has_more = entries.len() == ENTRIES_IN_A_STEP as usize;
        entries.retain(|&(_, _, entered_at, ..)| entered_at <= self.cutoff());
        let Some(&(revision, line, ..)) = entries.last() else { return Ok(false) };
        let clear = sqlx::query(CLEAR).bind(self.account).bind(revision).bind(line).bind(self.cutoff());
        clear.execute(&mut *transaction).await?;

        let mut sums = Sums::new();
        for (.., book, amount, subject) in entries {
            add(sums.entry(book).or_default(), amount, subject);
        }
        self.add_to_carried(transaction, sums).await?;
        Ok(has_more)
    }

    /// The sums stand at revision 0, which no door has.
    async fn add_to_carried(self, transaction: &mut Connection, mut sums: Sums) -> Result<()> {
        const CARRIED: &str =
            "SELECT line, book, amount, subject FROM ledger WHERE account_id = $1 AND revision = 0";
        const REMOVE: &str = "DELETE FROM ledger WHERE account_id = $1 AND revision = 0 AND line = $2";

        let carried: Vec<(i64, String, i64, Option<String>)> =
            sqlx::query_as(CARRIED).bind(self.account).fetch_all(&mut *transaction).await?;
        let first_free = carried.iter().map(|(line, ..)| line + 1).max().unwrap_or(1);
        for (line, book, amount, subject) in carried {
            if let Some(sum) = sums.get_mut(&book) {
                add(sum, amount, subject);
                sqlx::query(REMOVE).bind(self.account).bind(line).execute(&mut *transaction).await?;
            }
        }
        sums.retain(|_, (amount, _)| *amount != 0);
        let mut entries: Vec<[Value; 8]> = Vec::new();
        for (line, (book, (amount, subject))) in (first_free..).zip(sums) {
            entries.push([
                self.account.into(),
                0_i64.into(),
                line.into(),
                book.into(),
                amount.into(),
                "carried_forward".into(),
                self.cutoff().into(),
                Value::Text(subject.map(Into::into)),
            ]);
        }
        rows::execute(transaction, ENTER, &entries).await?;
        Ok(())
    }
}

fn add((sum, known): &mut (i64, Option<String>), amount: i64, subject: Option<String>) {
    (*sum, *known) = (sum.saturating_add(amount), known.take().max(subject));
}
