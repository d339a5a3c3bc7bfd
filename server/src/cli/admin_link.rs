//! `herumon admin-link`.

use anyhow::Result;
use clap::Args;
use service::Admin;

use super::address::Address;
use super::say;
use super::storage::Storage;

#[derive(Args)]
pub struct AdminLink {
    /// Who the admin log says that you are
    #[arg(long, value_name = "NAME", default_value = "admin")]
    name: Admin,
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    address: Address,
}

impl AdminLink {
    pub async fn run(self) -> Result<()> {
        let game = self.storage.open_beside_server(None).await?;
        let path = game.admin_sessions.make_link(&self.name).await;
        game.close().await;

        let path = path?;
        say(format_args!(
            "Serve the same data, and open this within {} minutes. It works once:",
            Admin::LINK_MINUTES
        ));
        say(self.address.link(&path));
        Ok(())
    }
}
