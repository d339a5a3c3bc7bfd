//! Keeps the game on the codex's latest edition.

mod edition;

use std::sync::Arc;

use arc_swap::ArcSwap;
pub use edition::{Download, Edition};
use engine::codex::{Codex, Sources};
use store::{Store, StoreError};

use crate::codex::list_faults;

pub struct Editions {
    /// The tables that the server was started with.
    own_tables: Arc<Sources>,
    live: ArcSwap<Edition>,
}

impl Editions {
    /// Begins on the server's own tables, which are edition 0.
    pub(crate) fn new(own_tables: Sources) -> anyhow::Result<Self> {
        let live = Edition::load(&own_tables, 0, Default::default()).map_err(list_faults)?;
        Ok(Self { own_tables: Arc::new(own_tables), live: ArcSwap::from_pointee(live) })
    }

    /// A request holds on to the edition that it began with, whatever is published meanwhile.
    pub fn live(&self) -> Arc<Edition> {
        self.live.load_full()
    }

    pub fn codex(&self) -> Arc<Codex> {
        Arc::clone(&self.live.load().codex)
    }

    pub fn own_tables(&self) -> Arc<Sources> {
        Arc::clone(&self.own_tables)
    }

    /// Takes up whatever has been published since, at any server.
    pub(crate) async fn follow(&self, store: &Store) -> Result<(), StoreError> {
        let number = store.edition_number().await?;
        if number > self.live.load().number {
            let (own, overrides) = (self.own_tables(), store.overrides(number).await?.unwrap_or_default());
            let loading = tokio::task::spawn_blocking(move || Edition::load_or_own(&own, number, overrides));
            let loaded = loading.await.map_err(|_| StoreError::Closed)?;
            self.adopt(Arc::new(
                loaded.map_err(|faults| StoreError::Damaged(list_faults(faults).to_string()))?,
            ));
        }
        Ok(())
    }

    pub(crate) fn adopt(&self, edition: Arc<Edition>) {
        self.live.rcu(|live| Arc::clone(if edition.number > live.number { &edition } else { live }));
    }
}
