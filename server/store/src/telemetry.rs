//! Telemetry's rows. Each holds what one player did between two flushes.

use engine::units::Time;
use serde::Serialize;

use crate::value::Value;
use crate::{AccountId, Connection, Result, Store, Write, rows};

/// Few enough that a door behind them hardly waits.
const CLEARED_AT_ONCE: i64 = 1000;
const PAGE_ROWS: i64 = 200;

/// Tells one player's events from another's. Only the game's secret leads to it from an account.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub String);

/// A row as Export My Data gives it.
#[derive(Serialize)]
pub struct StoredEvents {
    events: String,
    written_at: i64,
}

impl Store {
    /// In the order of their IDs, which is a random one.
    pub async fn recorded_since(&self, since: Time) -> Result<Vec<PlayerId>> {
        let read = sqlx::query_scalar(
            "SELECT DISTINCT player FROM telemetry WHERE written_at >= $1 ORDER BY player",
        );
        Ok(read
            .bind(since.0.cast_signed())
            .fetch_all(&self.background)
            .await?
            .into_iter()
            .map(PlayerId)
            .collect())
    }

    /// When the account was made, and each row's JSON.
    pub async fn telemetry_of(&self, player: &PlayerId, since: Time) -> Result<Vec<(i64, String)>> {
        const READ: &str =
            "SELECT born_at, events FROM telemetry WHERE player = $1 AND written_at >= $2 ORDER BY id";
        Ok(sqlx::query_as(READ)
            .bind(&player.0)
            .bind(since.0.cast_signed())
            .fetch_all(&self.background)
            .await?)
    }

    /// The next page of a player's rows, each with its id. It is empty at the end.
    pub async fn telemetry_after(&self, player: &PlayerId, id: i64) -> Result<Vec<(i64, StoredEvents)>> {
        const READ: &str =
            "SELECT id, events, written_at FROM telemetry WHERE player = $1 AND id > $2 ORDER BY id LIMIT $3";
        let read = sqlx::query_as(READ).bind(&player.0).bind(id).bind(PAGE_ROWS);
        let rows = read.fetch_all(&self.background).await?;
        Ok(rows
            .into_iter()
            .map(|(id, events, written_at)| (id, StoredEvents { events, written_at }))
            .collect())
    }

    /// How many players have rows from before then.
    pub async fn count_recorded_before(&self, time: Time) -> Result<u64> {
        let count = sqlx::query_scalar("SELECT COUNT(DISTINCT player) FROM telemetry WHERE written_at < $1");
        Ok(i64::cast_unsigned(count.bind(time.0.cast_signed()).fetch_one(&self.background).await?))
    }

    /// Looks first, so that an idle game writes nothing.
    pub async fn clear_telemetry(&self, before: Time) -> Result<()> {
        /// Enough to outrun what a full server writes, each batch small enough not to hold up a door.
        const BATCHES: usize = 16;
        for _ in 0..BATCHES {
            let any = sqlx::query("SELECT id FROM telemetry WHERE written_at < $1 LIMIT 1");
            if any.bind(before.0.cast_signed()).fetch_optional(&self.readers).await?.is_none() {
                break;
            }
            self.write(ClearTelemetry(before)).await?;
        }
        Ok(())
    }
}

pub struct TelemetryRow {
    pub account: AccountId,
    pub player: PlayerId,
    pub now: Time,
    pub events: String,
}

impl Write for Vec<TelemetryRow> {
    type Output = ();

    /// Writes nothing for a demo account, or one that has been erased meanwhile.
    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        const KEEP: &str = "INSERT INTO telemetry (player, born_at, written_at, events) \
            SELECT column2, created_at, column3, column4 FROM (VALUES ..) AS kept \
            JOIN accounts ON id = column1 AND is_demo = 0";
        let rows: Vec<_> = self.iter().map(TelemetryRow::cells).collect();
        rows::execute(transaction, KEEP, &rows).await?;
        Ok(())
    }
}

impl TelemetryRow {
    fn cells(&self) -> [Value<'_>; 4] {
        [
            self.account.0.into(),
            self.player.0.as_str().into(),
            self.now.0.cast_signed().into(),
            self.events.as_str().into(),
        ]
    }
}

struct ClearTelemetry(Time);

impl Write for ClearTelemetry {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        const CLEAR: &str =
            "DELETE FROM telemetry WHERE id IN (SELECT id FROM telemetry WHERE written_at < $1 LIMIT $2)";
        sqlx::query(CLEAR).bind(self.0.0.cast_signed()).bind(CLEARED_AT_ONCE).execute(transaction).await?;
        Ok(())
    }
}
