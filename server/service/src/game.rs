//! One running game: every service, joined to those that it needs.

use std::sync::Arc;

use anyhow::Context;
use engine::codex::{Codex, Sources};
use engine::units::Time;
use store::{Database, Store};
use telemetry::Collector;

use crate::accounts::Accounts;
use crate::admin::{AccountAdmin, AdminSessions, Columns, Publishing};
use crate::admin_log::AdminLog;
use crate::analytics::Analytics;
use crate::arena::{Arena, Boards, Downtime, Matches, Matchmaking, Replays, Weeks};
use crate::clock::Clock;
use crate::core::Core;
use crate::demo::Demos;
use crate::editions::Editions;
use crate::feedback::Feedback;
use crate::identity::SignInConfig;
use crate::limits::RateLimits;
use crate::logins::Logins;
use crate::moderation::Moderation;
use crate::occupancy::Occupancy;
use crate::open_pages::OpenPages;
use crate::play::Play;
use crate::removal::Removal;
use crate::secret::Secret;
use crate::sessions::Sessions;
use crate::trials::Trials;

pub struct Setup {
    pub database: Database,
    /// The tables to play by, until an admin publishes others.
    pub codex: Sources,
    /// The tables that the program was built with.
    pub built_in_codex: Sources,
    pub clock: Arc<dyn Clock>,
    /// Used only if the database is new. A game keeps its first secret.
    pub secret: Secret,
    pub admission: SignInConfig,
}

pub struct Game {
    pub core: Arc<Core>,
    pub moderation: Arc<Moderation>,
    pub limits: Arc<RateLimits>,
    pub(crate) occupancy: Occupancy,
    pub sessions: Arc<Sessions>,
    pub logins: Logins,
    pub open_pages: OpenPages,
    pub feedback: Feedback,
    pub analytics: Arc<Analytics>,
    pub demos: Demos,
    pub arena: Arena,
    pub boards: Arc<Boards>,
    pub admin_log: AdminLog,
    pub admin_sessions: AdminSessions,
    pub account_admin: AccountAdmin,
    pub publishing: Publishing,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) play: Play,
    pub(crate) removal: Removal,
    pub(crate) matches: Arc<Matches>,
    pub(crate) matchmaking: Arc<Matchmaking>,
    pub(crate) weeks: Weeks,
    pub(crate) replays: Arc<Replays>,
    pub(crate) trials: Trials,
}

/// A struct whose fields are clones of the variables of the same names, and any others that are given.
macro_rules! join {
    ($service:ident { $($shared:ident),+ $(; $own:ident: $value:expr)? }) => {
        $service { $($shared: $shared.clone(),)+ $($own: $value)? }
    };
}

impl Game {
    pub async fn open(setup: Setup) -> anyhow::Result<Self> {
        let Setup { database, codex, built_in_codex, clock, secret, admission } = setup;
        let (editions, store) = (Editions::new(codex)?, Store::open(&database).await?);
        let unusable = || format!("cannot use the database {database}");
        let secret = store.secret(secret.to_hex()).await.with_context(unusable)?;
        let secret = secret.parse().ok().context("the game's secret is unreadable").with_context(unusable)?;
        editions.follow(&store).await.with_context(unusable)?;

        let (limits, admission) = (Arc::new(RateLimits::new(&clock)), Arc::new(admission));
        let (core, collector) =
            (Arc::new(Core { store, editions, clock, secret }), Arc::<Collector>::default());
        let log = join!(AdminLog { core });
        let moderation = Arc::new(Moderation::load(core.clone(), log.clone()).await.with_context(unusable)?);
        let accounts = Arc::new(Accounts::new(core.clone(), collector.clone()));
        let sessions = Arc::new(join!(Sessions { core, moderation, limits, admission }));
        let boards = Arc::new(join!(Boards { core, accounts, moderation; badge_counts: Default::default() }));
        let matches =
            Arc::new(join!(Matches { core, accounts, moderation; downtime: Downtime::until(core.now()) }));
        let matchmaking = Arc::new(join!(Matchmaking { core, accounts, moderation, matches, boards }));
        let replays = Arc::new(join!(Replays { core }));
        Ok(Self {
            play: join!(Play { core, accounts, moderation, collector }),
            logins: join!(Logins { core, accounts, moderation, sessions, admission }),
            removal: join!(Removal { core, accounts, moderation }),
            open_pages: OpenPages::new(core.clone(), moderation.clone()),
            feedback: join!(Feedback { core, accounts, moderation }),
            analytics: Arc::new(join!(Analytics { core, moderation, collector })),
            demos: join!(Demos { core }),
            arena: join!(Arena { core, accounts, moderation, matches, matchmaking }),
            weeks: join!(Weeks { core, accounts, moderation }),
            trials: join!(Trials { core, accounts, replays }),
            admin_sessions: join!(AdminSessions { core, log }),
            account_admin: join!(AccountAdmin { core, accounts, log }),
            publishing: join!(Publishing { core, log; columns: Columns(Arc::new(built_in_codex)) }),
            admin_log: log,
            core,
            moderation,
            limits,
            occupancy: Occupancy::default(),
            sessions,
            boards,
            accounts,
            matches,
            matchmaking,
            replays,
        })
    }

    pub async fn close(&self) {
        if let Err(error) = self.analytics.flush(true).await {
            tracing::warn!("writing telemetry failed: {error}");
        }
        self.store().close().await;
    }

    pub fn codex(&self) -> Arc<Codex> {
        self.core.codex()
    }

    pub fn store(&self) -> &Store {
        &self.core.store
    }

    pub fn now(&self) -> Time {
        self.core.now()
    }
}
