//! Players' ratings of creatures, with every earlier version.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use engine::account::{Key, Record};
use engine::units::{FormId, Time};
use serde::Serialize;

use crate::{AccountId, Connection, Result, Store, Write};

const MINUTE_MILLIS: i64 = 60_000;

/// The store keeps each as the bit of its position, so a new one goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tag {
    TooWeak,
    TooStrong,
    BoringKit,
    FunToUse,
    Confusing,
    LoveTheArt,
    ArtNeedsWork,
}

impl Tag {
    pub const ALL: [Self; 7] = [
        Self::TooWeak,
        Self::TooStrong,
        Self::BoringKit,
        Self::FunToUse,
        Self::Confusing,
        Self::LoveTheArt,
        Self::ArtNeedsWork,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::TooWeak => "Too weak",
            Self::TooStrong => "Too strong",
            Self::BoringKit => "Boring kit",
            Self::FunToUse => "Fun to use",
            Self::Confusing => "Confusing",
            Self::LoveTheArt => "Love the art",
            Self::ArtNeedsWork => "Art needs work",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Opinion {
    pub stars: u8,
    pub tags: BTreeSet<Tag>,
    pub comment: String,
}

impl Opinion {
    pub const STARS: RangeInclusive<u8> = 1..=5;
    pub const LONGEST_COMMENT: usize = 500;
    pub const MOST_A_MINUTE: i64 = 10;

    pub fn tag_words(&self) -> String {
        self.tags.iter().map(|tag| tag.word()).collect::<Vec<_>>().join(", ")
    }
}

/// One version of one player's opinion of one form.
#[derive(Debug, Clone)]
pub struct Rating {
    pub account: AccountId,
    pub form: FormId,
    pub opinion: Opinion,
    pub at: Time,
}

pub fn mean_stars<'a>(ratings: impl IntoIterator<Item = &'a Rating>) -> Option<f64> {
    let stars: Vec<_> = ratings.into_iter().map(|rating| f64::from(rating.opinion.stars)).collect();
    (!stars.is_empty()).then(|| stars.iter().sum::<f64>() / stars.len() as f64)
}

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
    pub async fn ratings(&self, form: Option<FormId>) -> Result<Vec<Rating>> {
        const ALL: &str = "SELECT account_id, form, stars, tags, remark, rated_at FROM creature_ratings \
            WHERE latest = 1 ORDER BY rated_at DESC";
        const OF_ONE: &str = "SELECT account_id, form, stars, tags, remark, rated_at FROM creature_ratings \
            WHERE latest = 1 AND form = $1 ORDER BY rated_at DESC";
        let query =
            form.map_or_else(|| sqlx::query_as(ALL), |form| sqlx::query_as(OF_ONE).bind(form.to_string()));
        Ok(decode(query.fetch_all(if form.is_some() { &self.readers } else { &self.background }).await?))
    }

    pub async fn raters_without_analytics(&self) -> Result<HashSet<AccountId>> {
        const READ: &str = "SELECT account_id, body FROM records \
            WHERE record_key = $1 AND account_id IN (SELECT account_id FROM creature_ratings)";
        let rows: Vec<(i64, String)> =
            sqlx::query_as(READ).bind(Key::Settings.to_string()).fetch_all(&self.background).await?;
        let consents = |body: &str| matches!(serde_json::from_str(body), Ok(Record::Settings(settings)) if settings.privacy.analytics);
        Ok(rows.into_iter().filter(|(_, body)| !consents(body)).map(|(id, _)| AccountId(id)).collect())
    }

    pub async fn rating(&self, account: AccountId, form: FormId) -> Result<Option<Opinion>> {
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
        crate::accounts::hold(transaction, self.account).await?;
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
pub struct StrikeRating(pub AccountId, pub FormId);

impl Write for StrikeRating {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let strike = sqlx::query("DELETE FROM creature_ratings WHERE account_id = $1 AND form = $2");
        strike.bind(self.0.0).bind(self.1.to_string()).execute(transaction).await?;
        Ok(())
    }
}
