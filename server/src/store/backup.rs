//! Backups. Whatever a game is kept in, its backup is one SQLite file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine::units::Time;
use sqlx::Connection as _;
use tempfile::TempPath;
use time::OffsetDateTime;

use super::database::Dialect;
use super::{Connection, Database, StoreError, schema, transfer};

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
        let back_up = async {
            ensure!(!file.exists(), "that file exists, and is not overwritten");
            put_in_place(self.copy_beside(file).await?, file)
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
        self.back_up(&slot.file).await?;
        slot.clear_older().map(Some)
    }

    pub(super) async fn back_up_before(&self, step: &str) -> Result<PathBuf> {
        let slot = self.slot_before(step)?;
        self.back_up(&slot.file).await?;
        slot.clear_older()
    }

    pub(super) fn slot_before(&self, step: &str) -> Result<Slot> {
        let now = OffsetDateTime::now_utc();
        let (hour, minute, second, milli) = now.to_hms_milli();
        let stamp = format!("{}-{hour:02}{minute:02}{second:02}{milli:03}", now.date());
        self.slot(&format!("before-{step}"), &stamp, PRECAUTIONS_KEPT)
    }

    fn slot(&self, kind: &str, stamp: &str, kept: usize) -> Result<Slot> {
        let series = format!("{}-{kind}-", self.name());
        Ok(Slot { file: self.backups_folder()?.join(format!("{series}{stamp}.db")), series, kept })
    }

    /// A copy under a passing name in the folder of `file`, which only its owner can read.
    pub(super) async fn copy_beside(&self, file: &Path) -> Result<TempPath> {
        let mut source = self.connection().await?;
        let copied = copy_beside(&mut source, file).await;
        source.close().await.ok();
        copied
    }
}

async fn copy_beside(source: &mut Connection, file: &Path) -> Result<TempPath> {
    let versions = schema::applied(source).await?;
    ensure!(!versions.is_empty(), "it holds no game of Herumon Tower");
    let file = std::path::absolute(file)?;
    let (folder, name) = file.parent().zip(file.file_name()).context("that is not a file's name")?;
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let copy = tempfile::Builder::new().prefix(name).suffix(".partial").tempfile_in(folder)?.into_temp_path();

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
    Ok(copy)
}

/// Returns once the file would outlast a power cut.
pub(super) fn put_in_place(copy: TempPath, file: &Path) -> Result<()> {
    File::options().write(true).open(&copy)?.sync_all()?;
    copy.persist(file)?;
    #[cfg(unix)]
    if let Some(folder) = std::path::absolute(file)?.parent() {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

impl Slot {
    /// Removes the series' oldest copies and any that a crash left unfinished, and answers this one.
    pub fn clear_older(self) -> Result<PathBuf> {
        let folder = fs::read_dir(self.file.with_file_name(""))?.flatten();
        let series = folder.filter(|entry| entry.file_name().to_string_lossy().starts_with(&self.series));
        let mut others: Vec<_> = series.map(|entry| entry.path()).filter(|path| *path != self.file).collect();
        others.sort();
        let ending = |extension: &'static str| {
            others.iter().rev().filter(move |path| path.extension().is_some_and(|found| found == extension))
        };
        let unfinished = ending("partial").filter(|path| **path < self.file);
        for old in ending("db").skip(self.kept.saturating_sub(1)).chain(unfinished) {
            fs::remove_file(old).with_context(|| format!("cannot remove {}", old.display()))?;
        }
        Ok(self.file)
    }
}
