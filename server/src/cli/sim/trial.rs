//! `herumon sim trial`.

use anyhow::Result;
use clap::{Args, value_parser};
use doors::display::format::percent;
use engine::battle::Autoplay;
use engine::codex::Codex;
use serde_json::json;
use sim::runs::{Player, TrialStudy};

use crate::cli::say;

const MOST_DAYS: i64 = 10_000;

#[derive(Args)]
pub struct Trial {
    /// The first day to play, counted from the Unix epoch
    #[arg(long, value_name = "N", default_value_t = 0)]
    first_day: u32,
    /// How many days to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=MOST_DAYS))]
    days: u32,
}

impl Trial {
    pub fn run(self, codex: &Codex, json: bool) -> Result<()> {
        let first = u64::from(self.first_day);
        let study = |player| TrialStudy::run(codex, player, first..first + u64::from(self.days));
        let (random, autoplay) =
            (study(Player::Random)?.clear_rate(), study(Player::Autoplay(Autoplay::default()))?.clear_rate());
        let planner = study(Player::Planner)?;
        if json {
            say(json!({ "random": random, "autoplay": autoplay, "planner": planner.clear_rate() }));
            return Ok(());
        }
        for (name, rate) in [("random", random), ("autoplay", autoplay), ("planner", planner.clear_rate())] {
            say(format_args!("{name:<10} clears {}", percent(rate)));
        }
        say(format_args!("\nThe planner's clears take {:.0} rounds. Their heroes:", planner.rounds()));
        for (class, share) in planner.heroes() {
            say(format_args!("{:<10} {}", class.to_string(), percent(share)));
        }
        say("\nrelic                 offered  taken");
        for (id, record) in &planner.relics {
            say(format_args!("{id:<20}  {:>7}  {:>5}", record.offered, record.taken));
        }
        Ok(())
    }
}
