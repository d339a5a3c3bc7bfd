//! `herumon export`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use doors::display::format::plural;
use service::Game;

use super::say;
use super::storage::Storage;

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
        let game = Game::open(self.storage.setup(self.codex.as_deref())?).await?;
        let exported = game.analytics.export(&self.dir).await;
        game.close().await;

        let counts = exported?;
        for (kind, count) in &counts {
            say(format_args!("{count} {kind}"));
        }
        say(format_args!(
            "Wrote {} to {}.",
            plural(counts.values().sum::<usize>(), "record"),
            self.dir.display()
        ));
        Ok(())
    }
}
