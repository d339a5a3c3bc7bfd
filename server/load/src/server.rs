//! The server under test: this same program, in a process of its own, on a throwaway game.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;

use anyhow::{Context, Result};
use engine::codex::{Codex, Sources};
use futures::future::try_join_all;
use futures::{StreamExt, TryStreamExt, stream};
use service::clock::SystemClock;
use service::identity::SignInConfig;
use service::process::{self, Usage};
use service::{Game, Secret, Setup};
use store::Database;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::LoadTest;
use crate::seeding::Template;

const STORING_AT_ONCE: usize = 512;
/// The rules that would keep a player who never pauses waiting.
const UNPACED: [(&str, u32); 3] =
    [("pace_battle_millis", 0), ("pace_round_millis", 0), ("respawn_seconds", 1)];

pub struct TestServer {
    pub addresses: Vec<SocketAddr>,
    pub codex: Arc<Codex>,
    /// One for each player.
    pub cookies: Vec<String>,
    processes: Vec<Child>,
    folder: TempDir,
}

impl TestServer {
    pub async fn start(test: &LoadTest, progress: impl Fn()) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("herumon-load-").tempdir_in(&test.scratch);
        let folder = folder.with_context(|| format!("cannot make a folder in {}", test.scratch.display()))?;
        let sources = if test.saturate { unpaced(test.codex.clone())? } else { test.codex.clone() };
        let game = Game::open(Setup {
            database: match &test.database_url {
                Some(url) => Database::from_url(url, folder.path())?,
                None => Database::in_folder(folder.path()),
            },
            codex: sources.clone(),
            built_in_codex: test.codex.clone(),
            admission: SignInConfig::default(),
            clock: Arc::new(SystemClock),
            secret: Secret::new([0; 32]),
        })
        .await?;
        let (codex, cookies) = (game.codex(), populate(&game, test, progress).await);
        game.close().await;
        let cookies = cookies?;

        for file in &codex.files {
            fs::write(folder.path().join(file), sources.text(file).unwrap_or_default())?;
        }
        let starts = (0..test.servers).map(|_| serve(folder.path(), test.database_url.as_deref()));
        let (processes, addresses) = try_join_all(starts).await?.into_iter().unzip();
        Ok(Self { addresses, codex, cookies, processes, folder })
    }

    /// Of all its processes together.
    pub fn usage(&self) -> Option<Usage> {
        self.processes.iter().try_fold(Usage::default(), |sum, process| {
            let usage = process::usage(process.id()?)?;
            Some(Usage {
                cpu_seconds: sum.cpu_seconds + usage.cpu_seconds,
                resident_bytes: sum.resident_bytes + usage.resident_bytes,
                peak_resident_bytes: sum.peak_resident_bytes + usage.peak_resident_bytes,
            })
        })
    }

    pub async fn stop(mut self) -> Result<()> {
        try_join_all(self.processes.iter_mut().map(Child::kill)).await?;
        Ok(self.folder.close()?)
    }
}

fn unpaced(mut sources: Sources) -> Result<Sources> {
    let rules = sources.text("rules.csv").context("the codex has no rules")?.lines().map(|line| {
        let lifted = UNPACED.iter().find(|(key, _)| line.split(',').next() == Some(key));
        lifted.map_or_else(|| format!("{line}\n"), |(key, value)| format!("{key},{value},Lifted\n"))
    });
    let rules: String = rules.collect();
    sources.insert("rules.csv", &rules);
    Ok(sources)
}

async fn populate(game: &Game, test: &LoadTest, progress: impl Fn()) -> Result<Vec<String>> {
    let template = Template::play(game, test).await?;
    let stored = test.stored.max(test.players);
    let copies = stream::iter(0..stored).map(|number| template.add_copy(game, number));
    // Those stored at once share a transaction, and a past is megabytes.
    let at_once = if test.age.days > 0 { 2 } else { STORING_AT_ONCE };
    let cookies: Vec<_> = copies.buffered(at_once).inspect(|_| progress()).try_collect().await?;
    Ok(cookies.into_iter().step_by(stored / test.players).take(test.players).collect())
}

/// The folder holds the codex, and the database unless that has a URL.
async fn serve(folder: &Path, database_url: Option<&str>) -> Result<(Child, SocketAddr)> {
    let mut command = Command::new(std::env::current_exe()?);
    // The operator's own settings would aim it at a real game.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("HERUMON_")) {
        command.env_remove(name);
    }
    command.envs(database_url.map(|url| ("HERUMON_DATABASE_URL", url)));
    command.args(["--port", "0", "--daily-backups", "0", "--data"]).arg(folder).arg("--codex").arg(folder);
    let mut process = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let mut said = BufReader::new(process.stdout.take().context("the server has no output")?).lines();
    let line = said.next_line().await?.context("the server did not start")?;
    let (_, address) = line.split_once("http://").context("the server printed no URL")?;
    Ok((process, address.parse()?))
}
