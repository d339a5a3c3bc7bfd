//! `herumon report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use doors::display::format::{count, plural};
use service::Game;
use service::hypotheses::Hypotheses;
use store::Publication;
use telemetry::dates::{date, date_and_time};
use telemetry::report::{Finding, LadderTier, Playstyle, Segment, State, Tenure};

use super::markdown::{table, text};
use super::say;
use super::storage::Storage;

/// Of each hypothesis, those that fire coming first.
const MOST_READINGS: usize = 12;

#[derive(Args)]
pub struct Report {
    /// How many days it covers, up to now
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = value_parser!(u64).range(1..=3650))]
    days: u64,
    /// Only players whose best floor is in this zone
    #[arg(long, value_name = "ZONE", value_parser = value_parser!(u8).range(1..))]
    band: Option<u8>,
    /// Only "Days 0-7", "Days 8-30" or "Day 31 on"
    #[arg(long)]
    tenure: Option<Tenure>,
    /// Only Manual, Mixed or Auto players
    #[arg(long)]
    playstyle: Option<Playstyle>,
    /// Only "Top 1%", "Top 10%" or "The rest"
    #[arg(long, value_name = "TIER")]
    ladder: Option<LadderTier>,
    #[command(flatten)]
    storage: Storage,
    /// A folder of tables to use instead of the built-in codex
    #[arg(long, env = "HERUMON_CODEX", value_name = "DIR")]
    codex: Option<PathBuf>,
}

impl Report {
    pub async fn run(self) -> Result<()> {
        let Self { days, band, tenure, playstyle, ladder, storage, codex } = self;
        storage.current().await?;
        let game = Game::open(storage.setup(codex.as_deref())?).await?;
        let report = game.analytics.hypotheses(days, Segment { band, tenure, playstyle, ladder }).await;
        let (from, to) = (date(game.core.days_ago(days)), date(game.now()));
        game.close().await;

        let Hypotheses { findings, players, battles, unread, levers } = report?;
        let segments = [
            band.map(|band| format!("zone {band}")),
            tenure.map(|tenure| tenure.to_string()),
            playstyle.map(|playstyle| playstyle.to_string()),
            ladder.map(|ladder| ladder.to_string()),
        ];
        let segments: String = segments.into_iter().flatten().map(|segment| format!(", {segment}")).collect();
        say(format_args!("# Hypotheses, {from} to {to}{segments}\n"));
        say(format_args!("{} and {}.\n", plural(players as u64, "player"), plural(battles as u64, "battle")));
        if unread > 0 {
            say(format_args!("This is a random sample, which leaves out {unread} players.\n"));
        }
        say(summary(&findings));
        say(format_args!("## Lever changes\n\n{}", lever_table(&levers)));
        findings.iter().filter(|finding| finding.state() != State::TooLittleData).map(section).for_each(say);
        Ok(())
    }
}

fn summary(findings: &[Finding]) -> String {
    let row = |finding: &Finding| {
        let hypothesis = finding.hypothesis;
        [hypothesis.id, finding.state().word(), hypothesis.claim, &finding.firing_subjects()].map(text)
    };
    table(["ID", "Trigger", "Hypothesis", "Where"], findings.iter().map(row))
}

fn lever_table(levers: &[Publication]) -> String {
    let row = |Publication { number, at, note, levers, .. }: &Publication| {
        [number.to_string(), date_and_time(*at), levers.len().to_string(), text(note)]
    };
    match levers {
        [] => "None.\n".to_owned(),
        _ => table(["Edition", "When (UTC)", "Cells", "Why"], levers.iter().map(row)),
    }
}

fn section(finding: &Finding) -> String {
    let hypothesis = finding.hypothesis;
    let rows = finding.readings.iter().take(MOST_READINGS).map(|reading| {
        let (value, state) = (reading.shown(hypothesis.unit), reading.state.to_string());
        [text(&reading.subject), value, count(reading.count), state, text(&reading.detail)]
    });
    format!(
        "## {}. {}\n\n- Metric: {}\n- Trigger: {}\n- Lever: {}\n\n{}",
        hypothesis.id,
        hypothesis.claim,
        hypothesis.metric,
        hypothesis.trigger,
        hypothesis.lever,
        table(["Subject", "Metric", "Observations", "Trigger", "Detail"], rows),
    )
}
