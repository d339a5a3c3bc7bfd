//! The `herumon` command's messages and exit codes.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::driver::Tower;

/// The command, run in a folder that is also its data folder, and deaf to the caller's settings.
pub fn herumon(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_herumon"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    command.env_clear().env("HERUMON_DATA", folder).env("HERUMON_PORT", "0");
    command
}

/// Answers what it printed.
#[track_caller]
pub fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = herumon(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Asserts exit code 1 and that the output holds `words`, and answers that output.
#[track_caller]
pub fn fails(folder: &Path, arguments: &str, words: &str) -> String {
    let output = herumon(folder, arguments).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains(words), "no \"{words}\" in: {said}");
    said
}

/// A folder with a copy of the repository's codex in `codex`.
pub fn with_codex() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("codex")).unwrap();
    for table in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../codex")).unwrap().flatten() {
        fs::copy(table.path(), folder.path().join("codex").join(table.file_name())).unwrap();
    }
    folder
}

pub fn edit(folder: &TempDir, table: &str, from: &str, to: &str) {
    let path = folder.path().join("codex").join(table);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(from), "no \"{from}\" in {table}");
    fs::write(path, text.replacen(from, to, 1)).unwrap();
}

/// Ends a server that a failed assertion would leave running.
pub struct Serving(Child);

impl Serving {
    /// With the first line that it prints.
    pub fn start(folder: &Path, arguments: &str) -> (Self, String) {
        let mut command = herumon(folder, arguments);
        let mut server = Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let line = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        (server, line)
    }

    /// Kills it, and answers all that it has logged.
    pub fn log(mut self) -> String {
        self.0.kill().unwrap();
        std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[cfg(unix)]
#[test]
fn it_serves_at_the_url_it_prints_and_stops_cleanly_on_sigterm() {
    let folder = TempDir::new().unwrap();
    let (mut server, line) = Serving::start(folder.path(), "");
    let (_, address) = line.split_once("http://").unwrap();
    assert!(address.starts_with("127.0.0.1:"), "{line}");

    let (mut socket, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    write!(socket, "GET /healthz HTTP/1.0\r\n\r\n").unwrap();
    socket.read_to_string(&mut response).unwrap();
    assert!(response.starts_with("HTTP/1.0 200"), "{response}");

    Command::new("sh").args(["-c", &format!("kill -TERM {}", server.0.id())]).status().unwrap();
    assert_eq!(server.0.wait().unwrap().code(), Some(0));
    assert!(!folder.path().join("herumon.db-wal").exists(), "the log was not folded into the database");
}

#[test]
fn opening_the_game_to_other_machines_keeps_the_host_that_holds_the_cookie() {
    let folder = TempDir::new().unwrap();
    let (_server, line) = Serving::start(folder.path(), "--bind 0.0.0.0");
    assert!(line.contains(" http://127.0.0.1:"), "{line}");
    for (flags, start) in [
        ("--bind 0.0.0.0 --port 81", "http://127.0.0.1:81/admin/"),
        ("--public-url https://tower.example", "https://tower.example/admin/"),
    ] {
        let printed = succeeds(folder.path(), &format!("admin-link {flags}"));
        assert!(printed.lines().last().unwrap().starts_with(start), "{printed}");
    }
}

#[test]
fn a_server_that_cannot_start_says_why_in_one_line() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("notes"), "This file is neither a folder nor a database.").unwrap();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for (arguments, words) in [
        (&*format!("--port {port}"), &*format!("port {port} is already in use")),
        ("serve --data notes/game", "cannot make the data folder notes/game"),
        ("--database-url sqlite:notes", "cannot open the database notes"),
        ("--database-url sqlite:missing/game.db", "cannot open the database missing/game.db"),
        ("--database-url sqlite::memory:", "names no file"),
        ("--database-url mysql:hunter2", "SQLite or PostgreSQL"),
        ("--codex missing", "cannot read the codex folder missing"),
        ("--art missing", "no art folder at missing"),
    ] {
        let said = fails(folder.path(), arguments, words);
        assert_eq!(said.lines().count(), 1, "{said}");
        assert!(!said.contains("hunter2"), "a database URL may hold a password");
    }
}

#[tokio::test]
async fn a_database_from_a_newer_build_is_refused_untouched() {
    let tower = Tower::in_a_file().await;
    tower.game().close().await;
    tower
        .tamper(
            "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
             VALUES (9999, 'the future', TRUE, x'00', 0)",
        )
        .await;
    let before = fs::read(tower.database_file()).unwrap();
    fails(tower.folder(), "serve", "newer build");
    assert!(fs::read(tower.database_file()).unwrap() == before);
}

#[tokio::test]
async fn audit_passes_a_live_game_and_fails_a_corrupted_one() {
    let tower = Tower::open().await;
    tower.warrior("Aldric").await.win_a_battle().await;
    let audit = format!("audit --database-url {}", tower.keep.url());
    assert_eq!(succeeds(tower.folder(), &audit), "Audited 1 account: no differences.\n");
    tower.tamper("DELETE FROM ledger WHERE book = 'xp/account'").await;
    fails(tower.folder(), &audit, "account 1: xp/account is");
    fails(tower.folder(), "audit --data elsewhere", "there is no game at elsewhere");
}

#[tokio::test]
async fn a_command_beside_the_server_leaves_an_older_builds_database_as_it_is() {
    let tower = Tower::open().await;
    tower.tamper("DELETE FROM _sqlx_migrations WHERE version > 8").await;
    for command in ["audit", "export out", "report", "admin-link", "demo --floor 2"] {
        fails(tower.folder(), &format!("{command} --database-url {}", tower.keep.url()), "an older build");
    }
    assert_eq!(tower.count("SELECT MAX(version) FROM _sqlx_migrations").await, 8);
}

#[test]
fn codex_check_prints_counts_and_a_digest_that_follows_the_data() {
    let folder = with_codex();
    let built_in = succeeds(folder.path(), "codex check");
    assert!(built_in.contains("104 lines\n") && built_in.contains("digest "), "{built_in}");
    assert_eq!(succeeds(folder.path(), "codex check codex"), built_in);
    edit(&folder, "rules.csv", "pool_cap,10", "pool_cap,9");
    assert_ne!(succeeds(folder.path(), "codex check codex"), built_in);
}

#[test]
fn a_bad_codex_has_every_fault_listed_and_is_not_served() {
    let folder = with_codex();
    edit(&folder, "unlocks.csv", "autoplay,6", "autoplay,soon");
    // Sparse, and far too large to read whole.
    File::create(folder.path().join("codex/tips.csv")).unwrap().set_len(1 << 40).unwrap();
    for arguments in ["codex check codex", "serve --codex codex"] {
        let said = fails(folder.path(), arguments, "unlocks.csv, row 2, column Floor");
        assert!(said.contains("tips.csv: the file is over 10 MB"), "{said}");
    }
    assert!(!folder.path().join("herumon.db").exists());
}

#[test]
fn codex_derive_finds_and_rewrites_an_outdated_table() {
    let folder = with_codex();
    succeeds(folder.path(), "codex derive --check");
    edit(&folder, "rules.csv", "xp_scale,10", "xp_scale,11");
    fails(folder.path(), "codex derive --check", "out of date: XPCurve.csv;");
    assert!(succeeds(folder.path(), "codex derive").contains("XPCurve.csv"));
    succeeds(folder.path(), "codex derive --check codex");
}

#[test]
fn demo_ends_on_a_sign_in_url_and_leaves_a_game_that_audits() {
    let folder = TempDir::new().unwrap();
    let said = succeeds(folder.path(), "demo --floor 4 --port 4999");
    assert!(said.lines().last().unwrap().starts_with("http://127.0.0.1:4999/sign-in/"), "{said}");
    assert!(succeeds(folder.path(), "audit").contains("1 account: no differences"));
    fails(folder.path(), "demo --floor 4 --class bard", "choose from warrior");
}

#[test]
fn a_climb_accounts_for_each_of_its_battles() {
    let folder = TempDir::new().unwrap();
    let said = succeeds(folder.path(), "sim climb --class archer --seed 3 --to-floor 6 --json");
    let climb: serde_json::Value = serde_json::from_str(&said).unwrap();
    let floors = climb["floors"].as_array().unwrap();
    assert_eq!((climb["reached"].as_u64(), floors.len()), (Some(6), 5));
    assert_eq!(climb["battles"].as_u64(), floors.iter().map(|floor| floor["battles"].as_u64()).sum());
    assert!(floors.iter().all(|floor| floor["wins"].as_u64() > Some(0) && floor["median_rounds"].is_u64()));
}

#[test]
fn load_plays_a_game_of_its_own_and_leaves_nothing_behind() {
    let folder = TempDir::new().unwrap();
    for comparison in ["bags", "age --age 3 --daily-battles 20"] {
        let load =
            format!("load --players 4 --stored 20 --seconds 1 --compare {comparison} --scratch . --json");
        let said = succeeds(folder.path(), &load);
        let figures: serde_json::Value = serde_json::from_str(&said).unwrap();
        for case in [&figures["small"], &figures["large"]] {
            assert_eq!(case["errors"], 0, "{said}");
            let waits = ["p50_ms", "p99_ms", "max_ms"].map(|figure| case[figure].as_f64().unwrap());
            assert!(case["doors_per_s"].as_f64() > Some(0.0) && waits.is_sorted());
            assert_eq!(case["rss_mb"].is_f64(), cfg!(target_os = "linux"));
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn load_on_postgres_leaves_the_game_that_is_there_alone() {
    let tower = crate::driver::Tower::open().await;
    tower.warrior("Aldric").await;
    let before = tower.keep.contents().await;
    let command = format!(
        "load --players 4 --seconds 1 --saturate --age 2 --servers 2 --database-url {}",
        tower.keep.url()
    );
    if tower.keep.database().file().is_some() {
        fails(tower.folder(), &command, "must start with postgres:");
        return;
    }
    assert!(succeeds(tower.folder(), &command).contains(" 0 errors"));
    assert_eq!(tower.keep.contents().await, before);
    assert_eq!(tower.count("SELECT COUNT(*) FROM pg_namespace WHERE nspname LIKE 'herumon%'").await, 0);
}

#[test]
fn admin_link_prints_a_url_and_export_needs_a_game() {
    let folder = TempDir::new().unwrap();
    fails(folder.path(), "export out", "there is no game");
    let printed = succeeds(folder.path(), "admin-link --port 81");
    assert!(printed.lines().last().unwrap().starts_with("http://127.0.0.1:81/admin/sign-in/"), "{printed}");
    assert!(succeeds(folder.path(), "export out").contains("Wrote 0 records"));
    fails(folder.path(), "export herumon.db", "cannot make the folder");
}

#[test]
fn the_weekly_report_lists_every_hypothesis() {
    let folder = TempDir::new().unwrap();
    fails(folder.path(), "report", "there is no game");
    succeeds(folder.path(), "admin-link");
    let report = succeeds(folder.path(), "report --playstyle auto");
    assert!(report.starts_with("# Hypotheses, ") && report.contains("0 players and 0 battles"), "{report}");
    assert_eq!(report.matches("| too little data |").count(), 27, "{report}");
}

#[test]
fn every_theme_is_as_loud_as_the_others_and_loops_without_clipping_or_a_click() {
    let folder = TempDir::new().unwrap();
    let said = succeeds(folder.path(), "codex music --out themes");
    assert_eq!(said.lines().skip(1).count(), 15, "{said}");
    for line in said.lines().skip(1) {
        let (theme, figures) = line.split_once(' ').unwrap();
        let figures: Vec<f64> = figures.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
        let [seconds, loudness, peak, seam] = figures[..] else { panic!("{line}") };
        assert!((-24.0..=-20.0).contains(&loudness) && peak < 0.5 && seam <= 1.0, "{line}");
        let wav = hound::WavReader::open(folder.path().join(format!("themes/{theme}.wav"))).unwrap();
        assert!((f64::from(wav.duration()) / f64::from(wav.spec().sample_rate) - seconds).abs() < 0.1);
    }
}
