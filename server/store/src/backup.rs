//! Backups. Whatever a game is kept in, its backup is one SQLite file.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine::units::Time;
use sqlx::Connection as _;
use time::OffsetDateTime;

use crate::dialect::Dialect;
use crate::files::{self, Partial, WAL};
use crate::{Connection, Database, StoreError, schema, transfer};

/// Of the copies made before a migration, and of those made before a restore.
const PRECAUTIONS_KEPT: usize = 5;

/// One of a series of copies in the backups folder, of which only the latest are kept.
pub(super) struct Slot {
    pub file: PathBuf,
    /// What the names of the series begin with.
    series: String,
    kept: usize,
}

impl Database {
    /// Copies one instant of a game, live or not. The file appears whole or not at all.
    pub async fn back_up(&self, file: &Path) -> Result<()> {
        self.back_up_as(file, None).await
    }

    async fn back_up_as(&self, file: &Path, owner: Option<&Path>) -> Result<()> {
        let back_up = async {
            ensure!(!file.exists(), "that file exists, and is not overwritten");
            self.copy_beside(file).await?.put_in_place(file, owner)
        };
        back_up.await.with_context(|| format!("cannot back up {self} to {}", file.display()))
    }

    /// Makes the day's copy unless it is made, and answers it if it is new. Days are UTC.
    pub async fn back_up_daily(&self, now: Time, kept: usize) -> Result<Option<PathBuf>> {
        let today = OffsetDateTime::from_unix_timestamp((now.0 / 1000).cast_signed())?.date();
        let slot = self.slot("daily", &today.to_string(), kept)?;
        if slot.file.exists() {
            return Ok(None);
        }
        self.back_up_as(&slot.file, Some(&self.owner()?)).await?;
        slot.clear_older().map(Some)
    }

    pub(super) async fn back_up_before(&self, step: &str) -> Result<PathBuf> {
        let slot = self.slot_before(step)?;
        self.back_up_as(&slot.file, Some(&self.owner()?)).await?;
        slot.clear_older()
    }

    pub(super) fn slot_before(&self, step: &str) -> Result<Slot> {
        let now = OffsetDateTime::now_utc();
        let (hour, minute, second, milli) = now.to_hms_milli();
        let stamp = format!("{}-{hour:02}{minute:02}{second:02}{milli:03}", now.date());
        self.slot(&format!("before-{step}"), &stamp, PRECAUTIONS_KEPT)
    }

    fn slot(&self, kind: &str, stamp: &str, kept: usize) -> Result<Slot> {
        self.remove_abandoned_copies();
        let series = format!("{}-{kind}-", self.name());
        Ok(Slot { file: self.make_backups_folder()?.join(format!("{series}{stamp}.db")), series, kept })
    }

    pub(super) fn make_backups_folder(&self) -> Result<PathBuf> {
        let folder = self.backups_folder();
        if !folder.is_dir() {
            let made = files::make_private_folder(&folder);
            made.with_context(|| format!("cannot make the backups folder {}", folder.display()))?;
            files::match_owner(&folder, &self.owner()?)?;
        }
        Ok(folder)
    }

    /// What is made for the game belongs to whoever owns this: its file, or else its folder.
    pub(super) fn owner(&self) -> Result<PathBuf> {
        match self.file() {
            Some(file) if file.exists() => Ok(file.to_owned()),
            _ => Ok(files::folder_and_name(&self.backups_folder())?.0),
        }
    }

    /// Clears away the copies that a killed backup or restore left unfinished.
    pub(super) fn remove_abandoned_copies(&self) {
        files::remove_abandoned(&self.backups_folder(), OsStr::new(""));
        if let Some(Ok((folder, name))) = self.file().map(files::folder_and_name) {
            files::remove_abandoned(&folder, name);
        }
    }

    /// A copy that is ready to become `file`.
    pub(super) async fn copy_beside(&self, file: &Path) -> Result<Partial> {
        let mut source = self.connection().await?;
        let copied = copy_beside(&mut source, file).await;
        source.close().await.ok();
        copied
    }
}

async fn copy_beside(source: &mut Connection, file: &Path) -> Result<Partial> {
    let versions = schema::applied(source).await?;
    ensure!(!versions.is_empty(), "it holds no game of Herumon Tower");
    let partial = Partial::beside(file)?;
    let copy = partial.file();

    match Dialect::of(source) {
        Dialect::Sqlite => {
            let vacuum =
                sqlx::query("VACUUM INTO $1").bind(copy.to_str().context("the path is not Unicode")?);
            vacuum.execute(source).await.map_err(StoreError::from)?;
        }
        Dialect::Postgres => {
            let mut target = Database::in_file(&copy).connection().await?;
            schema::migrate_to(&mut target, &versions).await?;
            let mut instant = source.begin_with(Dialect::Postgres.begin_reading()).await?;
            transfer::copy(&mut instant, &mut target).await?;
            target.close().await?;
        }
    }
    Ok(partial)
}

impl Slot {
    /// Removes the series' oldest copies, and answers this one.
    pub fn clear_older(self) -> Result<PathBuf> {
        let folder = fs::read_dir(self.file.with_file_name(""))?.flatten();
        let series = folder.filter(|entry| entry.file_name().to_string_lossy().starts_with(&self.series));
        let mut others: Vec<_> = series.map(|entry| entry.path()).collect();
        others.retain(|path| *path != self.file && path.extension() == self.file.extension());
        others.sort();
        for old in others.iter().rev().skip(self.kept.saturating_sub(1)) {
            let removed =
                fs::remove_file(old).and_then(|()| files::remove_if_present(&files::suffixed(old, WAL)));
            removed.with_context(|| format!("cannot remove {}", old.display()))?;
        }
        Ok(self.file)
    }
}
