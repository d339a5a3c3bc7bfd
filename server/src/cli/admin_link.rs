//! `herumon admin-link`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::Result;
use clap::Args;

use super::say;
use super::serve::{DEFAULT_PORT, url};
use super::storage::Storage;
use crate::game::Admin;

#[derive(Args)]
pub struct AdminLink {
    /// Who the admin log says that you are
    #[arg(long, value_name = "NAME", default_value = "admin")]
    name: Admin,
    #[command(flatten)]
    storage: Storage,
    /// The port that the game is served on, for the URL
    #[arg(long, env = "HERUMON_PORT", value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// The address that the game is served on, for the URL
    #[arg(long, env = "HERUMON_BIND", value_name = "ADDR", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
}

impl AdminLink {
    pub async fn run(self) -> Result<()> {
        let game = self.storage.open_beside_server(None).await?;
        let path = game.admin_link(&self.name).await;
        game.close().await;

        let path = path?;
        say(format_args!(
            "Serve the same data, and open this within {} minutes. It works once:",
            Admin::LINK_MINUTES
        ));
        say(format_args!("{}{path}", url(SocketAddr::new(self.bind, self.port))));
        Ok(())
    }
}
