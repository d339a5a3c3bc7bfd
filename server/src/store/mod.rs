//! Everything that is kept, and all the SQL.
//!
//! Queries use only what SQLite and PostgreSQL share: 64-bit integers, doubles and text, bound as
//! `$1`. Each file holds the reads and the [`Write`]s of one subject.

mod accounts;
mod admin_keys;
mod admin_log;
pub(crate) mod arena;
mod backup;
mod bug_reports;
mod commit;
mod copies;
mod database;
mod directory;
mod edicts;
mod editions;
mod endings;
mod files;
mod history;
mod holdings;
mod keys;
mod links;
mod lookup;
mod notices;
mod ratings;
mod remains;
mod resident;
mod restore;
mod reviews;
mod rows;
mod schema;
mod sessions;
mod settings;
mod statement;
mod telemetry;
mod tidy;
mod transfer;
mod versions;
mod writer;

use std::fmt::{self, Display, Formatter};

pub use accounts::{Books, Receipt, Standing, Stored};
pub(crate) use admin_keys::{EndAdminSessions, IssueAdminLink, SpendAdminLink};
pub(crate) use admin_log::Deed;
use anyhow::Context;
pub(crate) use bug_reports::{BugReport, FileReport, Filing, MarkReport, ReportFilter};
pub use commit::{Commit, RECEIPTS_KEPT, Row};
pub(crate) use copies::{AccountCopy, KeepCopy, Occasion};
pub use database::Database;
use database::{Dialect, Pools};
pub(crate) use directory::LedgerLine;
pub(crate) use edicts::Edict;
pub(crate) use editions::{Draft, KeepDraft, Publication, Publish};
pub(crate) use endings::Erasure;
pub(crate) use files::make_private_folder;
pub(crate) use history::{Bookmark, Movement};
pub(crate) use holdings::Holder;
pub use holdings::{Fate, HOLDINGS, Holding, Owner};
pub(crate) use keys::{Attempt, Login, Stage, end_every_session, move_logins, set_recovery_hash};
use lookup::Lookup;
use notices::Crier;
pub use notices::{Notice, Notices};
use prometheus_client::registry::Registry;
pub(crate) use ratings::StrikeRating;
pub(crate) use remains::ClearDamage;
pub(crate) use reviews::Review;
use serde::{Deserialize, Serialize};
pub(crate) use sessions::Session;
use sqlx::{Any, AnyConnection as Connection, AnyPool, Transaction};
pub(crate) use statement::Statement;
pub(crate) use telemetry::TelemetryRow;
pub(crate) use versions::AccountStatus;
pub(crate) use writer::Write;
use writer::Writer;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AccountId(pub i64);

impl Display for AccountId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the account has moved past the revision that was written to")]
    Stale,
    #[error("another account has that name")]
    NameTaken,
    #[error("the sign-in link is spent, expired or unknown")]
    DeadLink,
    #[error("the form has been carried out already")]
    Repeated,
    #[error("{0}")]
    Damaged(String),
    #[error("it was written by a newer build of Herumon Tower, and has been left untouched")]
    FromNewerBuild,
    #[error("nothing could be read: {0}")]
    Unread(String),
    #[error("nothing could be written: {0}")]
    Unwritten(String),
    #[error("the store has closed")]
    Closed,
    // Not a source: sqlx's errors already quote their own.
    #[error("{}", plain_words(.0))]
    Database(sqlx::Error),
    #[error(transparent)]
    Encoding(#[from] serde_json::Error),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error)
    }
}

fn plain_words(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}

type Result<T> = std::result::Result<T, StoreError>;

pub struct Store {
    dialect: Dialect,
    readers: AnyPool,
    sessions: Lookup,
    standings: Lookup,
    writer: Writer,
    crier: Crier,
}

impl Store {
    /// Opens the database and brings it up to this build's schema.
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        let Pools { writing, reading } = database.connect().await?;
        let crier = Crier::start(database).await.with_context(|| format!("cannot listen to {database}"))?;
        let dialect = database.dialect();
        Ok(Self {
            dialect,
            sessions: Lookup::start(&reading, sessions::FIND),
            standings: Lookup::start(&reading, accounts::STANDING),
            readers: reading,
            writer: Writer::start(writing, dialect),
            crier,
        })
    }

    /// Waits for the write under way, then lets go of the database.
    pub async fn close(&self) {
        self.crier.stop();
        self.readers.close().await;
        self.writer.close().await;
    }

    pub(crate) fn register_metrics(&self, registry: &mut Registry) {
        self.writer.register_metrics(registry);
    }

    /// Writes all of it or none, and returns once it is on disk.
    pub(crate) async fn write<W: Write>(&self, write: W) -> Result<W::Output> {
        self.writer.write(write).await
    }

    /// For several reads that must see one instant.
    async fn instant(&self) -> Result<Transaction<'static, Any>> {
        Ok(self.readers.begin_with(self.dialect.begin_reading()).await?)
    }
}
