//! `herumon backup`, `restore` and `move`, and a server's daily copies.

use std::future::pending;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use service::clock::Clock;
use store::Database;

use super::say;
use super::storage::Storage;

/// The first look waits too, so that a server in a crash loop copies nothing.
const FIRST_LOOK: Duration = Duration::from_secs(60);
const BETWEEN_LOOKS: Duration = Duration::from_secs(10 * 60);

#[derive(Args)]
pub struct Backup {
    /// The backup, which is one SQLite file whatever the game is kept in
    file: PathBuf,
    #[command(flatten)]
    storage: Storage,
}

impl Backup {
    pub async fn make(self) -> Result<()> {
        let database = self.storage.existing()?;
        database.back_up(&self.file).await?;
        say(format_args!("Backed up {database} to {}.", self.file.display()));
        Ok(())
    }

    pub async fn restore(self) -> Result<()> {
        let database = self.storage.prepare()?;
        if let Some(former) = database.restore(&self.file).await? {
            say(format_args!("The game that was there is now {}.", former.display()));
        }
        say(format_args!("Restored {} to {database}.", self.file.display()));
        Ok(())
    }
}

#[derive(Args)]
pub struct Move {
    /// An empty database, such as postgres://host/game
    #[arg(long, env = "HERUMON_TO", value_name = "URL", hide_env_values = true)]
    to: String,
    #[command(flatten)]
    storage: Storage,
}

impl Move {
    pub async fn run(self) -> Result<()> {
        let (source, target) =
            (self.storage.existing()?, Database::from_url(&self.to, &self.storage.folder()?)?);
        source.move_to(&target).await?;
        say(format_args!(
            "The game is now in {target}. Serve it with --database-url; {source} is unchanged."
        ));
        Ok(())
    }
}

/// Never returns.
pub async fn keep_daily_copies(database: &Database, clock: &dyn Clock, kept: usize) {
    if kept == 0 {
        return pending().await;
    }
    tokio::time::sleep(FIRST_LOOK).await;
    loop {
        match database.back_up_daily(clock.now(), kept).await {
            Ok(Some(file)) => tracing::info!("backed up to {}", file.display()),
            Ok(None) => {}
            Err(error) => tracing::error!("{error:#}"),
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}
