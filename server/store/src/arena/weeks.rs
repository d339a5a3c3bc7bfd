//! Who attacked in each week, and who has been paid for it.

use engine::pvp::Entrant;
use engine::units::Time;

use super::{small, sql, time};
use crate::{AccountId, Result, Statement, Store};

impl Store {
    /// The weeks before this one in which somebody is still unpaid, oldest first.
    pub async fn unpaid_weeks(&self, current: u64) -> Result<Vec<u64>> {
        let find = sqlx::query_scalar("SELECT DISTINCT week FROM attack_weeks WHERE week < $1 ORDER BY week");
        let weeks = find.bind(current.cast_signed()).fetch_all(&self.readers).await?;
        Ok(weeks.into_iter().map(i64::cast_unsigned).collect())
    }

    /// Each with whether they have been paid. A demo account, or one that waits to be erased, has no mark.
    pub async fn entrants(&self, week: u64) -> Result<Vec<(AccountId, Entrant, bool)>> {
        const ALL: &str = "SELECT account_id, attacks, CASE WHEN erase_at IS NULL AND is_demo = 0 THEN rating END, \
            rated_at, paid FROM attack_weeks JOIN accounts ON id = account_id WHERE week = $1 ORDER BY account_id";
        let entrant = |(id, attacks, rating, at, paid): (i64, i64, Option<i64>, Option<i64>, i64)| {
            (
                AccountId(id),
                Entrant { attacks: small(attacks), mark: rating.map(small).zip(at.map(time)) },
                paid != 0,
            )
        };
        Ok(sqlx::query_as(ALL)
            .bind(week.cast_signed())
            .fetch_all(&self.readers)
            .await?
            .into_iter()
            .map(entrant)
            .collect())
    }
}

impl Statement {
    /// An attack on TOWER ECHO has no `rating`, and leaves the week's mark as it was. One that a
    /// late clock puts in a sealed week counts for the next.
    pub fn count_attack(week: u64, account: AccountId, rating: Option<u32>, now: Time) -> Self {
        const COUNT: &str = "INSERT INTO attack_weeks (week, account_id, attacks, rating, rated_at, paid) \
            VALUES ((SELECT MAX(week) FROM (SELECT CAST($1 AS BIGINT) AS week \
                UNION ALL SELECT CAST(value AS BIGINT) + 1 FROM settings WHERE name = 'sealed_week') AS weeks), \
            $2, 1, $3, $4, 0) ON CONFLICT (week, account_id) DO UPDATE SET \
            attacks = attack_weeks.attacks + 1, rating = COALESCE(excluded.rating, attack_weeks.rating), \
            rated_at = COALESCE(excluded.rated_at, attack_weeks.rated_at)";
        sql!(COUNT, week, account, rating.map(i64::from), rating.map(|_| now))
    }

    /// From now on, no attack counts for this week or an earlier one.
    pub fn seal_week(week: u64) -> Self {
        const SEAL: &str = "INSERT INTO settings (name, value) VALUES ('sealed_week', $1) ON CONFLICT (name) \
            DO UPDATE SET value = excluded.value WHERE CAST(settings.value AS BIGINT) < CAST(excluded.value AS BIGINT)";
        sql!(SEAL, week.to_string())
    }

    /// Commits with the prize, so that only one server can pay it.
    pub fn mark_paid(week: u64, account: AccountId) -> Self {
        sql!(
            "UPDATE attack_weeks SET paid = 1 WHERE week = $1 AND account_id = $2 AND paid = 0",
            week,
            account
        )
        .required()
    }

    /// Ranks are worked out from the whole week, so its rows stay until the last is paid.
    pub fn close_week(week: u64) -> Self {
        const CLOSE: &str = "DELETE FROM attack_weeks WHERE week = $1 \
            AND NOT EXISTS (SELECT 1 FROM attack_weeks WHERE week = $1 AND paid = 0)";
        sql!(CLOSE, week)
    }
}
