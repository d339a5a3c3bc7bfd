//! A whole game inside another program's process, on a loopback port. The desktop shell runs one.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use service::Game;
use store::Token;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use web::Hosting;

use crate::cli::{DAILY_BACKUPS, Storage, keep_daily_copies};
use crate::connections::{Limits, serve_until};

/// Dropping it lets the requests under way finish, and closes the database.
pub struct LocalGame {
    address: SocketAddr,
    entrance: String,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    runtime: Runtime,
}

/// The folder named, or else the one that `herumon` uses, made if need be.
pub fn data_folder(named: Option<PathBuf>) -> Result<PathBuf> {
    Storage::in_folder(named).make_folder()
}

impl LocalGame {
    /// Takes any free port if that one is taken, or is 0.
    pub fn start(folder: &Path, port: u16) -> Result<Self> {
        let (runtime, storage) = (Runtime::new()?, Storage::in_folder(Some(folder.to_owned())));
        let bind = |port| runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)));
        let listener = bind(port).or_else(|_| bind(0))?;
        let address = listener.local_addr()?;

        let setup = storage.setup(None)?;
        let (database, clock) = (setup.database.clone(), Arc::clone(&setup.clock));
        let game = Arc::new(runtime.block_on(Game::open(setup))?);
        let router =
            web::router(Arc::clone(&game), crate::embedded::assets(folder.join("art")), Hosting::default());
        let path = format!("/resident/{}", Token::random().map_err(anyhow::Error::msg)?.0);
        let router = router.route(&path, web::entrance(Arc::clone(&game)));

        let (stop, stopped) = oneshot::channel();
        let serving = runtime.spawn(async move {
            let stop = async { stopped.await.unwrap_or_default() };
            tokio::select! {
                () = serve_until(stop, listener, router, Limits::default()) => {}
                () = service::jobs::run_forever(&game) => {}
                () = keep_daily_copies(&database, &*clock, DAILY_BACKUPS) => {}
            }
            game.close().await;
        });
        Ok(Self {
            address,
            entrance: format!("http://{address}{path}"),
            running: Some((stop, serving)),
            runtime,
        })
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }

    /// A secret address, good for as long as this runs, that signs in the folder's own player.
    pub fn entrance(&self) -> &str {
        &self.entrance
    }
}

impl Drop for LocalGame {
    fn drop(&mut self) {
        if let Some((stop, serving)) = self.running.take() {
            drop(stop);
            self.runtime.block_on(serving).ok();
        }
    }
}
