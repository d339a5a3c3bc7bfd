//! `herumon export`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use super::say;
use super::storage::Storage;
use crate::game::Game;
use crate::telemetry::export::export;
use crate::words::counted;

#[derive(Args)]
pub struct Export {
    /// The folder to write to
    dir: PathBuf,
    #[command(flatten)]
    storage: Storage,
    /// A folder of tables to use instead of the built-in codex
    #[arg(long, env = "HERUMON_CODEX", value_name = "DIR")]
    codex: Option<PathBuf>,
}

impl Export {
    pub async fn run(self) -> Result<()> {
        self.storage.current().await?;
        let game = Arc::new(Game::open(self.storage.setup(self.codex.as_deref())?).await?);
        let exported = export(&game, &self.dir).await;
        game.close().await;

        let counts = exported?;
        for (kind, count) in &counts {
            say(format_args!("{count} {kind}"));
        }
        say(format_args!("Wrote {} to {}.", counted(counts.values().sum(), "record"), self.dir.display()));
        Ok(())
    }
}
