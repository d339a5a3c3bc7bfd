//! The store's errors.

use doors::DoorError;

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

pub(super) fn plain_words(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}

/// For a job's write. `None` says that another server, or a door, got there first.
pub(super) fn unless_stale<T>(written: Result<T, StoreError>) -> Result<Option<T>, StoreError> {
    match written {
        Err(StoreError::Stale) => Ok(None),
        written => written.map(Some),
    }
}

impl StoreError {
    /// Whether the row that was asked for does not exist, as that of an erased account.
    pub fn is_missing_row(&self) -> bool {
        matches!(self, Self::Database(sqlx::Error::RowNotFound))
    }
}

/// The cause goes to the log, and never to the browser.
impl From<StoreError> for DoorError {
    fn from(error: StoreError) -> Self {
        tracing::error!("a door failed: {error}");
        Self::Internal
    }
}
