//! `herumon demo`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use engine::dice::Seed;
use engine::units::Floor;

use super::climber::{Climber, floors_bar};
use super::say;
use super::serve::{DEFAULT_PORT, url};
use super::storage::Storage;
use crate::game::{self, Game};
use crate::words::counted;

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
    /// The port that the game is served on, for the URL
    #[arg(long, env = "HERUMON_PORT", value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// The address that the game is served on, for the URL
    #[arg(long, env = "HERUMON_BIND", value_name = "ADDR", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
}

impl Demo {
    pub async fn run(self) -> Result<()> {
        let game = self.storage.open_beside_server(self.codex.as_deref()).await?;
        let played = self.play(&game).await;
        game.close().await;

        let game::Demo { name, battles, link } = played?;
        say(format_args!("{name} stands on floor {} after {}.", self.floor, counted(battles, "battle")));
        say(format_args!(
            "Serve the same data, and open this within {} hours. It works once:",
            game::Demo::LINK_HOURS
        ));
        say(format_args!("{}{link}", url(SocketAddr::new(self.bind, self.port))));
        Ok(())
    }

    async fn play(&self, game: &Game) -> Result<game::Demo> {
        let (class, bar) = (self.climber.class(&game.codex())?, floors_bar(self.floor.get().into()));
        game.demo(class, Seed(self.climber.seed), self.floor, |account| {
            bar.set_position(account.climb.best.get().into());
        })
        .await
    }
}
