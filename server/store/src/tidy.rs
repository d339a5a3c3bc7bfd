//! Retention. Each account is tidied once a week, so that its past takes bounded room.

use engine::units::Time;

use crate::archive::Left;
use crate::commit::CLEAR_RECEIPTS;
use crate::error::unless_stale;
use crate::{AccountId, Result, Statement, Store};

const DAY_MILLIS: i64 = 24 * 60 * 60 * 1000;
const PERIOD_MILLIS: i64 = 7 * DAY_MILLIS;
/// Older entries are summed into one for each book.
const LEDGER_DAYS: i64 = 90;
/// At one round of jobs a second, enough for two million accounts.
const AT_ONCE: i64 = 4;
/// An account that needs more stays due, and is taken up again in the next round.
const EXPIRED_AT_ONCE: usize = 4;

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
            outcome = self.tidy(AccountId(account), last_time, last_revision, now).await.and(outcome);
        }
        outcome
    }

    /// `last_time` and `last_revision` are those of its last tidying.
    async fn tidy(&self, account: AccountId, last_time: i64, last_revision: i64, now: i64) -> Result<()> {
        const FINISH: &str =
            "UPDATE accounts SET tidied_at = $3, tidied_revision = revision WHERE id = $1 AND tidied_at = $2";
        const CLEAR_ANSWERS: &str = "DELETE FROM receipt_archive WHERE account_id = $1 \
            AND NOT EXISTS (SELECT 1 FROM receipts WHERE account_id = $1 AND answer = '')";

        for _ in 0..EXPIRED_AT_ONCE {
            if self.expire_ledger(account, now - LEDGER_DAYS * DAY_MILLIS).await? == Left::More {
                continue;
            }
            let finish = vec![
                Statement::new(FINISH).bind(account).bind(last_time).bind(now).required(),
                // What was answered before the last tidying is at least a week old.
                Statement::new(CLEAR_RECEIPTS).bind(account).bind(last_revision),
                Statement::new(CLEAR_ANSWERS).bind(account),
            ];
            return unless_stale(self.write(finish).await).map(drop);
        }
        Ok(())
    }
}
