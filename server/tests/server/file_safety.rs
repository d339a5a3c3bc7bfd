//! Who can read a game's files, and what a restore leaves behind.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::cli::{Serving, herumon, succeeds};

const NOBODY: u32 = 65_534;

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

/// Every file and folder beneath one.
fn walk(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    entries.flat_map(|path| [walk(&path), vec![path]].concat()).collect()
}

fn partials(folder: &Path) -> Vec<PathBuf> {
    walk(folder).into_iter().filter(|path| path.to_string_lossy().contains(".partial")).collect()
}

/// A game, with a backup of it in `copy.db`.
fn backed_up() -> TempDir {
    let folder = TempDir::new().unwrap();
    succeeds(folder.path(), "demo --floor 2");
    succeeds(folder.path(), "backup copy.db");
    folder
}

#[test]
fn only_its_owner_reads_a_game_in_an_open_folder_whether_it_is_new_or_not() {
    let folder = TempDir::new().unwrap();
    set_mode(folder.path(), 0o755);
    let files = ["herumon.db", "herumon.db-wal", "herumon.db-shm"].map(|name| folder.path().join(name));
    for _ in ["new", "left open to all"] {
        let _server = Serving::start(folder.path(), "");
        assert_eq!(files.each_ref().map(|file| fs::metadata(file).unwrap().mode() & 0o777), [0o600; 3]);
        files.iter().for_each(|file| set_mode(file, 0o644));
    }
}

#[test]
fn a_game_is_kept_in_a_folder_of_any_name() {
    let folder = TempDir::new().unwrap();
    let name = r"C:\Åsa\100%25#1?";
    for command in ["demo --floor 2", "backup copy.db", "restore copy.db", "audit"] {
        succeeds(folder.path(), &format!("{command} --data {name}"));
    }
    assert!(folder.path().join(name).join("herumon.db").is_file());
}

/// Wherever the kill lands, the result must be the same. It is aimed at the copy of the old game.
#[test]
fn a_killed_restore_leaves_no_broken_copy_and_the_next_start_clears_up() {
    let folder = backed_up();
    let (game, backups) = (folder.path().join("herumon.db"), folder.path().join("backups"));
    let size = 200 << 20;
    fs::File::options().write(true).open(&game).unwrap().set_len(size).unwrap();

    let mut restore = herumon(folder.path(), "restore copy.db").stdout(Stdio::null()).spawn().unwrap();
    while walk(&backups).is_empty() && restore.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    restore.kill().and_then(|()| restore.wait()).unwrap();
    for copy in walk(&backups).iter().filter(|path| path.extension().is_some_and(|end| end == "db")) {
        assert_eq!(fs::metadata(copy).unwrap().len(), size, "{copy:?} is cut short");
    }

    drop(Serving::start(folder.path(), ""));
    assert_eq!(partials(folder.path()), [] as [PathBuf; 0]);
    assert!(succeeds(folder.path(), "audit").contains("1 account: no differences"));
}

#[test]
fn a_backup_is_restored_from_a_read_only_folder() {
    let (source, target, programs) = (backed_up(), TempDir::new().unwrap(), TempDir::new().unwrap());
    // A game's own file is in WAL mode, as the copy from before a restore is.
    let backup = source.path().join("herumon.db");
    set_mode(&backup, 0o444);
    set_mode(source.path(), 0o555);

    // Root may write anywhere, so it has another user run the command.
    let program = programs.path().join("herumon");
    let mut restore = Command::new(env!("CARGO_BIN_EXE_herumon"));
    if chown(target.path(), Some(NOBODY), Some(NOBODY)).is_ok() {
        // Copied by another process: a fork of this one could hold the file open for writing.
        assert!(Command::new("cp").arg(restore.get_program()).arg(&program).status().unwrap().success());
        set_mode(programs.path(), 0o755);
        restore = Command::new(&program);
        restore.uid(NOBODY).gid(NOBODY);
    }
    let output =
        restore.env_clear().arg("restore").arg(backup).arg("--data").arg(target.path()).output().unwrap();
    set_mode(source.path(), 0o700);
    assert!(output.status.success(), "{output:?}");
    assert!(succeeds(target.path(), "audit").contains("1 account: no differences"));
}

#[test]
fn what_a_restore_makes_belongs_to_the_games_owner() {
    let folder = backed_up();
    let game = folder.path().join("herumon.db");
    // Only root can restore another user's game. For anyone else the owner is themselves.
    chown(&game, Some(NOBODY), Some(NOBODY)).ok();
    let owner =
        |path: &Path| fs::metadata(path).map(|file| (file.uid(), file.gid(), file.mode() & 0o077)).unwrap();
    let before = owner(&game);

    succeeds(folder.path(), "restore copy.db");
    let backups = folder.path().join("backups");
    let made = [walk(&backups), vec![backups, game]].concat();
    assert_eq!(made.iter().map(|path| owner(path)).collect::<Vec<_>>(), [before; 3], "{made:?}");
}
