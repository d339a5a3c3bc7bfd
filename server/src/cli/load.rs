//! `herumon load`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum, value_parser};
use engine::units::Floor;
use futures::future::OptionFuture;
use load::{Age, Figures, LoadTest, hundredths};
use serde_json::json;
use store::ScratchSchema;

use super::climber::progress_bar;
use super::say;

const MOST_PLAYERS: u64 = 25_000;
const MOST_SERVERS: u64 = 16;
/// More would not fit in a day.
const MOST_DAILY_BATTLES: u64 = 1500;
const MOST_STORED: u64 = 10_000_000;

#[derive(Args)]
pub struct Load {
    /// How many play at once
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = count(MOST_PLAYERS))]
    players: usize,
    /// How long to measure for
    #[arg(long, value_name = "S", default_value_t = 30, value_parser = value_parser!(u32).range(1..=86_400))]
    seconds: u32,
    /// Has the players go as fast as the server answers, instead of at autoplay's pace
    #[arg(long)]
    saturate: bool,
    /// How many accounts the database holds [default: one for each player]
    #[arg(long, value_name = "N", value_parser = count(MOST_STORED))]
    stored: Option<usize>,
    /// The floor that every account has climbed to
    #[arg(long, value_name = "N", default_value = "6")]
    floor: Floor,
    /// How many days of play every account has behind it
    #[arg(long, value_name = "DAYS", default_value_t = 0, value_parser = value_parser!(u32).range(0..=3650))]
    age: u32,
    /// How many battles it fought on each of those days
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = count(MOST_DAILY_BATTLES))]
    daily_battles: usize,
    /// Saturates the server twice, and prints how much more the second case costs
    #[arg(long, value_name = "WHAT")]
    compare: Option<Comparison>,
    /// A folder on the disk to be measured, for the throwaway game [default: the temporary folder]
    #[arg(long, value_name = "DIR")]
    scratch: Option<PathBuf>,
    /// A PostgreSQL database to measure. The game gets a schema of its own there, which is removed afterwards
    #[arg(long, value_name = "URL")]
    database_url: Option<String>,
    /// How many servers share that database
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(MOST_SERVERS), requires = "database_url")]
    servers: usize,
    /// Prints one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Comparison {
    /// New accounts, then the same with both bags at their largest and full
    Bags,
    /// A tenth of --stored accounts, then all of them [default: 100,000]
    Stored,
    /// New accounts, then the same with --age days behind them [default: 90]
    Age,
}

fn count(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

impl Load {
    pub async fn run(self) -> Result<()> {
        service::process::raise_limits()?;
        let test = LoadTest {
            players: self.players,
            seconds: self.seconds,
            saturate: self.saturate || self.compare.is_some(),
            stored: self.stored.unwrap_or(self.players),
            floor: self.floor,
            full_bags: false,
            age: Age { days: self.age, daily_battles: self.daily_battles },
            codex: crate::embedded::codex(),
            scratch: self.scratch.clone().unwrap_or_else(std::env::temp_dir),
            database_url: self.database_url.clone(),
            servers: self.servers,
        };
        let Some(comparison) = self.compare else {
            let figures = measure(test).await?;
            say(if self.json { json!(figures).to_string() } else { in_words(&figures) });
            return Ok(());
        };
        let (small, large) = match comparison {
            Comparison::Bags => {
                let new = LoadTest { floor: Floor::MIN, ..test };
                (new.clone(), LoadTest { full_bags: true, ..new })
            }
            Comparison::Stored => {
                let stored = self.stored.unwrap_or(100_000);
                (LoadTest { stored: stored / 10, ..test.clone() }, LoadTest { stored, ..test })
            }
            Comparison::Age => {
                let aged = |days| LoadTest { age: Age { days, ..test.age }, ..test.clone() };
                (aged(0), aged(if self.age > 0 { self.age } else { 90 }))
            }
        };
        let (small, large) = (measure(small).await?, measure(large).await?);
        let time_ratio = hundredths(small.doors_per_s / large.doors_per_s);
        let cpu = small.server_cpu_us_per_door.zip(large.server_cpu_us_per_door);
        let cpu_ratio = cpu.map(|(small, large)| hundredths(large / small));
        say(if self.json {
            json!({"small": small, "large": large, "time_ratio": time_ratio, "cpu_ratio": cpu_ratio})
                .to_string()
        } else {
            format!(
                "Small: {}\nLarge: {}\nA door takes {time_ratio} times as long.",
                in_words(&small),
                in_words(&large)
            )
        });
        Ok(())
    }
}

async fn measure(mut test: LoadTest) -> Result<Figures> {
    let schema =
        OptionFuture::from(test.database_url.as_deref().map(ScratchSchema::create)).await.transpose()?;
    test.database_url = schema.as_ref().map(|schema| schema.url.clone());
    let bar = progress_bar(test.stored.max(test.players) as u64, "accounts stored");
    // Ending by this path removes the throwaway game.
    let figures = tokio::select! {
        figures = test.run(|| bar.inc(1)) => figures,
        _ = tokio::signal::ctrl_c() => Err(anyhow!("interrupted")),
    };
    OptionFuture::from(schema.map(ScratchSchema::remove)).await.transpose()?;
    figures
}

fn in_words(figures: &Figures) -> String {
    let Figures { doors_per_s, p50_ms, p99_ms, max_ms, errors, refusals, rss_mb, server_cpu_us_per_door } =
        figures;
    let usage = rss_mb.zip(*server_cpu_us_per_door).map(|(memory, cpu)| {
        format!("; the server used {memory:.0} MB, and {cpu:.0} µs of processor time a door")
    });
    format!(
        "{doors_per_s:.0} doors a second, p50 {p50_ms} ms, p99 {p99_ms} ms, slowest {max_ms} ms, {errors} errors, {refusals} refused as busy{}.",
        usage.unwrap_or_default()
    )
}
