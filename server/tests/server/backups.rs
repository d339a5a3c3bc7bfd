//! Backing up, restoring, moving and migrating a whole game.

use std::fs;
use std::path::{Path, PathBuf};

use engine::units::Time;
use service::audit::audit;
use store::{Database, Store};

use crate::cli::{fails, succeeds};
use crate::driver::{Options, Player, TestDatabase, Tower};

const DAY_MILLIS: u64 = 24 * 60 * 60 * 1000;

/// A command's arguments, aimed at a game.
fn on(keep: &TestDatabase, command: &str) -> String {
    format!("{command} --database-url {}", keep.url())
}

fn backups(keep: &TestDatabase, kind: &str) -> Vec<PathBuf> {
    let folder = fs::read_dir(keep.folder().join("backups")).into_iter().flatten().flatten();
    let mut files: Vec<_> = folder.map(|entry| entry.path()).collect();
    files.retain(|file| file.file_name().unwrap().to_string_lossy().contains(kind));
    files.sort();
    files
}

/// A backup is itself a game's database.
fn opened(backup: &Path) -> TestDatabase {
    let keep = TestDatabase::sqlite();
    fs::copy(backup, keep.database().file().unwrap()).unwrap();
    keep
}

async fn in_mid_battle(tower: &Tower) -> Player {
    let mut player = tower.warrior("Aldric").await;
    player.win_a_battle().await;
    player.engage().await;
    player
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_of_a_busy_server_is_one_sound_instant() {
    let tower = Tower::open().await;
    let mut player = in_mid_battle(&tower).await;
    player.fight_to_the_end().await;
    let (before, keep) = (player.revision, tower.keep.clone());
    let backup = std::thread::spawn(move || succeeds(keep.folder(), &on(&keep, "backup copy.db")));
    while !backup.is_finished() {
        player.hunt().await;
    }
    backup.join().unwrap();

    let copy = Tower::at(opened(&tower.folder().join("copy.db")), Options::default()).await;
    assert_eq!(audit(copy.game().store()).await.unwrap().differences, []);
    let copied = copy.count("SELECT revision FROM accounts").await.cast_unsigned();
    assert!((before..=player.revision).contains(&copied));
    assert_eq!(copy.count("SELECT MAX(revision) FROM receipts").await.cast_unsigned(), copied);
    fails(tower.folder(), &on(&tower.keep, "backup copy.db"), "is not overwritten");
    fails(tower.folder(), &on(&tower.keep, "backup missing/copy.db"), "there is no folder");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_restore_brings_everything_back_and_keeps_what_it_replaces() {
    let tower = Tower::open().await;
    let (keep, mut player) = (&tower.keep, in_mid_battle(&tower).await);
    succeeds(keep.folder(), &on(keep, "backup copy.db"));
    let backed_up = keep.contents().await;
    player.clone().fight_to_the_end().await;
    tower.warrior("Brann").await;

    fails(keep.folder(), &on(keep, "restore copy.db"), "stop it first");
    tower.game().close().await;
    let replaced = keep.contents().await;
    succeeds(keep.folder(), &on(keep, "restore copy.db"));
    assert_eq!(keep.contents().await, backed_up);
    assert_eq!(opened(&backups(keep, "before-restore")[0]).contents().await, replaced);

    tower.restart().await;
    player.assert_in_step().await;
    player.fight_to_the_end().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn only_a_sound_backup_is_restored() {
    let tower = Tower::open().await;
    let keep = &tower.keep;
    in_mid_battle(&tower).await;
    succeeds(keep.folder(), &on(keep, "backup copy.db"));
    tower.game().close().await;

    let copy = fs::read(keep.folder().join("copy.db")).unwrap();
    let newer = opened(&keep.folder().join("copy.db"));
    newer.execute("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 1").await;
    let newer = fs::read(newer.database().file().unwrap()).unwrap();
    let before = keep.contents().await;
    for (content, words) in [
        (&b""[..], "holds no game"),
        (&[b'x'; 4096], "not a database"),
        (&copy[..copy.len() / 2], "malformed"),
        (&newer, "newer build"),
    ] {
        fs::write(keep.folder().join("bad.db"), content).unwrap();
        fails(keep.folder(), &on(keep, "restore bad.db"), words);
    }
    fails(keep.folder(), &on(keep, "restore missing.db"), "no such file");
    assert_eq!(keep.contents().await, before);
    assert_eq!(backups(keep, ""), [] as [PathBuf; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_restore_mends_a_ruined_file() {
    let tower = Tower::in_a_file().await;
    let player = in_mid_battle(&tower).await;
    succeeds(tower.folder(), "backup copy.db");
    tower.game().close().await;
    fs::write(tower.database_file(), [b'x'; 8192]).unwrap();

    succeeds(tower.folder(), "restore copy.db");
    tower.restart().await;
    player.assert_in_step().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_game_moves_whole_into_an_empty_database() {
    let (old, new) = (Tower::in_a_file().await, TestDatabase::new().await);
    let mut player = in_mid_battle(&old).await;
    old.guest().await;
    old.tamper("DELETE FROM sessions WHERE account_id = 2; DELETE FROM accounts WHERE id = 2").await;
    let command = format!("move --to {}", new.url());
    fails(old.folder(), &command, "stop it first");
    old.game().close().await;

    let before = old.keep.contents().await;
    succeeds(old.folder(), &command);
    assert_eq!(new.contents().await, before);
    assert_eq!(old.keep.contents().await, before);
    fails(old.folder(), &command, "already holds a game");

    player.tower = Tower::at(new, Options { secret: 9, ..Options::default() }).await;
    player.assert_in_step().await;
    player.fight_to_the_end().await;
    player.tower.guest().await;
    assert_eq!(player.tower.count("SELECT MAX(id) FROM accounts").await, 3, "an id was used twice");
}

#[tokio::test]
async fn one_copy_is_made_each_day_and_the_latest_five_are_kept() {
    let tower = Tower::open().await;
    let (keep, database) = (&tower.keep, tower.keep.database());
    let on_day = async |day: u64| database.back_up_daily(Time(day * DAY_MILLIS + 1), 5).await.unwrap();
    let first = on_day(0).await.unwrap();
    fs::write(first.with_extension("dbAbC123.partial"), "what a crash left").unwrap();
    for day in 1..7 {
        tower.guest().await;
        assert!(on_day(day).await.is_some() && on_day(day).await.is_none());
    }

    let kept = backups(keep, "");
    assert_eq!(kept.len(), 5);
    assert!(kept[0].to_string_lossy().ends_with("-daily-1970-01-03.db"), "{kept:?}");
    assert_eq!(opened(&kept[4]).contents().await, keep.contents().await);
}

/// Takes one migration back, as if the game came from the build before it.
async fn outdated() -> (Tower, Player) {
    let tower = Tower::open().await;
    let player = in_mid_battle(&tower).await;
    tower.game().close().await;
    tower
        .tamper(
            "DROP INDEX accounts_by_tidying; ALTER TABLE accounts DROP COLUMN tidied_at; \
             ALTER TABLE accounts DROP COLUMN tidied_revision; DELETE FROM _sqlx_migrations WHERE version = 8",
        )
        .await;
    (tower, player)
}

#[tokio::test]
async fn a_migration_backs_up_first_and_an_ordinary_start_does_not() {
    let (tower, player) = outdated().await;
    let before = tower.keep.contents().await;
    tower.restart().await;
    tower.restart().await;
    player.assert_in_step().await;

    let [backup] = &backups(&tower.keep, "before-migration")[..] else { panic!("there is not one backup") };
    assert_eq!(opened(backup).contents().await, before);
    assert_ne!(tower.keep.contents().await, before);
}

async fn refusal_to_open(database: &Database) -> String {
    format!("{:#}", Store::open(database).await.err().unwrap())
}

#[tokio::test]
async fn a_migration_that_cannot_back_up_does_not_run() {
    let (tower, _) = outdated().await;
    fs::write(tower.folder().join("backups"), "not a folder").unwrap();
    let before = tower.keep.contents().await;
    assert!(refusal_to_open(&tower.keep.database()).await.contains("cannot make the backups folder"));
    assert_eq!(tower.keep.contents().await, before);
}

#[tokio::test]
async fn a_database_from_a_newer_build_is_not_migrated_even_if_it_lacks_something() {
    let (tower, _) = outdated().await;
    tower.tamper("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 1").await;
    let before = tower.keep.contents().await;
    assert!(refusal_to_open(&tower.keep.database()).await.contains("newer build"));
    assert_eq!(tower.keep.contents().await, before);
}
