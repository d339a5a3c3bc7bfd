//! Moves telemetry's rows into the archive.

use engine::units::Time;

use super::block::pack;
use super::{LOOKED_AT_ONCE, PACKED_AT_ONCE, PERIOD_MILLIS, from_anywhere};
use crate::error::unless_stale;
use crate::{Result, Statement, Store};

/// Each lies on a page of its own, so more would keep a door waiting.
const ROWS_IN_A_BLOCK: i64 = 400;

/// A row as a block holds it: its id, when it was written, and its events.
pub(crate) type EventsRow = (i64, i64, String);

impl Store {
    /// Packs some of the rows that are due, with the others of their player and day.
    pub async fn archive_telemetry(&self, now: Time) -> Result<()> {
        const DUE: &str =
            "SELECT player, born_at FROM telemetry WHERE written_at <= $1 ORDER BY written_at LIMIT $2";
        for _ in 0..PACKED_AT_ONCE {
            let due = sqlx::query_as(DUE).bind(now.0.cast_signed() - PERIOD_MILLIS).bind(LOOKED_AT_ONCE);
            let Some((player, born)) = from_anywhere(due.fetch_all(&self.readers).await?).pop() else {
                break;
            };
            unless_stale(self.archive_earliest(player, born).await)?;
        }
        Ok(())
    }

    /// A block keeps to one day, since retention erases it whole and an export has a file for each day.
    async fn archive_earliest(&self, player: String, born: i64) -> Result<()> {
        const EARLIEST: &str =
            "SELECT id, written_at, events FROM telemetry WHERE player = $1 ORDER BY id LIMIT $2";
        const CLEAR: &str = "DELETE FROM telemetry WHERE player = $1 AND id <= $2";
        const KEEP: &str = "INSERT INTO telemetry_archive (player, last_id, born_at, written_at, block) VALUES ($1, $2, $3, $4, $5)";

        let mut rows: Vec<EventsRow> =
            sqlx::query_as(EARLIEST).bind(&player).bind(ROWS_IN_A_BLOCK).fetch_all(&self.background).await?;
        let day = |&(_, written_at, _): &EventsRow| written_at / Time::DAY_MILLIS.cast_signed();
        rows.truncate(rows.chunk_by(|one, next| day(one) == day(next)).next().map_or(0, <[_]>::len));
        let earliest = rows.iter().map(|&(_, written_at, _)| written_at).min();
        let (Some(earliest), Some(&(last, ..))) = (earliest, rows.last()) else { return Ok(()) };

        let clear = Statement::new(CLEAR).bind(player.as_str()).bind(last).touching(rows.len() as u64);
        let keep = Statement::new(KEEP).bind(player).bind(last).bind(born).bind(earliest);
        self.write(vec![clear, keep.bind(pack(rows).await?)]).await
    }
}
