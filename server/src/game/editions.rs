//! Keeps the game on the codex's latest edition.

use std::sync::Arc;

use engine::codex::Sources;

use super::Game;
use crate::codex::list_faults;
use crate::edition::Edition;
use crate::store::{Store, StoreError};

impl Game {
    /// A request holds on to the edition that it began with, whatever is published meanwhile.
    pub fn edition(&self) -> Arc<Edition> {
        self.edition.load_full()
    }

    /// The tables that the server was started with.
    pub(crate) fn own_tables(&self) -> Arc<Sources> {
        Arc::clone(&self.own_tables)
    }

    /// Takes up what another server has published.
    pub(super) async fn follow_editions(&self) -> Result<(), StoreError> {
        if self.store.edition_number().await? > self.edition.load().number {
            let latest = latest(&self.store, &self.own_tables).await;
            self.take_up_edition(Arc::new(latest.map_err(|error| StoreError::Damaged(error.to_string()))?));
        }
        Ok(())
    }

    pub(super) fn take_up_edition(&self, edition: Arc<Edition>) {
        self.edition.rcu(|live| Arc::clone(if edition.number > live.number { &edition } else { live }));
    }
}

pub(super) async fn latest(store: &Store, own: &Arc<Sources>) -> anyhow::Result<Edition> {
    let number = store.edition_number().await?;
    let (own, overrides) = (Arc::clone(own), store.overrides(number).await?.unwrap_or_default());
    tokio::task::spawn_blocking(move || Edition::load_or_own(&own, number, overrides))
        .await?
        .map_err(list_faults)
}
