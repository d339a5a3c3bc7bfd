//! Everything that is kept, and all the SQL.
//!
//! Queries use only what SQLite and PostgreSQL share. What is SQLite's own stays in `sqlite.rs`
//! and its migrations.

mod accounts;
mod commit;
mod links;
mod sqlite;
mod writer;

use std::fmt::{self, Display, Formatter};

pub use accounts::{Books, Receipt, Standing, Stored};
pub use commit::{Commit, RECEIPTS_KEPT, Row};
use engine::units::Time;
pub use sqlite::Database;
use sqlx::SqlitePool;
use writer::{Write, Writer};

use crate::secret::{Secret, Token};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AccountId(pub i64);

impl Display for AccountId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A token, and what it signs in to.
pub(crate) struct Session {
    pub token: Token,
    pub account: AccountId,
    /// The window that plays the account.
    pub window: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the account has moved past the revision that was written to")]
    Stale,
    #[error("another account has that name")]
    NameTaken,
    #[error("the sign-in link is spent, expired or unknown")]
    DeadLink,
    #[error("{0}")]
    Damaged(String),
    #[error("it was written by a newer build of Herumon Tower, and has been left untouched")]
    FromNewerBuild,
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
    readers: SqlitePool,
    writer: Writer,
}

impl Store {
    /// Opens the database and brings it up to this build's schema.
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        let (writing, readers) = database.connect().await?;
        Ok(Self { readers, writer: Writer::start(writing) })
    }

    /// Waits for the write under way, then lets go of the database.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    /// The game's secret, which becomes `proposed` if it has none yet.
    pub(crate) async fn secret(&self, proposed: Secret) -> Result<Secret> {
        const NAME: &str = "secret";
        self.writer.write(Write::DefaultSetting { name: NAME, value: proposed.to_hex() }).await?;
        let stored: String = sqlx::query_scalar("SELECT value FROM settings WHERE name = $1")
            .bind(NAME)
            .fetch_one(&self.readers)
            .await?;
        stored.parse().map_err(|_| StoreError::Damaged("the game's secret is unreadable".into()))
    }

    /// Makes an empty account that the token signs in to.
    pub(crate) async fn add_guest(&self, token: &Token, window: Option<String>, now: Time) -> Result<()> {
        self.writer.write(Write::Guest { token_hash: token.hash(), window, now }).await
    }

    pub(crate) async fn session(&self, token: Token) -> Result<Option<Session>> {
        const FIND: &str =
            "SELECT id, window_id FROM sessions JOIN accounts ON id = account_id WHERE token_hash = $1";
        let found = sqlx::query_as(FIND).bind(token.hash()).fetch_optional(&self.readers).await?;
        Ok(found.map(|(id, window)| Session { token, account: AccountId(id), window }))
    }

    /// Makes this the one window that plays the account.
    pub(crate) async fn claim(&self, account: AccountId, window: String) -> Result<()> {
        self.writer.write(Write::Claim { account, window }).await
    }

    /// Writes all of a door's doings or none, and returns once they are on disk.
    pub(crate) async fn commit(&self, commit: Commit) -> Result<()> {
        self.writer.write(Write::Door(commit)).await
    }
}
