//! `herumon sim queue`.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::pvp::{Ticket, pair};
use engine::units::Time;
use serde_json::json;

use crate::cli::say;

const PASSES: usize = 21;
const LONGEST_WAIT_MILLIS: u64 = 60_000;

#[derive(Args)]
pub struct Queue {
    /// How many tickets wait in the queue
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    tickets: u32,
}

impl Queue {
    pub fn run(self, codex: &Codex, json: bool) -> Result<()> {
        let mut dice = Dice::new(Seed(1));
        let mut ticket = |_| Ticket {
            // The sum of three rolls bunches in the middle, as ratings do.
            rating: (0..3).map(|_| dice.below(800) as u32).sum(),
            since: Time(dice.below(LONGEST_WAIT_MILLIS as usize) as u64),
        };
        let tickets: Vec<_> = (0..self.tickets).map(&mut ticket).collect();
        let mut passes = [(); PASSES].map(|()| {
            let start = Instant::now();
            let pairs = pair(&codex.rules, &tickets, Time(LONGEST_WAIT_MILLIS)).len();
            (start.elapsed(), pairs)
        });
        passes.sort();
        let (median, pairs) = passes[PASSES / 2];
        let pass_ms = median.as_secs_f64() * 1000.0;
        if json {
            say(json!({ "tickets": self.tickets, "pairs": pairs, "pass_ms": pass_ms }));
        } else {
            say(format_args!("one pass over {} tickets made {pairs} pairs in {pass_ms:.2} ms", self.tickets));
        }
        Ok(())
    }
}
