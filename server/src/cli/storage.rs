//! The flags that say where a game is kept.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Args;
use service::clock::SystemClock;
use service::identity::SignInConfig;
use service::{Game, Secret, Setup};
use store::{Database, make_private_folder};

#[derive(Args)]
pub struct Storage {
    /// The folder that the game is kept in [default: herumon in the user's data folder]
    #[arg(long, env = "HERUMON_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// A database to use instead of the data folder's, such as sqlite:game.db or postgres://host/game
    #[arg(long, env = "HERUMON_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    database_url: Option<String>,
}

impl Storage {
    pub fn in_folder(data: Option<PathBuf>) -> Self {
        Self { data, database_url: None }
    }

    pub fn folder(&self) -> Result<PathBuf> {
        let usual = || Some(dirs::data_dir()?.join("herumon"));
        self.data.clone().or_else(usual).context("this user has no data folder; name one with --data")
    }

    /// A game on the system's clock, with the codex in that folder or else the built-in one.
    pub fn setup(&self, codex: Option<&Path>) -> Result<Setup> {
        Ok(Setup {
            codex: crate::embedded::codex_or(codex)?,
            built_in_codex: crate::embedded::codex(),
            admission: SignInConfig::default(),
            database: self.prepare()?,
            clock: Arc::new(SystemClock),
            secret: Secret::random()
                .map_err(io::Error::other)
                .context("the system gives no random numbers")?,
        })
    }

    /// Makes the game if there is none, but never migrates one.
    pub async fn open_beside_server(&self, codex: Option<&Path>) -> Result<Game> {
        let setup = self.setup(codex)?;
        setup.database.holds_current_game().await?;
        Game::open(setup).await
    }

    /// The database, with a folder made for it if need be.
    pub fn prepare(&self) -> Result<Database> {
        if self.database_url.is_none() {
            self.make_folder()?;
        }
        self.database()
    }

    pub fn make_folder(&self) -> Result<PathBuf> {
        let folder = self.folder()?;
        let made = make_private_folder(&folder);
        made.with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        Ok(folder)
    }

    /// The database, which must already hold a game.
    pub fn existing(&self) -> Result<Database> {
        let database = self.database()?;
        ensure!(database.file().is_none_or(Path::is_file), "there is no game at {database}");
        Ok(database)
    }

    /// The database, which must hold a game that needs no migration.
    pub async fn current(&self) -> Result<Database> {
        let database = self.existing()?;
        ensure!(database.holds_current_game().await?, "there is no game at {database}");
        Ok(database)
    }

    fn database(&self) -> Result<Database> {
        match &self.database_url {
            Some(url) => Database::from_url(url, &self.folder()?),
            None => Ok(Database::in_folder(&self.folder()?)),
        }
    }
}
