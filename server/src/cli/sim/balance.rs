//! `herumon sim balance`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use engine::codex::Codex;
use serde_json::json;
use sim::balance::bands::checks;
use sim::balance::{Sample, Study};

use crate::cli::climber::progress_bar;
use crate::cli::say;
use crate::cli::sim::report::{check_table, report};

#[derive(Args)]
pub struct Balance {
    /// Climbs for each class
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=10_000))]
    seeds: u32,
    /// The seed of each class's first climb. Tune on other seeds than you report on
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    /// Even fights for each line
    #[arg(long, value_name = "N", default_value_t = 3_000, value_parser = value_parser!(u32).range(1..))]
    fights: u32,
    /// The folder to write the report and its charts into
    #[arg(long, value_name = "DIR", default_value = "balance-report")]
    out: PathBuf,
}

impl Balance {
    pub fn run(self, codex: &Codex, json: bool) -> Result<()> {
        let unwritable = || format!("cannot write the report into {}", self.out.display());
        fs::create_dir_all(&self.out).with_context(unwritable)?;
        let sample = Sample { first_seed: self.first_seed, seeds: self.seeds, fights: self.fights };
        let study = Study::run(codex, sample, |steps, name| {
            let bar = progress_bar(steps, name);
            Box::new(move || bar.inc(1))
        })?;
        for (name, text) in report(&study) {
            fs::write(self.out.join(name), text).with_context(unwritable)?;
        }
        if json {
            say(json!({ "codex": codex.digest(), "bands": checks(&study) }));
        } else {
            say(check_table(&study));
            say(format_args!("The report is in {}.", self.out.display()));
        }
        Ok(())
    }
}
