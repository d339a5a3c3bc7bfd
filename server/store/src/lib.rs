//! The database, and all the SQL.
//!
//! Queries use only what SQLite and PostgreSQL share: 64-bit integers, doubles, text and bytes, bound as
//! `$1`. Each file holds the reads and the [`Write`]s of one subject.

mod accounts;
mod admin_log;
mod admin_sessions;
mod archive;
pub mod arena;
mod backup;
mod bug_reports;
mod checkpoints;
mod commit;
mod copies;
mod damaged;
mod database;
mod dialect;
mod directory;
mod editions;
mod error;
mod files;
mod history;
mod links;
mod local_player;
mod logins;
mod lookup;
mod moderation;
mod notifications;
mod owned_tables;
mod pool;
mod ratings;
mod removal;
mod restore;
mod reviews;
mod rows;
mod schema;
mod scratch;
mod sessions;
mod settings;
mod statement;
mod telemetry;
mod tidy;
mod token;
mod transaction;
mod transfer;
mod value;
mod versions;
mod writer;

use std::fmt::{self, Display, Formatter};

pub use accounts::{AccountWithLedger, Receipt, RequestStatus, StoredAccount};
pub use admin_log::AdminLogEntry;
pub use admin_sessions::{EndAdminSessions, IssueAdminLink, SpendAdminLink};
use anyhow::Context;
pub use bug_reports::{FileReport, Filing, MarkReport, ReportFilter, StoredReport};
pub use commit::{Commit, RECEIPTS_KEPT};
pub use copies::{AccountCopy, KeepCopy, Occasion};
pub use damaged::ClearDamage;
pub use database::Database;
use database::Pools;
pub use editions::{Draft, KeepDraft, Overrides, Publication, Publish};
pub use error::StoreError;
use error::plain_words;
pub use files::make_private_folder;
pub use history::{Cursor, Movement};
pub use logins::{Attempt, Login, Stage, end_every_session, move_logins, set_recovery_hash};
use lookup::Lookup;
pub use moderation::{Mode, ModerationChange, ModerationState, Sanction};
use notifications::Notifier;
pub use notifications::{Notification, Notifications};
pub use owned_tables::{Fate, OWNED_TABLES, OwnedTable, Owner, RowOwner};
use pool::Pool;
use prometheus_client::registry::Registry;
pub use ratings::{Opinion, Rating, StrikeRating, Tag, mean_stars};
pub use removal::Erasure;
pub use reviews::Review;
pub use scratch::ScratchSchema;
use serde::{Deserialize, Serialize};
pub use sessions::Session;
use sqlx::AnyConnection as Connection;
pub use statement::Statement;
pub use telemetry::{PlayerId, StoredEvents, TelemetryRow};
pub use token::Token;
pub use transaction::Transaction;
pub use versions::AccountStatus;
pub use writer::Write;
use writer::Writer;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AccountId(pub i64);

impl Display for AccountId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

type Result<T> = std::result::Result<T, StoreError>;

pub struct Store {
    readers: Pool,
    /// For reads that grow with the game or its history, so that no door waits behind one.
    background: Pool,
    sessions: Lookup,
    standings: Lookup,
    writer: Writer,
    notifier: Notifier,
}

impl Store {
    /// Opens the database and brings it up to this build's schema.
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        let Pools { writing, reading, background, checkpoints } = database.connect().await?;
        let notifier =
            Notifier::start(database).await.with_context(|| format!("cannot listen to {database}"))?;
        Ok(Self {
            sessions: Lookup::start(&reading, sessions::FIND),
            standings: Lookup::start(&reading, accounts::STANDING),
            readers: reading,
            background,
            writer: Writer::start(writing, checkpoints).context("cannot start the writer")?,
            notifier,
        })
    }

    /// Waits for the write under way, then lets go of the database.
    pub async fn close(&self) {
        self.notifier.stop();
        self.readers.close().await;
        self.background.close().await;
        self.writer.close().await;
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.writer.register_metrics(registry);
    }

    /// Writes all of it or none, and returns once it is on disk.
    pub async fn write<W: Write>(&self, write: W) -> Result<W::Output> {
        self.writer.write(write).await
    }

    /// Fails unless the game can be read.
    pub async fn probe(&self) -> Result<()> {
        Ok(sqlx::query("SELECT id FROM accounts LIMIT 1").fetch_optional(&self.readers).await.map(drop)?)
    }
}
