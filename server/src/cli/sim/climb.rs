//! `herumon sim climb`.

use anyhow::Result;
use clap::Args;
use doors::display::format::plural;
use engine::account::Spot;
use engine::codex::Codex;
use engine::dice::Seed;
use engine::units::Floor;
use serde_json::json;
use sim::bot::{Bot, FloorSummary, Plan, Sandbox};

use crate::cli::climber::{Climber, floors_bar};
use crate::cli::say;

#[derive(Args)]
pub struct Climb {
    #[command(flatten)]
    climber: Climber,
    /// The floor to stop on
    #[arg(long, value_name = "N", default_value_t = Floor::MAX)]
    to_floor: Floor,
}

impl Climb {
    pub fn run(self, codex: &Codex, json: bool) -> Result<()> {
        let seed = Seed(self.climber.seed);
        let plan = Plan::new(self.climber.class(codex)?, seed, Spot::Floor(self.to_floor));
        let mut bot = Bot::new(codex, Sandbox::new(seed), plan)?;
        let bar = floors_bar(self.to_floor.get().into());
        bot.climb(|account, _| bar.set_position(account.climb.best.get().into()))?;
        bar.finish_and_clear();

        let (reached, log) = (bot.account()?.climb.best, bot.log());
        if json {
            say(json!({ "reached": reached, "battles": log.battles.len(), "floors": log.floors() }));
            return Ok(());
        }
        say("floor  battles  wins  median rounds");
        for FloorSummary { floor, battles, wins, median_rounds } in log.floors() {
            say(format_args!("{floor:>5}  {battles:>7}  {wins:>4}  {median_rounds:>13}"));
        }
        let battles = plural(log.battles.len(), "battle");
        say(format_args!("Reached floor {reached} in {battles}, or {:.1} hours of play.", log.hours()));
        Ok(())
    }
}
