//! The files that hold a game: who may read them, and how one comes to be whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

/// What SQLite adds to a database's name, for its write-ahead log and that log's index.
pub(super) const WAL: &str = "-wal";
pub(super) const SHM: &str = "-shm";

const PARTIAL: &str = ".partial";
const LOCK: &str = "lock";

/// A database holds the secret that every roll grows from.
pub fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Fails if there is one already. SQLite gives a database's logs the same owner and mode.
fn make_private_file(file: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(file)
}

/// It never opens one that exists: closing that would drop SQLite's locks on it.
pub(super) fn make_database_if_missing(file: &Path) -> io::Result<()> {
    unless(ErrorKind::AlreadyExists, make_private_file(file).map(drop))
}

/// Takes from a database and its logs whatever they allow to others than their owner.
#[cfg(unix)]
pub(super) fn make_database_private(file: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let restrict = |file: PathBuf| match fs::metadata(&file)?.permissions().mode() {
        mode if mode & 0o077 == 0 => Ok(()),
        mode => fs::set_permissions(file, fs::Permissions::from_mode(mode & 0o700)),
    };
    ["", WAL, SHM]
        .into_iter()
        .try_for_each(|suffix| unless(ErrorKind::NotFound, restrict(suffixed(file, suffix))))
}

/// Elsewhere a file is as private as its folder.
#[cfg(not(unix))]
pub(super) fn make_database_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// So that a server can still use what root has made for it. Nobody else can give a file away.
#[cfg(unix)]
pub(super) fn match_owner(path: &Path, model: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    let model = fs::metadata(model)?;
    if fs::metadata(path)?.uid() == model.uid() {
        return Ok(());
    }
    unless(ErrorKind::PermissionDenied, chown(path, Some(model.uid()), Some(model.gid())))
}

#[cfg(not(unix))]
pub(super) fn match_owner(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

/// A database in the making, in a folder of its own. The folder goes when this is dropped, or after
/// a crash with [`remove_abandoned`].
pub(super) struct Partial {
    /// The system lets go of it however the process ends.
    _lock: File,
    folder: TempDir,
}

impl Partial {
    /// An empty one, from which `file` is only a rename away.
    pub fn beside(file: &Path) -> Result<Self> {
        let (parent, name) = folder_and_name(file)?;
        ensure!(parent.is_dir(), "there is no folder {}", parent.display());
        remove_abandoned(&parent, name);
        let folder = tempfile::Builder::new().prefix(name).suffix(PARTIAL).tempdir_in(parent)?;
        let lock = make_private_file(&folder.path().join(LOCK))?;
        lock.lock()?;
        let partial = Self { _lock: lock, folder };
        make_private_file(&partial.file())?;
        Ok(partial)
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("game")
    }

    /// Copies a database that nobody has open, with its log, however damaged it is.
    pub fn copy_bytes_of(&self, source: &Path) -> io::Result<()> {
        let file = self.file();
        io::copy(&mut File::open(source)?, &mut File::create(&file)?)?;
        let log = File::open(suffixed(source, WAL))
            .and_then(|mut log| io::copy(&mut log, &mut make_private_file(&suffixed(&file, WAL))?));
        unless(ErrorKind::NotFound, log.map(drop))
    }

    /// Returns once the file would outlast a power cut. It gets the owner of `model`, if there is one.
    pub fn put_in_place(self, file: &Path, model: Option<&Path>) -> Result<()> {
        // The log goes first, so that the database is never there without it.
        for suffix in [WAL, ""] {
            let made = suffixed(&self.file(), suffix);
            if suffix.is_empty() || made.exists() {
                model.map(|model| match_owner(&made, model)).transpose()?;
                File::options().write(true).open(&made)?.sync_all()?;
                fs::rename(made, suffixed(file, suffix))?;
            }
        }
        #[cfg(unix)]
        File::open(folder_and_name(file)?.0)?.sync_all()?;
        Ok(())
    }
}

/// Removes what a killed process left of the copies whose names begin so. What cannot go waits for next time.
pub(super) fn remove_abandoned(folder: &Path, prefix: &OsStr) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let name = name.as_encoded_bytes();
        let is_partial = name.starts_with(prefix.as_encoded_bytes()) && name.ends_with(PARTIAL.as_bytes());
        let is_in_use = || {
            File::open(path.join(LOCK))
                .is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
        };
        if is_partial && !is_in_use() {
            fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path)).ok();
        }
    }
}

pub(super) fn folder_and_name(file: &Path) -> Result<(PathBuf, &OsStr)> {
    let folder = std::path::absolute(file)?.parent().map(Path::to_owned);
    folder.zip(file.file_name()).context("that is not a file's name")
}

pub(super) fn suffixed(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn remove_if_present(file: &Path) -> io::Result<()> {
    unless(ErrorKind::NotFound, fs::remove_file(file))
}

fn unless(harmless: ErrorKind, done: io::Result<()>) -> io::Result<()> {
    done.or_else(|error| if error.kind() == harmless { Ok(()) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_in_the_making_is_not_taken_for_abandoned() -> Result<()> {
        let folder = TempDir::new()?;
        let (abandoned, foreign) =
            (folder.path().join("a.dbXYZ.partial"), folder.path().join("film.partial"));
        fs::create_dir(&abandoned)?;
        fs::write(abandoned.join(LOCK), "")?;
        fs::write(&foreign, "somebody else's")?;

        let first = Partial::beside(&folder.path().join("a.db"))?;
        let _second = Partial::beside(&folder.path().join("a.db"))?;
        assert_eq!([first.file().exists(), abandoned.exists(), foreign.exists()], [true, false, true]);
        Ok(())
    }
}
