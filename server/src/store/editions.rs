//! The codex's published editions, and the drafts that await publishing.

use super::{Result, Store};
use crate::edition::Overrides;

impl Store {
    /// The live edition's number. It is 0 until something is published.
    pub(crate) async fn edition_number(&self) -> Result<u32> {
        let latest = sqlx::query_scalar("SELECT number FROM codex_editions ORDER BY number DESC LIMIT 1");
        Ok(latest.fetch_optional(&self.readers).await?.map_or(0, |number: i64| number as u32))
    }

    pub(crate) async fn overrides(&self, edition: u32) -> Result<Option<Overrides>> {
        if edition == 0 {
            return Ok(Some(Overrides::default()));
        }
        let read = sqlx::query_scalar("SELECT overrides FROM codex_editions WHERE number = $1");
        let json: Option<String> = read.bind(i64::from(edition)).fetch_optional(&self.readers).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }
}
