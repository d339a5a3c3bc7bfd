//! Putting a whole game into a database: from a backup, or from another database.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sqlx::Connection as _;

use crate::files::{Partial, SHM, WAL, remove_if_present, suffixed};
use crate::notifications::LISTENER_NAME;
use crate::{Database, StoreError, schema, transfer};

/// A server that has just stopped takes a moment to let go.
const LOOKS: u32 = 10;
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
const SQLITE_BUSY: &str = "5";

impl Database {
    /// Replaces the game with a backup, and answers where the game that was there has been put.
    pub async fn restore(&self, backup: &Path) -> Result<Option<PathBuf>> {
        let restore = async {
            ensure!(backup.is_file(), "there is no such file");
            let copy = self.sound_copy_of_file(backup).await?;
            self.require_idle().await?;
            let former = self.set_aside().await?;
            self.take_in(copy).await.map(|()| former)
        };
        restore.await.with_context(|| format!("cannot restore {} to {self}", backup.display()))
    }

    /// Copies the game into a database that has no accounts, and leaves this one as it is.
    pub async fn move_to(&self, target: &Self) -> Result<()> {
        let move_to = async {
            self.require_idle().await?;
            target.require_idle().await?;
            ensure!(
                !target.has_accounts().await?,
                "that already holds a game; `herumon restore` replaces one"
            );
            target.take_in(target.sound_copy_of(self).await?).await
        };
        move_to.await.with_context(|| format!("cannot move {self} to {target}"))
    }

    /// SQLite writes beside a file that it opens, and a backup's folder may be read-only. So it opens
    /// a copy, unless a server may have the file open, when a copy of its bytes would be torn.
    async fn sound_copy_of_file(&self, backup: &Path) -> Result<Partial> {
        if suffixed(backup, SHM).exists() {
            return self.sound_copy_of(&Self::in_file(backup)).await;
        }
        let bytes = Partial::beside(&self.incoming()?)?;
        bytes.copy_bytes_of(backup)?;
        self.sound_copy_of(&Self::in_file(&bytes.file())).await
    }

    /// Where a game on its way in is put together.
    fn incoming(&self) -> Result<PathBuf> {
        self.remove_abandoned_copies();
        match self.file() {
            Some(file) => Ok(file.to_owned()),
            None => Ok(self.make_backups_folder()?.join("incoming")),
        }
    }

    /// A copy at this build's schema. Making it reads every page, which finds a damaged source out.
    async fn sound_copy_of(&self, source: &Self) -> Result<Partial> {
        let copy = source.copy_beside(&self.incoming()?).await?;
        let mut connection = Self::in_file(&copy.file()).connection().await?;
        let check = sqlx::query_scalar("PRAGMA integrity_check(1)");
        let verdict: String = check.fetch_one(&mut connection).await.map_err(StoreError::from)?;
        ensure!(verdict == "ok", "it is damaged: {verdict}");
        schema::migrate(&mut connection).await?;
        connection.close().await?;
        Ok(copy)
    }

    async fn take_in(&self, copy: Partial) -> Result<()> {
        if let Some(file) = self.file() {
            for leftover in [WAL, SHM] {
                remove_if_present(&suffixed(file, leftover))?;
            }
            return copy.put_in_place(file, Some(&self.owner()?));
        }
        let (mut source, mut target) =
            (Self::in_file(&copy.file()).connection().await?, self.connection().await?);
        schema::migrate(&mut target).await?;
        transfer::copy(&mut source, &mut target).await?;
        // With the old tables' statistics, PostgreSQL would scan every record at each battle's end.
        sqlx::raw_sql("ANALYZE").execute(&mut target).await.map_err(StoreError::from)?;
        source.close().await?;
        Ok(target.close().await?)
    }

    /// A file is copied byte for byte, because it may be too damaged to open.
    async fn set_aside(&self) -> Result<Option<PathBuf>> {
        match self.file() {
            Some(file) if file.exists() => {
                let slot = self.slot_before("restore")?;
                let copy = Partial::beside(&slot.file)?;
                copy.copy_bytes_of(file)?;
                copy.put_in_place(&slot.file, Some(file))?;
                slot.clear_older().map(Some)
            }
            None if self.has_accounts().await? => self.back_up_before("restore").await.map(Some),
            _ => Ok(None),
        }
    }

    async fn has_accounts(&self) -> Result<bool> {
        if self.file().is_some_and(|file| !file.exists()) {
            return Ok(false);
        }
        let mut connection = self.connection().await?;
        let any = sqlx::query("SELECT id FROM accounts LIMIT 1");
        let found = !schema::applied(&mut connection).await?.is_empty()
            && any.fetch_optional(&mut connection).await?.is_some();
        connection.close().await?;
        Ok(found)
    }

    async fn require_idle(&self) -> Result<()> {
        for _ in 0..LOOKS {
            if !self.is_in_use().await? {
                return Ok(());
            }
            tokio::time::sleep(BETWEEN_LOOKS).await;
        }
        bail!("a server is using {self}; stop it first")
    }

    async fn is_in_use(&self) -> Result<bool> {
        const CLAIM: &str =
            "PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT";
        const LISTENERS: &str =
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1";
        if self.file().is_some_and(|file| !file.exists()) {
            return Ok(false);
        }
        let mut connection = self.connection().await?;
        let in_use = if self.file().is_some() {
            // Any other failure is the damage that a restore is there to mend.
            let claimed = sqlx::raw_sql(CLAIM).execute(&mut connection).await;
            matches!(claimed, Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some(SQLITE_BUSY))
        } else {
            sqlx::query(LISTENERS).bind(LISTENER_NAME).fetch_optional(&mut connection).await?.is_some()
        };
        connection.close().await?;
        Ok(in_use)
    }
}
