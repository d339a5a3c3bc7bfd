//! `herumon demo`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use doors::display::format::plural;
use engine::dice::Seed;
use engine::units::Floor;
use service::Game;

use super::address::Address;
use super::climber::{Climber, floors_bar};
use super::say;
use super::storage::Storage;

#[derive(Args)]
pub struct Demo {
    /// The floor to stop on
    #[arg(long, value_name = "N")]
    floor: Floor,
    #[command(flatten)]
    climber: Climber,
    #[command(flatten)]
    storage: Storage,
    /// A folder of tables to use instead of the built-in codex
    #[arg(long, env = "HERUMON_CODEX", value_name = "DIR")]
    codex: Option<PathBuf>,
    #[command(flatten)]
    address: Address,
}

impl Demo {
    pub async fn run(self) -> Result<()> {
        let game = self.storage.open_beside_server(self.codex.as_deref()).await?;
        let played = self.play(&game).await;
        game.close().await;

        let service::demo::Demo { name, battles, link } = played?;
        say(format_args!("{name} stands on floor {} after {}.", self.floor, plural(battles, "battle")));
        say(format_args!(
            "Serve the same data, and open this within {} hours. It works once:",
            service::demo::Demo::LINK_HOURS
        ));
        say(self.address.link(&link));
        Ok(())
    }

    async fn play(&self, game: &Game) -> Result<service::demo::Demo> {
        let (class, bar) = (self.climber.class(&game.codex())?, floors_bar(self.floor.get().into()));
        game.demos
            .make(class, Seed(self.climber.seed), self.floor, |account| {
                bar.set_position(account.climb.best.get().into());
            })
            .await
    }
}
