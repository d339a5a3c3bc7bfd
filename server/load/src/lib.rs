//! The load generator: starts a server and measures it under many players on autoplay.

mod connection;
mod past;
mod player;
mod seeding;
mod server;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use engine::codex::Sources;
use engine::units::Floor;
use futures::{StreamExt, TryStreamExt, stream};
pub use past::{Age, Past};
use player::{Player, Tally, Window};
use serde::Serialize;
use server::TestServer;
use tokio::time::{Instant, sleep_until};

/// Fewer than a listening socket keeps waiting.
const ARRIVING_AT_ONCE: usize = 64;
/// The players begin one by one over this time, which is not measured.
const WARM_UP: Duration = Duration::from_secs(8);
const SATURATED_WARM_UP: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct LoadTest {
    pub players: usize,
    pub seconds: u32,
    /// Players never pause, under a codex that lets them.
    pub saturate: bool,
    /// The accounts in the database, among which the players' are spread.
    pub stored: usize,
    pub floor: Floor,
    pub full_bags: bool,
    pub age: Age,
    pub codex: Sources,
    /// Where the throwaway game is kept.
    pub scratch: PathBuf,
    /// An empty database to keep it in instead.
    pub database_url: Option<String>,
    /// The players are dealt among them.
    pub servers: usize,
}

#[derive(Serialize)]
pub struct Figures {
    pub doors_per_s: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub max_ms: f64,
    pub errors: usize,
    /// Answers of `busy`, each of which was waited out.
    pub refusals: usize,
    /// The sum of the servers' peaks. This and the next are known only on Linux.
    pub rss_mb: Option<f64>,
    pub server_cpu_us_per_door: Option<f64>,
}

impl LoadTest {
    /// `progress` hears of each account that is stored.
    pub async fn run(&self, progress: impl Fn()) -> Result<Figures> {
        let server = TestServer::start(self, progress).await?;
        let arrivals = server.cookies.iter().zip(server.addresses.iter().cycle());
        let arrivals = arrivals.map(|(cookie, &address)| Player::arrive(address, cookie, self.saturate));
        let players: Vec<_> = stream::iter(arrivals).buffered(ARRIVING_AT_ONCE).try_collect().await?;

        let (start, warm_up) = (Instant::now(), if self.saturate { SATURATED_WARM_UP } else { WARM_UP });
        let window = Window {
            from: start + warm_up,
            until: start + warm_up + Duration::from_secs(self.seconds.into()),
        };
        let begin = |(number, player): (usize, Player)| {
            let first_door = start + warm_up.mul_f64(number as f64 / self.players as f64);
            tokio::spawn(player.play(Arc::clone(&server.codex), first_door, window))
        };
        let playing: Vec<_> = players.into_iter().enumerate().map(begin).collect();

        sleep_until(window.from).await;
        let before = server.usage();
        sleep_until(window.until).await;
        let usage = before.zip(server.usage());
        let tallies: Vec<Tally> = futures::future::try_join_all(playing).await?;
        server.stop().await?;

        let errors = tallies.iter().map(|tally| tally.errors).sum();
        let refusals = tallies.iter().map(|tally| tally.refusals).sum();
        let mut waits: Vec<_> = tallies.into_iter().flat_map(|tally| tally.waits).collect();
        ensure!(!waits.is_empty(), "no door was answered in that time, and {errors} failed");
        waits.sort_unstable();
        let doors = waits.len() as f64;
        let percentile = |percent: usize| {
            hundredths(waits[(waits.len() * percent / 100).min(waits.len() - 1)].as_secs_f64() * 1e3)
        };
        Ok(Figures {
            doors_per_s: hundredths(doors / f64::from(self.seconds)),
            p50_ms: percentile(50),
            p99_ms: percentile(99),
            max_ms: percentile(100),
            errors,
            refusals,
            rss_mb: usage.as_ref().map(|(_, after)| hundredths(after.peak_resident_bytes as f64 / 1e6)),
            server_cpu_us_per_door: usage
                .map(|(before, after)| hundredths((after.cpu_seconds - before.cpu_seconds) * 1e6 / doors)),
        })
    }
}

pub fn hundredths(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}
