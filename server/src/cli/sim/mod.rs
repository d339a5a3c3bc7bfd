//! `herumon sim`: the engine at work with no server around it.

mod advice;
mod balance;
mod bench;
mod climb;
mod gauntlets;
mod queue;
mod report;
mod trial;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use service::codex;

#[derive(Args)]
pub struct Sim {
    #[command(subcommand)]
    command: Command,
    /// A folder of codex tables to use instead of the built-in ones
    #[arg(long, global = true, env = "HERUMON_CODEX", value_name = "DIR")]
    codex: Option<PathBuf>,
    /// Prints the result as one line of JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Times whole level-60 battles on one thread
    Bench(bench::Bench),
    /// Has the bot climb the tower with a new account
    Climb(climb::Climb),
    /// Times one matchmaking pass over the Competitive queue
    Queue(queue::Queue),
    /// Climbs with every class on many seeds, and writes a report with charts
    Balance(balance::Balance),
    /// Has the bot climb, and compares Advice with auto-optimise at each boss that it meets
    Advice(advice::Advice),
    /// Plays many days' Daily Trials at random, on autoplay and with the planner
    Trial(trial::Trial),
    /// Has the bot climb, and tries each gauntlet with the party that it is meant for
    Gauntlets(gauntlets::Gauntlets),
}

impl Sim {
    pub fn run(self) -> Result<()> {
        let codex = codex::load(&crate::embedded::codex_or(self.codex.as_deref())?)?;
        match self.command {
            Command::Bench(bench) => bench.run(&codex, self.json),
            Command::Queue(queue) => queue.run(&codex, self.json),
            Command::Climb(climb) => climb.run(&codex, self.json),
            Command::Advice(advice) => advice.run(&codex, self.json),
            Command::Trial(trial) => trial.run(&codex, self.json),
            Command::Gauntlets(gauntlets) => gauntlets.run(&codex, self.json),
            Command::Balance(balance) => balance.run(&codex, self.json),
        }
    }
}
