//! The server under test: this same program, in a process of its own, on a throwaway game.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;

use anyhow::{Context, Result};
use engine::codex::{Codex, Sources};
use futures::{StreamExt, TryStreamExt, stream};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::Trial;
use crate::clock::SystemClock;
use crate::game::{Game, Mould, Setup};
use crate::process::{self, Usage};
use crate::secret::Secret;
use crate::store::Database;

const STORING_AT_ONCE: usize = 512;
/// The rules that would keep a player who never pauses waiting.
const UNPACED: [(&str, u32); 3] =
    [("pace_battle_millis", 0), ("pace_round_millis", 0), ("respawn_seconds", 1)];

pub struct Subject {
    pub address: SocketAddr,
    pub codex: Arc<Codex>,
    /// One for each player.
    pub cookies: Vec<String>,
    process: Child,
    folder: TempDir,
}

impl Subject {
    pub async fn start(trial: &Trial, progress: impl Fn()) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("herumon-load-").tempdir_in(&trial.scratch);
        let folder =
            folder.with_context(|| format!("cannot make a folder in {}", trial.scratch.display()))?;
        let sources = if trial.saturate { unpaced()? } else { crate::codex::embedded() };
        let game = Game::open(Setup {
            database: Database::in_folder(folder.path()),
            codex: sources.clone(),
            clock: Arc::new(SystemClock),
            secret: Secret::new([0; 32]),
        })
        .await?;
        let (codex, cookies) = (game.codex(), populate(&game, trial, progress).await);
        game.close().await;
        let cookies = cookies?;

        for file in &codex.files {
            fs::write(folder.path().join(file), sources.text(file).unwrap_or_default())?;
        }
        let (process, address) = serve(folder.path()).await?;
        Ok(Self { address, codex, cookies, process, folder })
    }

    pub fn usage(&self) -> Option<Usage> {
        process::usage(self.process.id()?)
    }

    pub async fn stop(mut self) -> Result<()> {
        self.process.kill().await?;
        Ok(self.folder.close()?)
    }
}

fn unpaced() -> Result<Sources> {
    let mut sources = crate::codex::embedded();
    let rules = sources.text("rules.csv").context("the codex has no rules")?.lines().map(|line| {
        let lifted = UNPACED.iter().find(|(key, _)| line.split(',').next() == Some(key));
        lifted.map_or_else(|| format!("{line}\n"), |(key, value)| format!("{key},{value},Lifted\n"))
    });
    let rules: String = rules.collect();
    sources.insert("rules.csv", rules.as_bytes());
    Ok(sources)
}

async fn populate(game: &Game, trial: &Trial, progress: impl Fn()) -> Result<Vec<String>> {
    let mould = Mould::cast(&game.codex(), trial.floor, trial.full_bags)?;
    let stored = trial.stored.max(trial.players);
    let copies = stream::iter(0..stored).map(|number| game.add_copy(&mould, number));
    let cookies: Vec<_> = copies.buffered(STORING_AT_ONCE).inspect(|_| progress()).try_collect().await?;
    Ok(cookies.into_iter().step_by(stored / trial.players).take(trial.players).collect())
}

/// The folder holds both the database and the codex.
async fn serve(folder: &Path) -> Result<(Child, SocketAddr)> {
    let mut command = Command::new(std::env::current_exe()?);
    // The operator's own settings would aim it at a real game.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("HERUMON_")) {
        command.env_remove(name);
    }
    command.args(["--port", "0", "--daily-backups", "0", "--data"]).arg(folder).arg("--codex").arg(folder);
    let mut process = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let mut said = BufReader::new(process.stdout.take().context("the server has no output")?).lines();
    let line = said.next_line().await?.context("the server did not start")?;
    let (_, address) = line.split_once("http://").context("the server printed no URL")?;
    Ok((process, address.parse()?))
}
