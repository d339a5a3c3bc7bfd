//! Players' ratings of creatures, with every earlier version.

use std::collections::HashSet;

use engine::account::{Key, Record};
use engine::units::{FormId, Time};

use super::{AccountId, Connection, Result, Store, Write};
use crate::feedback::{Opinion, Rating, Tag};

const MINUTE_MILLIS: i64 = 60_000;

type Row = (i64, String, i64, i64, String, i64);

fn decode(rows: Vec<Row>) -> Vec<Rating> {
    let rating = |(account, form, stars, bits, comment, at): Row| {
        let tags = Tag::ALL.into_iter().filter(|&tag| bits & bit(tag) != 0).collect();
        let opinion = Opinion { stars: stars as u8, tags, comment };
        Some(Rating {
            account: AccountId(account),
            form: form.parse().ok()?,
            opinion,
            at: Time(at.cast_unsigned()),
        })
    };
    rows.into_iter().filter_map(rating).collect()
}

fn bit(tag: Tag) -> i64 {
    1 << tag as u8
}

impl Store {
    /// The ratings that stand, of one form or of all, the newest first.
    pub(crate) async fn ratings(&self, form: Option<FormId>) -> Result<Vec<Rating>> {
        const ALL: &str = "SELECT account_id, form, stars, tags, remark, rated_at FROM creature_ratings \
            WHERE latest = 1 ORDER BY rated_at DESC";
        const OF_ONE: &str = "SELECT account_id, form, stars, tags, remark, rated_at FROM creature_ratings \
            WHERE latest = 1 AND form = $1 ORDER BY rated_at DESC";
        let query =
            form.map_or_else(|| sqlx::query_as(ALL), |form| sqlx::query_as(OF_ONE).bind(form.to_string()));
        Ok(decode(query.fetch_all(&self.readers).await?))
    }

    pub(crate) async fn raters_without_analytics(&self) -> Result<HashSet<AccountId>> {
        const READ: &str = "SELECT account_id, body FROM records \
            WHERE record_key = $1 AND account_id IN (SELECT account_id FROM creature_ratings)";
        let rows: Vec<(i64, String)> =
            sqlx::query_as(READ).bind(Key::Settings.to_string()).fetch_all(&self.readers).await?;
        let consents = |body: &str| matches!(serde_json::from_str(body), Ok(Record::Settings(settings)) if settings.privacy.analytics);
        Ok(rows.into_iter().filter(|(_, body)| !consents(body)).map(|(id, _)| AccountId(id)).collect())
    }

    pub(crate) async fn rating(&self, account: AccountId, form: FormId) -> Result<Option<Opinion>> {
        const READ: &str = "SELECT account_id, form, stars, tags, remark, rated_at FROM creature_ratings \
            WHERE account_id = $1 AND form = $2 AND latest = 1";
        let rows =
            sqlx::query_as(READ).bind(account.0).bind(form.to_string()).fetch_all(&self.readers).await?;
        Ok(decode(rows).pop().map(|rating| rating.opinion))
    }
}

impl Write for Rating {
    /// False if the account has rated too often in the last minute.
    type Output = bool;

    async fn execute(&self, transaction: &mut Connection) -> Result<bool> {
        let (account, form, now) = (self.account.0, self.form.to_string(), self.at.0.cast_signed());
        super::accounts::hold(transaction, self.account).await?;
        let recent: i64 = sqlx::query_scalar(
            "SELECT COUNT(*) FROM creature_ratings WHERE account_id = $1 AND rated_at > $2 AND rated_at <= $3",
        )
        .bind(account)
        .bind(now - MINUTE_MILLIS)
        .bind(now + MINUTE_MILLIS)
        .fetch_one(&mut *transaction)
        .await?;
        if recent >= Opinion::MOST_A_MINUTE {
            return Ok(false);
        }
        let replaced: Option<i64> = sqlx::query_scalar(
            "UPDATE creature_ratings SET latest = 0 WHERE account_id = $1 AND form = $2 AND latest = 1 RETURNING version",
        )
        .bind(account)
        .bind(&form)
        .fetch_optional(&mut *transaction)
        .await?;
        sqlx::query(
            "INSERT INTO creature_ratings (account_id, form, version, latest, stars, tags, remark, rated_at) \
             VALUES ($1, $2, $3, 1, $4, $5, $6, $7)",
        )
        .bind(account)
        .bind(&form)
        .bind(replaced.unwrap_or(0) + 1)
        .bind(i64::from(self.opinion.stars))
        .bind(self.opinion.tags.iter().copied().map(bit).sum::<i64>())
        .bind(&self.opinion.comment)
        .bind(now)
        .execute(transaction)
        .await?;
        Ok(true)
    }
}

/// Removes a rating, and its earlier versions.
pub(crate) struct StrikeRating(pub AccountId, pub FormId);

impl Write for StrikeRating {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let strike = sqlx::query("DELETE FROM creature_ratings WHERE account_id = $1 AND form = $2");
        strike.bind(self.0.0).bind(self.1.to_string()).execute(transaction).await?;
        Ok(())
    }
}
