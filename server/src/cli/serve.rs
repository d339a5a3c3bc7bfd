//! `herumon serve`.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use service::clock::Clock;
use service::{Game, Setup};
use tokio::net::TcpListener;

use super::address::{DEFAULT_PORT, network_urls, own_url};
use super::admission::AdmissionFlags;
use super::backup::keep_daily_copies;
use super::hosting::HostingFlags;
use super::say;
use super::storage::Storage;
use crate::connections::{Limits, serve_until};

pub const DAILY_BACKUPS: usize = 5;

#[derive(Args)]
pub struct Serve {
    /// The port to listen on; 0 picks a free one
    #[arg(long, env = "HERUMON_PORT", value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, env = "HERUMON_BIND", value_name = "ADDR", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    #[command(flatten)]
    storage: Storage,
    /// A folder of tables to use instead of the built-in codex
    #[arg(long, env = "HERUMON_CODEX", value_name = "DIR")]
    codex: Option<PathBuf>,
    /// A folder of pictures that replace ours of the same name [default: art in the data folder]
    #[arg(long, env = "HERUMON_ART", value_name = "DIR")]
    art: Option<PathBuf>,
    /// How many daily backups to keep; 0 makes none
    #[arg(long, env = "HERUMON_DAILY_BACKUPS", value_name = "N", default_value_t = DAILY_BACKUPS)]
    daily_backups: usize,
    #[command(flatten)]
    hosting: HostingFlags,
    #[command(flatten)]
    admission: AdmissionFlags,
}

impl Serve {
    pub async fn run(self, clock: Arc<dyn Clock>) -> Result<()> {
        service::process::raise_limits()?;
        let assets = crate::embedded::assets(self.art_folder()?);
        let admission = self.admission.admission(self.bind, !self.hosting.hosting().proxies.is_empty())?;
        let listener = listen(SocketAddr::new(self.bind, self.port)).await?;
        let setup =
            Setup { clock: Arc::clone(&clock), admission, ..self.storage.setup(self.codex.as_deref())? };
        let database = setup.database.clone();
        let game = Arc::new(Game::open(setup).await?);
        let router = web::router(Arc::clone(&game), assets, self.hosting.hosting());

        // Signals are handled from before the URL is printed, so whoever reads it can stop us cleanly.
        let stop = stop_signal()?;
        tracing::info!("codex {}, database {database}", game.codex().digest());
        let bound = listener.local_addr()?;
        say(format_args!("Herumon Tower is open at {}", own_url(bound)));
        for url in network_urls(bound) {
            say(format_args!("Other machines reach it at {url}"));
        }
        tokio::select! {
            () = serve_until(stop, listener, router, Limits::default()) => {}
            () = service::jobs::run_forever(&game) => {}
            () = keep_daily_copies(&database, &*clock, self.daily_backups) => {}
        }
        game.close().await;
        Ok(())
    }

    fn art_folder(&self) -> Result<PathBuf> {
        let Some(folder) = &self.art else { return Ok(self.storage.folder()?.join("art")) };
        ensure!(folder.is_dir(), "there is no art folder at {}", folder.display());
        Ok(folder.clone())
    }
}

async fn listen(address: SocketAddr) -> Result<TcpListener> {
    match TcpListener::bind(address).await {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
            bail!("port {} is already in use; choose another with --port", address.port())
        }
        bound => bound.with_context(|| format!("cannot listen on {address}")),
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
