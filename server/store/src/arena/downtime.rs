//! When a server was last up, from which downtime is measured.

use engine::units::Time;

use super::matches::stored;
use super::{StoredMatch, sql, time};
use crate::{Result, Statement, Store};

impl Store {
    /// It is kept up only while a match is under way, and is the epoch before the first.
    pub async fn last_served(&self) -> Result<Time> {
        const READ: &str = "SELECT CAST(value AS BIGINT) FROM settings WHERE name = 'last_served'";
        Ok(sqlx::query_scalar(READ).fetch_optional(&self.readers).await?.map(time).unwrap_or_default())
    }

    pub async fn has_match_under_way(&self) -> Result<bool> {
        let find = sqlx::query("SELECT due_at FROM matches WHERE due_at IS NOT NULL LIMIT 1");
        Ok(find.fetch_optional(&self.readers).await?.is_some())
    }

    /// Each with when it began. One that cannot be read is left out.
    pub async fn matches_under_way(&self) -> Result<Vec<(StoredMatch, Time)>> {
        const ALL: &str =
            "SELECT id, version, body, started_at FROM matches WHERE due_at IS NOT NULL ORDER BY id";
        let rows: Vec<(i64, i64, String, i64)> = sqlx::query_as(ALL).fetch_all(&self.readers).await?;
        let read = |(id, version, body, began): (_, _, String, _)| {
            Some((stored(id, version, &body).ok()?, time(began)))
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }
}

impl Statement {
    /// Stale unless it still stands at `from`, so that no stretch of downtime is given back twice.
    pub fn move_last_served(from: Time, to: Time) -> Self {
        const MOVE: &str = "INSERT INTO settings (name, value) VALUES ('last_served', $2) \
            ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE settings.value = $1";
        sql!(MOVE, from.0.to_string(), to.0.to_string()).required()
    }
}
