//! Retention. Each account is tidied once a week, so that its past takes bounded room.

use engine::units::Time;
use futures::future::join_all;

use crate::commit::{CLEAR_RECEIPTS, ENTER};
use crate::value::Value;
use crate::{AccountId, Connection, Result, Store, Write, rows};

const DAY_MILLIS: i64 = 24 * 60 * 60 * 1000;
const PERIOD_MILLIS: i64 = 7 * DAY_MILLIS;
/// Older entries are summed into one for each book.
const LEDGER_DAYS: i64 = 90;
/// At one round of jobs a second, enough for two million accounts.
const AT_ONCE: i64 = 4;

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
        let tidy = |(id, last_time, last_revision, _)| Tidy {
            account: AccountId(id),
            last_time,
            last_revision,
            now,
        };
        // Each is a write of its own, so that a damaged account holds no other up.
        let tidyings: Vec<_> = due.into_iter().map(tidy).map(|tidy| self.write(tidy)).collect();
        join_all(tidyings).await.into_iter().collect::<Result<()>>().map(|()| blank)
    }
}

struct Tidy {
    account: AccountId,
    last_time: i64,
    last_revision: i64,
    now: i64,
}

impl Write for Tidy {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        const CLAIM: &str =
            "UPDATE accounts SET tidied_at = $3, tidied_revision = revision WHERE id = $1 AND tidied_at = $2";
        let claim = sqlx::query(CLAIM).bind(self.account.0).bind(self.last_time).bind(self.now);
        if claim.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(());
        }
        // What was answered before the last tidying is at least a week old.
        let receipts = sqlx::query(CLEAR_RECEIPTS);
        receipts.bind(self.account.0).bind(self.last_revision).execute(&mut *transaction).await?;
        self.carry_forward(transaction).await
    }
}

impl Tidy {
    /// The sums stand at revision 0, which no door has. Wraithgold's entries are kept for good.
    async fn carry_forward(&self, transaction: &mut Connection) -> Result<()> {
        macro_rules! old_entries {
            () => {
                "FROM ledger WHERE account_id = $1 AND entered_at <= $2 AND LOWER(book) NOT LIKE '%wraithgold%'"
            };
        }
        const SUM: &str = concat!(
            "SELECT book, CAST(SUM(amount) AS BIGINT), MAX(revision), MAX(subject) ",
            old_entries!(),
            " GROUP BY book"
        );
        const CLEAR: &str = concat!("DELETE ", old_entries!());

        let (account, cutoff) = (self.account.0, self.now - LEDGER_DAYS * DAY_MILLIS);
        let sums: Vec<(String, i64, i64, Option<String>)> =
            sqlx::query_as(SUM).bind(account).bind(cutoff).fetch_all(&mut *transaction).await?;
        if sums.iter().all(|&(_, _, latest_revision, _)| latest_revision == 0) {
            return Ok(());
        }
        sqlx::query(CLEAR).bind(account).bind(cutoff).execute(&mut *transaction).await?;
        let mut entries: Vec<[Value; 8]> = Vec::new();
        for (line, (book, sum, _, subject)) in (1_i64..).zip(sums).filter(|(_, (_, sum, ..))| *sum != 0) {
            let reason = "carried_forward".into();
            entries.push([
                account.into(),
                0_i64.into(),
                line.into(),
                book.into(),
                sum.into(),
                reason,
                cutoff.into(),
                Value::Text(subject.map(Into::into)),
            ]);
        }
        rows::execute(transaction, ENTER, &entries).await?;
        Ok(())
    }
}
