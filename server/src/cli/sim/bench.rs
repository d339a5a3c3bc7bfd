//! `herumon sim bench`.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use engine::battle::Pickers;
use engine::codex::Codex;
use serde_json::json;
use sim::Tally;

use crate::cli::say;

#[derive(Args)]
pub struct Bench {
    /// How many battles to play
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..))]
    battles: u32,
    /// Who gives the orders: "game" is autoplay against the enemies' tactics, and "random" is neither
    #[arg(long, default_value_t = Pickers::Game)]
    pickers: Pickers,
}

impl Bench {
    pub fn run(self, codex: &Codex, json: bool) -> Result<()> {
        let bench = sim::Benchmark::new(codex)?;
        let start = Instant::now();
        let Tally { battles, rounds, actions, checksum } = bench.run(self.battles, self.pickers);
        let seconds = start.elapsed().as_secs_f64();
        let [battles, rounds, actions] =
            [battles, rounds, actions].map(|count| (count as f64 / seconds) as u64);
        if json {
            say(json!({
                "battles_per_s": battles, "rounds_per_s": rounds, "actions_per_s": actions, "checksum": checksum,
            }));
        } else {
            say(format_args!(
                "{battles} battles, {rounds} rounds and {actions} actions a second; checksum {checksum}"
            ));
        }
        Ok(())
    }
}
