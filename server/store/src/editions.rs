//! The codex's published editions, and the drafts that await publishing.

use std::collections::BTreeMap;

use engine::codex::CellChange;
use engine::units::Time;

use crate::{Connection, Result, Store, StoreError, Write};

/// A draft that has waited this long goes when the next is made.
const DRAFT_MILLIS: u64 = 7 * Time::DAY_MILLIS;

/// By file name, the text of each table that replaces the server's own.
pub type Overrides = BTreeMap<String, String>;

/// The making of one edition.
#[derive(Clone)]
pub struct Publication {
    pub number: u32,
    pub at: Time,
    pub admin: String,
    pub note: String,
    pub levers: Vec<CellChange>,
}

pub struct Draft {
    /// The edition that was live when it was made.
    pub based_on: u32,
    pub overrides: Overrides,
}

impl Store {
    /// The live edition's number. It is 0 until something is published.
    pub async fn edition_number(&self) -> Result<u32> {
        let latest = sqlx::query_scalar("SELECT number FROM codex_editions ORDER BY number DESC LIMIT 1");
        Ok(latest.fetch_optional(&self.readers).await?.map_or(0, |number: i64| number as u32))
    }

    pub async fn overrides(&self, edition: u32) -> Result<Option<Overrides>> {
        if edition == 0 {
            return Ok(Some(Overrides::default()));
        }
        let read = sqlx::query_scalar("SELECT overrides FROM codex_editions WHERE number = $1");
        let json: Option<String> = read.bind(i64::from(edition)).fetch_optional(&self.readers).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// The newest first.
    pub async fn publications(&self) -> Result<Vec<Publication>> {
        const READ: &str =
            "SELECT number, published_at, admin_name, note, levers FROM codex_editions ORDER BY number DESC";
        let rows: Vec<(i64, i64, String, String, String)> =
            sqlx::query_as(READ).fetch_all(&self.readers).await?;
        let publications = rows.into_iter().map(|(number, at, admin, note, levers)| {
            let (at, levers) = (Time(at.cast_unsigned()), serde_json::from_str(&levers)?);
            Ok(Publication { number: number as u32, at, admin, note, levers })
        });
        publications.collect()
    }

    pub async fn draft(&self, id: i64) -> Result<Option<Draft>> {
        let read = sqlx::query_as("SELECT based_on, overrides FROM codex_drafts WHERE id = $1").bind(id);
        let row: Option<(i64, String)> = read.fetch_optional(&self.readers).await?;
        row.map(|(based_on, json)| {
            Ok(Draft { based_on: based_on as u32, overrides: serde_json::from_str(&json)? })
        })
        .transpose()
    }
}

pub struct KeepDraft(pub Draft, pub Time);

impl Write for KeepDraft {
    type Output = i64;

    async fn execute(&self, transaction: &mut Connection) -> Result<i64> {
        let Self(draft, now) = self;
        sqlx::query("DELETE FROM codex_drafts WHERE made_at < $1")
            .bind(now.0.saturating_sub(DRAFT_MILLIS).cast_signed())
            .execute(&mut *transaction)
            .await?;
        let add = sqlx::query_scalar(
            "INSERT INTO codex_drafts (based_on, overrides, made_at) VALUES ($1, $2, $3) RETURNING id",
        );
        let add = add.bind(i64::from(draft.based_on)).bind(serde_json::to_string(&draft.overrides)?);
        Ok(add.bind(now.0.cast_signed()).fetch_one(transaction).await?)
    }
}

/// It is [`StoreError::Stale`] if another has taken its number.
pub struct Publish(pub Publication, pub Overrides);

impl Write for Publish {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let Self(publication, overrides) = self;
        let added = sqlx::query(
            "INSERT INTO codex_editions (number, published_at, admin_name, note, overrides, levers) \
             VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
        )
        .bind(i64::from(publication.number))
        .bind(publication.at.0.cast_signed())
        .bind(&publication.admin)
        .bind(&publication.note)
        .bind(serde_json::to_string(overrides)?)
        .bind(serde_json::to_string(&publication.levers)?)
        .execute(transaction)
        .await?;
        if added.rows_affected() == 1 { Ok(()) } else { Err(StoreError::Stale) }
    }
}
