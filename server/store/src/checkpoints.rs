//! Folds SQLite's write-ahead log into the database beside the writer, so that no door waits for that.

use std::time::Duration;

use tokio::sync::watch;

use crate::pool::Pool;

/// A page that is written several times meanwhile is copied once.
const BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(100);

/// `commits` changes at each commit. It ends when the writer does.
pub(super) async fn follow(pool: Pool, mut commits: watch::Receiver<()>) {
    while commits.changed().await.is_ok() {
        tokio::time::sleep(BETWEEN_CHECKPOINTS).await;
        commits.mark_unchanged();
        // What is left stays safe in the log, and the writer folds that in when it grows long.
        sqlx::raw_sql("PRAGMA wal_checkpoint(PASSIVE)").execute(&pool).await.ok();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{Database, Store};

    #[tokio::test]
    async fn a_write_reaches_the_database_file_while_the_store_stays_open() -> anyhow::Result<()> {
        const MARK: &[u8] = b"a secret to look for";
        let folder = tempfile::tempdir()?;
        let store = Store::open(&Database::in_folder(folder.path())).await?;
        store.secret(String::from_utf8(MARK.into())?).await?;
        let arrival = async {
            while !fs::read(folder.path().join("herumon.db"))?.windows(MARK.len()).any(|bytes| bytes == MARK)
            {
                tokio::time::sleep(BETWEEN_CHECKPOINTS).await;
            }
            anyhow::Ok(())
        };
        tokio::time::timeout(Duration::from_secs(60), arrival).await?
    }
}
