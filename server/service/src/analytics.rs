//! Writes telemetry to the store, and reads it back for reports and exports.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use engine::units::Time;
use store::{AccountId, PlayerId, Rating, StoreError, TelemetryRow};
use telemetry::Collector;
use telemetry::export::Export;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use crate::core::Core;
use crate::moderation::Moderation;
use crate::telemetry_history::History;

/// Rows are made and written a few at a time, so that doors get their turn in between.
const ROWS_AT_ONCE: usize = 32;

pub struct Analytics {
    pub(crate) core: Arc<Core>,
    pub(crate) moderation: Arc<Moderation>,
    pub collector: Arc<Collector>,
}

impl Analytics {
    pub fn player_id(&self, account: AccountId) -> PlayerId {
        PlayerId(self.core.secret.analytics_id(account))
    }

    /// The analytics ID of every account that telemetry may speak of.
    pub(crate) async fn recorded_players(&self) -> Result<HashSet<String>, StoreError> {
        Ok(self.core.store.account_ids().await?.into_iter().map(|id| self.player_id(id).0).collect())
    }

    /// Every standing rating, with its player unless they have switched analytics off.
    pub async fn ratings_by_player(&self) -> Result<Vec<(Option<PlayerId>, Rating)>, StoreError> {
        let unwilling = self.core.store.raters_without_analytics().await?;
        let player = |account| (!unwilling.contains(&account)).then(|| self.player_id(account));
        Ok(self
            .core
            .store
            .ratings(None)
            .await?
            .into_iter()
            .map(|rating| (player(rating.account), rating))
            .collect())
    }

    pub(crate) async fn flush_if_due(&self) -> Result<(), StoreError> {
        if self.collector.is_due(self.core.now()) { self.flush(false).await } else { Ok(()) }
    }

    pub(crate) fn oldest_kept(&self) -> Time {
        self.core.days_ago(self.moderation.state().telemetry_days.into())
    }

    pub async fn flush(&self, everything: bool) -> Result<(), StoreError> {
        let (now, secret) = (self.core.now(), self.core.secret);
        let mut batches = self.collector.drain(now, everything);
        while !batches.is_empty() && self.moderation.state().telemetry_days > 0 {
            let few = batches.split_off(batches.len().saturating_sub(ROWS_AT_ONCE));
            let encoded = spawn_blocking(move || {
                let rows = few.into_iter().map(|(account, batch)| {
                    let (player, events) = (PlayerId(secret.analytics_id(account)), batch.into_events());
                    Ok(TelemetryRow { account, player, now, events: serde_json::to_string(&events)? })
                });
                rows.collect::<Result<Vec<_>, StoreError>>()
            });
            self.core.store.write(encoded.await.map_err(|_| StoreError::Closed)??).await?;
        }
        Ok(())
    }

    /// Reads everyone's telemetry from `since` on, on a thread that may block.
    pub async fn survey<T: Send + 'static>(
        &self,
        since: Time,
        read: impl FnOnce(&[History]) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        self.flush(true).await?;
        let since = since.max(self.oldest_kept());
        let history = |(player, born)| History {
            core: Arc::clone(&self.core),
            runtime: Handle::current(),
            player,
            born,
            since,
        };
        let histories: Vec<_> =
            self.core.store.recorded_since(since).await?.into_iter().map(history).collect();
        spawn_blocking(move || read(&histories)).await?
    }

    /// Answers how many records of each kind it wrote.
    pub async fn export(&self, folder: &Path) -> anyhow::Result<BTreeMap<&'static str, usize>> {
        let mut export = Export::begin(folder, &self.core.secret.public_tag(), self.oldest_kept())?;
        export.add_ratings(self.ratings_by_player().await?)?;
        export.add_levers(&self.core.store.publications().await?)?;
        let (codex, players) = (self.core.codex(), self.recorded_players().await?);
        self.survey(Time(0), move |histories| {
            for page in histories.iter().flat_map(History::pages) {
                export.add_page(&codex, &page?)?;
            }
            export.finish(players)
        })
        .await
    }
}
