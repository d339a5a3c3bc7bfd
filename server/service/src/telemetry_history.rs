//! Reads a player's telemetry from the store, in memory that does not grow with its length.

use std::sync::Arc;

use engine::units::Time;
use store::{PlayerId, StoreError};
use telemetry::event::Event;
use telemetry::{HistoryPage, HistoryReader};
use tokio::runtime::Handle;

use crate::core::Core;

/// One player's telemetry from some time on, not yet read.
pub struct History {
    pub(crate) core: Arc<Core>,
    pub(crate) runtime: Handle,
    pub(crate) player: PlayerId,
    pub(crate) born: Time,
    pub(crate) since: Time,
}

impl History {
    /// Each page blocks the thread while it is read.
    pub fn pages(&self) -> impl Iterator<Item = Result<HistoryPage, StoreError>> {
        let (mut unfinished, mut after) = (Some(HistoryReader::new(self.player.clone(), self.born)), 0);
        std::iter::from_fn(move || {
            let mut reader = unfinished.take()?;
            let read =
                self.runtime.block_on(self.core.store.telemetry_after(&self.player, after, self.since));
            Some(read.map(|rows| {
                let Some(last) = rows.last() else { return reader.finish(self.core.now()) };
                let rows = rows.iter().filter(|row| row.written_at >= self.since);
                // A row that a newer build wrote is left for that build to read.
                let page = reader.read(
                    rows.flat_map(|row| serde_json::from_str::<Vec<Event>>(&row.events).unwrap_or_default()),
                );
                (unfinished, after) = (Some(reader), last.id);
                page
            }))
        })
    }
}
