//! Telemetry's way into the store, and back out.

use std::collections::HashSet;
use std::sync::Arc;

use engine::units::Time;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use super::Game;
use crate::feedback::Rating;
use crate::store::{AccountId, StoreError, TelemetryRow};
use crate::telemetry::event::Event;
use crate::telemetry::{History, PlayerId, Telemetry};

/// Rows are written a few at a time, so that doors get their turn at the writer in between.
const ROWS_AT_ONCE: usize = 32;

/// Each player's history in turn, read as it is asked for.
pub type Histories<'a> = &'a mut dyn ExactSizeIterator<Item = Result<History, StoreError>>;

impl Game {
    pub fn telemetry(&self) -> &Telemetry {
        &self.telemetry
    }

    pub(crate) fn player_id(&self, account: AccountId) -> PlayerId {
        PlayerId(self.secret.analytics_id(account))
    }

    /// The analytics ID of every account that telemetry may speak of.
    pub(crate) async fn recorded_players(&self) -> Result<HashSet<String>, StoreError> {
        Ok(self.store.account_ids().await?.into_iter().map(|id| self.player_id(id).0).collect())
    }

    /// Every standing rating, with its player unless they have switched analytics off.
    pub(crate) async fn ratings_by_player(&self) -> Result<Vec<(Option<PlayerId>, Rating)>, StoreError> {
        let unwilling = self.store.raters_without_analytics().await?;
        let player = |account| (!unwilling.contains(&account)).then(|| self.player_id(account));
        Ok(self
            .store
            .ratings(None)
            .await?
            .into_iter()
            .map(|rating| (player(rating.account), rating))
            .collect())
    }

    pub(super) async fn keep_telemetry(&self) -> Result<(), StoreError> {
        let now = self.clock.now();
        if self.telemetry.is_due(now) {
            self.flush_telemetry(false).await?;
            self.store.clear_telemetry(self.oldest_kept()).await?;
        }
        Ok(())
    }

    pub(crate) fn oldest_kept(&self) -> Time {
        self.days_ago(self.edicts().telemetry_days.into())
    }

    pub(crate) fn days_ago(&self, days: u64) -> Time {
        Time(self.clock.now().0.saturating_sub(days * Time::DAY_MILLIS))
    }

    pub(crate) async fn flush_telemetry(&self, everything: bool) -> Result<(), StoreError> {
        let (now, secret) = (self.clock.now(), self.secret);
        let batches = self.telemetry.drain(now, everything);
        if batches.is_empty() || self.edicts().telemetry_days == 0 {
            return Ok(());
        }
        let encoded = spawn_blocking(move || {
            let rows = batches.into_iter().map(|(account, batch)| {
                let (player, events) = (PlayerId(secret.analytics_id(account)), batch.into_events());
                Ok(TelemetryRow { account, player, now, events: serde_json::to_string(&events)? })
            });
            rows.collect::<Result<Vec<_>, StoreError>>()
        });
        let mut rows = encoded.await.map_err(|_| StoreError::Closed)??;
        while !rows.is_empty() {
            self.store.write(rows.split_off(rows.len().saturating_sub(ROWS_AT_ONCE))).await?;
        }
        Ok(())
    }

    /// Reads everyone's telemetry from `since` on, on a thread that may block.
    pub(crate) async fn survey<T: Send + 'static>(
        self: &Arc<Self>,
        since: Time,
        read: impl FnOnce(Histories) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        self.flush_telemetry(true).await?;
        let since = since.max(self.oldest_kept());
        let (game, runtime, players) =
            (Arc::clone(self), Handle::current(), self.store.watched_players(since).await?);
        spawn_blocking(move || {
            read(&mut players.into_iter().map(|player| runtime.block_on(game.history(player, since))))
        })
        .await?
    }

    async fn history(&self, player: PlayerId, since: Time) -> Result<History, StoreError> {
        let rows = self.store.telemetry_of(&player, since).await?;
        let born = Time(rows.first().map_or(0, |(born, _)| born.cast_unsigned()));
        // A row that a newer build wrote is left for that build to read.
        let events =
            rows.iter().flat_map(|(_, json)| serde_json::from_str::<Vec<Event>>(json).unwrap_or_default());
        Ok(History::new(player, born, events.collect(), self.clock.now()))
    }
}
