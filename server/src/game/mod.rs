//! One running game: its codex, its store and its clock.

mod admins;
mod amend;
mod arena;
mod chores;
mod consequences;
mod copies;
mod crowd;
mod demo;
mod desk;
mod door;
mod edicts;
mod editions;
mod endings;
mod feedback;
mod impact;
mod limits;
mod links;
mod logins;
mod mending;
mod open_pages;
mod publishing;
mod seats;
mod visit;
mod watching;

use std::fmt::Display;
use std::sync::Arc;

pub use admins::Admin;
use anyhow::Context;
use app::doors::DoorError;
use arc_swap::ArcSwap;
use arena::Downtime;
pub(crate) use crowd::Mould;
pub use demo::Demo;
pub(crate) use desk::Desk;
pub(crate) use door::ShownPrices;
pub(crate) use edicts::{Edicts, Mode, Sanction};
use engine::codex::{Codex, Sources};
pub(crate) use impact::{Impact, Losers};
use limits::Limits;
pub(crate) use limits::household;
pub(crate) use logins::{Arrival, Climb, SignInError};
use open_pages::OpenPages;
pub(crate) use publishing::{Proposal, PublishFault};
use seats::Seats;
pub(crate) use visit::Visit;
pub(crate) use watching::Histories;

use crate::clock::Clock;
use crate::codex::list_faults;
use crate::edition::Edition;
use crate::identity::Admission;
use crate::secret::Secret;
use crate::store::{Database, Store};
use crate::telemetry::Telemetry;

pub struct Setup {
    pub database: Database,
    pub codex: Sources,
    pub clock: Arc<dyn Clock>,
    /// Used only if the database is new. A game keeps its first secret.
    pub secret: Secret,
}

pub struct Game {
    /// The tables that the server was started with.
    own_tables: Arc<Sources>,
    edition: ArcSwap<Edition>,
    edicts: ArcSwap<Edicts>,
    telemetry: Telemetry,
    store: Store,
    clock: Arc<dyn Clock>,
    secret: Secret,
    seats: Seats,
    open_pages: OpenPages,
    downtime: Downtime,
    limits: Limits,
    admission: Admission,
}

impl Game {
    pub async fn open(Setup { database, codex, clock, secret }: Setup) -> anyhow::Result<Self> {
        let own_tables = Arc::new(codex);
        let mut edition = Edition::load(&own_tables, 0, Default::default()).map_err(list_faults)?;
        let store = Store::open(&database).await?;
        let unusable = || format!("cannot use the database {database}");
        let secret = store.secret(secret).await.with_context(unusable)?;
        if store.edition_number().await.with_context(unusable)? > 0 {
            edition = editions::latest(&store, &own_tables).await.with_context(unusable)?;
        }
        let edition = ArcSwap::from_pointee(edition);
        let edicts = ArcSwap::from_pointee(store.edicts().await.with_context(unusable)?);
        let telemetry = Telemetry::default();
        let limits = Limits::new(&clock);
        Ok(Self {
            own_tables,
            edition,
            edicts,
            telemetry,
            store,
            downtime: Downtime::until(clock.now()),
            clock,
            secret,
            seats: Seats::default(),
            open_pages: OpenPages::default(),
            limits,
            admission: Admission::default(),
        })
    }

    pub fn admitting(self, admission: Admission) -> Self {
        Self { admission, ..self }
    }

    pub async fn close(&self) {
        chores::report("writing telemetry", self.flush_telemetry(true).await);
        self.store.close().await;
    }

    /// The live codex. Hold on to it for as long as figures must agree, since a publish replaces it.
    pub fn codex(&self) -> Arc<Codex> {
        Arc::clone(&self.edition.load().codex)
    }

    pub(crate) fn now(&self) -> engine::units::Time {
        self.clock.now()
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Browsers share cookies among a host's ports. With a name of its own, a second game on one
    /// machine cannot overwrite a guest's only key to the first.
    pub(crate) fn cookie_name(&self) -> String {
        format!("herumon_{}", self.public_tag())
    }

    /// Tells this game from others.
    pub(crate) fn public_tag(&self) -> String {
        self.secret.public_tag()
    }
}

/// The cause goes to the log, and never to the browser.
fn internal(cause: impl Display) -> DoorError {
    tracing::error!("a door failed: {cause}");
    DoorError::Internal
}
