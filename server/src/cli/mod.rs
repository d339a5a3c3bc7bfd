//! The command line.

mod address;
mod admin_link;
mod admission;
mod audit;
mod backup;
mod climber;
mod codex;
mod demo;
mod export;
mod hosting;
mod load;
mod markdown;
mod music;
mod report;
mod serve;
mod sim;
mod storage;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

pub(crate) use backup::keep_daily_copies;
use clap::{Parser, Subcommand};
pub(crate) use serve::DAILY_BACKUPS;
use service::clock::{Clock, SystemClock};
pub(crate) use storage::Storage;

/// Herumon Tower, a dark-fantasy creature RPG. With no command, serves the game.
#[derive(Parser)]
#[command(name = "herumon", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Serves the game and prints its URL
    Serve(Box<serve::Serve>),
    /// Checks or derives the codex's tables
    #[command(subcommand)]
    Codex(codex::Command),
    /// Checks every account against its ledger
    Audit(storage::Storage),
    /// Copies the game to one file, while it is served or not
    Backup(backup::Backup),
    /// Replaces a stopped game with a backup, and keeps a copy of what was there
    Restore(backup::Backup),
    /// Copies a stopped game whole into another database, such as from SQLite to PostgreSQL
    Move(backup::Move),
    /// Measures a throwaway server under many simulated players
    Load(load::Load),
    /// Plays the game without a server, to time or balance it
    Sim(sim::Sim),
    /// Has the bot play a new account up to a floor, and prints a URL that signs in to it
    Demo(demo::Demo),
    /// Prints a one-time link that signs you in to /admin
    AdminLink(admin_link::AdminLink),
    /// Writes telemetry, ratings and lever changes as NDJSON and daily Parquet
    Export(export::Export),
    /// Prints the week's hypothesis report as Markdown
    Report(report::Report),
}

pub fn run() -> ExitCode {
    run_on(Arc::new(SystemClock))
}

/// A game that is served keeps time by this clock.
pub fn run_on(clock: Arc<dyn Clock>) -> ExitCode {
    let Cli { command, serve } = Cli::parse();
    // Complaining of a log that cannot be written, as on a full disk, would panic.
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).log_internal_errors(false).init();
    let result = match command.unwrap_or(Command::Serve(serve.into())) {
        Command::Serve(serve) => block_on(serve.run(clock)),
        Command::Codex(command) => command.run(),
        Command::Audit(storage) => block_on(audit::run(storage)),
        Command::Backup(backup) => block_on(backup.make()),
        Command::Restore(backup) => block_on(backup.restore()),
        Command::Move(command) => block_on(command.run()),
        Command::Load(load) => block_on(load.run()),
        Command::Sim(sim) => sim.run(),
        Command::AdminLink(link) => block_on(link.run()),
        Command::Export(export) => block_on(export.run()),
        Command::Report(report) => block_on(report.run()),
        Command::Demo(demo) => block_on(demo.run()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(io::stderr(), "herumon: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::runtime::Runtime::new()?.block_on(command)
}

/// Prints a line. Unlike `println!`, it does not panic when the reader has gone.
fn say(line: impl Display) {
    writeln!(io::stdout(), "{line}").ok();
}
