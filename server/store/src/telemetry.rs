//! Telemetry's rows. Each holds what one player did between two flushes.

use engine::units::Time;
use serde::Serialize;
use sqlx::AssertSqlSafe;

use crate::archive::{EventsRow, merge, unpack};
use crate::value::Value;
use crate::{AccountId, Connection, Result, Statement, Store, Write, rows};

const PAGE_ROWS: i64 = 200;
/// Each table, its key, and so few of its rows that a door behind their removal hardly waits.
const TABLES: [(&str, &str, i64); 2] =
    [("telemetry", "id", 500), ("telemetry_archive", "player, last_id", 32)];

/// Tells one player's events from another's. Only the game's secret leads to it from an account.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub String);

/// A row as Export My Data gives it.
#[derive(Serialize)]
pub struct StoredEvents {
    #[serde(skip)]
    pub id: i64,
    pub events: String,
    pub written_at: Time,
}

impl From<EventsRow> for StoredEvents {
    fn from((id, written_at, events): EventsRow) -> Self {
        Self { id, events, written_at: Time(written_at.cast_unsigned()) }
    }
}

impl Store {
    /// In the order of their IDs, which is a random one, and each with when the account was made.
    pub async fn recorded_since(&self, since: Time) -> Result<Vec<(PlayerId, Time)>> {
        const READ: &str = "SELECT player, born_at FROM telemetry WHERE written_at >= $1 \
            UNION SELECT player, born_at FROM telemetry_archive WHERE written_at >= $2 ORDER BY player";
        let read = sqlx::query_as(READ).bind(since.0.cast_signed()).bind(start_of_day(since));
        let players: Vec<(String, i64)> = read.fetch_all(&self.background).await?;
        Ok(players.into_iter().map(|(player, born)| (PlayerId(player), Time(born.cast_unsigned()))).collect())
    }

    /// The page of a player's rows that follows that id, from the start of the day of `since`. It is empty
    /// at the end.
    pub async fn telemetry_after(
        &self,
        player: &PlayerId,
        id: i64,
        since: Time,
    ) -> Result<Vec<StoredEvents>> {
        let (player, since) = (player.clone(), start_of_day(since));
        self.background
            .at_one_instant(move |instant| Box::pin(telemetry_after(instant, player, id, since)))
            .await
    }

    /// How many players have rows from before then.
    pub async fn count_recorded_before(&self, time: Time) -> Result<u64> {
        const COUNT: &str = "SELECT COUNT(DISTINCT player) FROM (SELECT player FROM telemetry WHERE written_at < $1 \
            UNION ALL SELECT player FROM telemetry_archive WHERE written_at < $1) AS recorded";
        let count = sqlx::query_scalar(COUNT).bind(time.0.cast_signed());
        Ok(i64::cast_unsigned(count.fetch_one(&self.background).await?))
    }

    /// A block of the archive goes with its earliest row. It looks first, so that an idle game writes nothing.
    pub async fn clear_telemetry(&self, before: Time) -> Result<()> {
        /// Enough to outrun what a full server writes.
        const STEPS: usize = 8;
        for (table, key, rows) in TABLES {
            let old = format!("SELECT {key} FROM {table} WHERE written_at < $1 LIMIT $2");
            for _ in 0..STEPS {
                let any = sqlx::query(AssertSqlSafe(old.as_str())).bind(before.0.cast_signed()).bind(1_i64);
                if any.fetch_optional(&self.readers).await?.is_none() {
                    break;
                }
                let clear = Statement::new(format!("DELETE FROM {table} WHERE ({key}) IN ({old})"));
                self.write(clear.bind(before).bind(rows)).await?;
            }
        }
        Ok(())
    }
}

fn start_of_day(time: Time) -> i64 {
    (time.0 - time.0 % Time::DAY_MILLIS).cast_signed()
}

async fn telemetry_after(
    instant: &mut Connection,
    player: PlayerId,
    id: i64,
    since: i64,
) -> Result<Vec<StoredEvents>> {
    const RECENT: &str = "SELECT id, written_at, events FROM telemetry \
        WHERE player = $1 AND id > $2 AND id <= $3 AND written_at >= $4 ORDER BY id LIMIT $5";
    const BLOCK: &str = "SELECT last_id, block FROM telemetry_archive \
        WHERE player = $1 AND last_id > $2 AND written_at >= $3 ORDER BY last_id LIMIT 1";

    let (mut archived, mut reached) = (Vec::<EventsRow>::new(), id);
    while archived.is_empty() {
        let block = sqlx::query_as(BLOCK).bind(&player.0).bind(reached).bind(since);
        let Some((last, block)) = block.fetch_optional(&mut *instant).await? else { break };
        (archived, reached) = (unpack(block).await?, last);
        archived.retain(|row| row.0 > id);
    }
    let until = archived.last().map_or(i64::MAX, |row| row.0);
    let recent = sqlx::query_as(RECENT).bind(&player.0).bind(id).bind(until).bind(since).bind(PAGE_ROWS);
    let recent: Vec<EventsRow> = recent.fetch_all(instant).await?;
    let recent_ends = recent.len() < PAGE_ROWS as usize;
    Ok(merge(archived, recent, recent_ends, |row| row.0).into_iter().map(StoredEvents::from).collect())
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
