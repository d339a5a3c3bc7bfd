//! One running game: its codex, its store and its clock.

mod amend;
mod chores;
mod demo;
mod door;
mod links;
mod seats;
mod visit;

use std::fmt::Display;
use std::sync::Arc;

use anyhow::Context;
use app::doors::DoorError;
pub use demo::Demo;
use engine::codex::{Codex, Sources};
use seats::Seats;
pub(crate) use visit::Visit;

use crate::clock::Clock;
use crate::secret::Secret;
use crate::store::{Database, Store};

pub struct Setup {
    pub database: Database,
    pub codex: Sources,
    pub clock: Arc<dyn Clock>,
    /// Used only if the database is new. A game keeps its first secret.
    pub secret: Secret,
}

pub struct Game {
    codex: Arc<Codex>,
    sources: Sources,
    store: Store,
    clock: Arc<dyn Clock>,
    secret: Secret,
    seats: Seats,
}

impl Game {
    pub async fn open(Setup { database, codex: mut sources, clock, secret }: Setup) -> anyhow::Result<Self> {
        let codex = crate::codex::load(&sources)?;
        sources.keep_only(&codex.files);
        let store = Store::open(&database).await?;
        let unusable = || format!("cannot use the database {database}");
        let secret = store.secret(secret).await.with_context(unusable)?;
        Ok(Self { codex: Arc::new(codex), sources, store, clock, secret, seats: Seats::default() })
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    pub fn codex(&self) -> Arc<Codex> {
        Arc::clone(&self.codex)
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Browsers share cookies among a host's ports. With a name of its own, a second game on one
    /// machine cannot overwrite a guest's only key to the first.
    pub(crate) fn cookie_name(&self) -> String {
        format!("herumon_{}", self.secret.public_tag())
    }
}

/// The cause goes to the log, and never to the browser.
fn internal(cause: impl Display) -> DoorError {
    tracing::error!("a door failed: {cause}");
    DoorError::Internal
}
