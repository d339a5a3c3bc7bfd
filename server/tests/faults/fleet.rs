//! The server processes. Each is this program running the `herumon` command on a clock kept in a file.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use engine::units::Time;
use service::clock::Clock;
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::Counts;

const CLOCK_VARIABLE: &str = "FAULT_CLOCK";
/// A Monday noon, so that a long run meets no weekly close.
const EPOCH_MILLIS: u64 = 1_799_668_800_000;

struct FileClock(PathBuf);

impl Clock for FileClock {
    fn now(&self) -> Time {
        Time(fs::read_to_string(&self.0).unwrap().parse().unwrap())
    }
}

/// Only a server's process has one.
pub fn inherited_clock() -> Option<Arc<dyn Clock>> {
    Some(Arc::new(FileClock(std::env::var_os(CLOCK_VARIABLE)?.into())))
}

/// One server, from its start to its death.
pub struct Life {
    pub url: String,
    /// Nothing else excuses a 500.
    pub had_a_full_disk: AtomicBool,
}

struct Running {
    process: Child,
    life: Arc<Life>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

pub struct Fleet {
    machines: Vec<Mutex<Option<Running>>>,
    folder: TempDir,
    database: String,
    closing: AtomicBool,
    pub counts: Counts,
}

impl Fleet {
    pub async fn new() -> Self {
        sqlx::any::install_default_drivers();
        let folder = TempDir::new().unwrap();
        let (database, machines) = match std::env::var("HERUMON_TEST_POSTGRES") {
            Ok(cluster) => {
                let name = format!("faults_{}", std::process::id());
                let create = sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}")));
                create.execute(&mut AnyConnection::connect(&cluster).await.unwrap()).await.unwrap();
                let mut url = reqwest::Url::parse(&cluster).unwrap();
                url.set_path(&name);
                (url.into(), 2)
            }
            Err(_) => (format!("sqlite:{}", folder.path().join("herumon.db").display()), 1),
        };
        let machines = (0..machines).map(|_| Mutex::default()).collect();
        let fleet = Self { machines, folder, database, closing: false.into(), counts: Counts::default() };
        fleet.set_clock(crate::DAY_MILLIS);
        fleet.machines().for_each(|machine| fleet.start(machine));
        fleet
    }

    pub fn machines(&self) -> Range<usize> {
        0..self.machines.len()
    }

    pub fn life(&self, machine: usize) -> Option<Arc<Life>> {
        self.machines[machine].lock().unwrap().as_ref().map(|running| Arc::clone(&running.life))
    }

    /// Tells the bots to finish.
    pub fn close(&self) {
        self.closing.store(true, Relaxed);
    }

    pub fn is_closing(&self) -> bool {
        self.closing.load(Relaxed)
    }

    pub fn set_clock(&self, elapsed: u64) {
        let next = self.folder.path().join("next-clock");
        fs::write(&next, (EPOCH_MILLIS + elapsed).to_string()).unwrap();
        fs::rename(next, self.folder.path().join("clock")).unwrap();
    }

    fn herumon(&self, subcommand: &str) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg(subcommand).env_clear().env(CLOCK_VARIABLE, self.folder.path().join("clock"));
        command.env("HERUMON_DATA", self.folder.path()).env("HERUMON_DATABASE_URL", &self.database);
        command
    }

    fn spawn(&self) -> Child {
        let log = File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        self.herumon("serve").args(["--port", "0"]).stdout(Stdio::piped()).stderr(log).spawn().unwrap()
    }

    pub fn start(&self, machine: usize) {
        let mut process = self.spawn();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let line = line.unwrap_or_else(|| panic!("a server did not start:\n{}", self.log())).unwrap();
        let url = line[line.find("http://").unwrap()..].to_owned();
        let life = Arc::new(Life { url, had_a_full_disk: false.into() });
        *self.machines[machine].lock().unwrap() = Some(Running { process, life });
    }

    fn take(&self, machine: usize) -> Running {
        let mut running = self.machines[machine].lock().unwrap().take().unwrap();
        assert_eq!(running.process.try_wait().unwrap(), None, "a server ended by itself:\n{}", self.log());
        running
    }

    pub fn kill(&self, machine: usize) {
        drop(self.take(machine));
        self.counts.kills.fetch_add(1, Relaxed);
    }

    pub fn kill_while_starting(&self, after: Duration) {
        let mut process = self.spawn();
        std::thread::sleep(after);
        process.kill().and_then(|()| process.wait()).unwrap();
        self.counts.kills.fetch_add(1, Relaxed);
    }

    /// By SIGTERM, on which a server must drain and exit well.
    pub fn restart(&self, machine: usize) {
        let mut running = self.take(machine);
        Command::new("sh").args(["-c", &format!("kill -TERM {}", running.process.id())]).status().unwrap();
        assert!(running.process.wait().unwrap().success(), "{}", self.log());
        self.start(machine);
    }

    /// Only Linux limits another process, and PostgreSQL's files are not the server's.
    pub fn can_fill_the_disk(&self) -> bool {
        cfg!(target_os = "linux") && self.database.starts_with("sqlite:")
    }

    /// To this one server, the disk is full past so many bytes of any file, its log included.
    pub fn limit_files(&self, machine: usize, bytes: Option<u64>) {
        let machine = self.machines[machine].lock().unwrap();
        let Running { process, life } = machine.as_ref().unwrap();
        life.had_a_full_disk.store(true, Relaxed);
        self.counts.full_disks.fetch_add(bytes.is_some().into(), Relaxed);
        let limit = bytes.map_or_else(|| "unlimited".to_owned(), |bytes| bytes.to_string());
        let mut prlimit = Command::new("prlimit");
        assert!(
            prlimit
                .args([format!("--pid={}", process.id()), format!("--fsize={limit}:")])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join("log")).unwrap()).into_owned()
    }

    async fn scalar(&self, sql: &'static str) -> String {
        let mut connection = AnyConnection::connect(&self.database).await.unwrap();
        let mut found = sqlx::query_scalar(sql).fetch_all(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        found.remove(0)
    }

    pub fn assert_audit_is_clean_until_a_row_is_corrupted(&self, runtime: &Runtime) {
        let audit = || self.herumon("audit").output().unwrap();
        let clean = audit();
        assert!(clean.status.success(), "{clean:?}");

        runtime.block_on(self.scalar(
            "UPDATE ledger SET amount = amount + 1 WHERE account_id = 1 AND (revision, line) IN \
            (SELECT revision, line FROM ledger WHERE account_id = 1 ORDER BY revision, line LIMIT 1) RETURNING book",
        ));
        let Output { status, stdout, .. } = audit();
        assert_eq!((status.code(), stdout.starts_with(b"account 1: ")), (Some(1), true));
    }

    pub fn assert_log_holds_none<'a>(&self, tokens: impl Iterator<Item = &'a str>, runtime: &Runtime) {
        let (log, secret) =
            (self.log(), runtime.block_on(self.scalar("SELECT value FROM settings WHERE name = 'secret'")));
        assert!(log.contains("codex ") && !log.contains("panicked"), "{log}");
        assert!(
            !log.contains(&secret) && tokens.into_iter().all(|token| !log.contains(token)),
            "a secret is in the log"
        );
    }
}
