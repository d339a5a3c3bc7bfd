//! `herumon sim advice`.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use engine::account::{Account, Goal, Spot};
use engine::codex::Codex;
use engine::dice::Seed;
use engine::gear::{optimise, party};
use engine::units::Floor;
use serde::Serialize;
use serde_json::json;
use sim::advisor::advise;
use sim::balance::ClimbResult;
use sim::{Forecast, Forecaster};

use crate::cli::climber::{Climber, progress_bar};
use crate::cli::say;

#[derive(Args)]
pub struct Advice {
    #[command(flatten)]
    climber: Climber,
}

/// The chances of the account that first met one boss.
#[derive(Serialize)]
struct Row {
    floor: Floor,
    worn: f64,
    optimised: f64,
    advised: f64,
    changes: usize,
    seconds: f64,
}

impl Advice {
    pub fn run(self, codex: &Codex, json: bool) -> Result<()> {
        let seed = Seed(self.climber.seed);
        let dens: Vec<_> = codex.bosses.iter().map(|boss| boss.row.floor).collect();
        let arrivals = ClimbResult::run(codex, self.climber.class(codex)?, seed, &dens)?.arrivals;
        let bar = progress_bar(arrivals.len() as u64, "bosses");
        let rows =
            bar.wrap_iter(arrivals.iter()).map(|(&floor, account)| Row::of(codex, account, floor, seed));
        let rows = rows.collect::<Result<Vec<_>>>()?;

        let gains = || rows.iter().map(|row| 100.0 * (row.advised - row.optimised));
        let (mean, least) = (gains().sum::<f64>() / rows.len().max(1) as f64, gains().fold(100.0, f64::min));
        if json {
            say(json!({ "mean_gain": mean, "least_gain": least, "bosses": rows }));
            return Ok(());
        }
        say("floor    worn  optimised  advised  changes  seconds");
        for Row { floor, worn, optimised, advised, changes, seconds } in &rows {
            let [worn, optimised, advised] = [worn, optimised, advised].map(|chance| 100.0 * chance);
            say(format_args!(
                "{floor:>5}  {worn:>5.1}%  {optimised:>8.1}%  {advised:>6.1}%  {changes:>7}  {seconds:>7.1}"
            ));
        }
        say(format_args!(
            "Advice gains {mean:.1} points on auto-optimise on average, and {least:.1} at the least."
        ));
        Ok(())
    }
}

impl Row {
    fn of(codex: &Codex, account: &Account, floor: Floor, seed: Seed) -> Result<Self> {
        let began = Instant::now();
        let advice = advise(codex, account, Spot::Floor(floor), seed, |_| {})?;
        let seconds = began.elapsed().as_secs_f64();
        let optimised = optimise(codex, account, Goal::Power)
            .map_or_else(|_| account.clone(), |fitting| fitting.imagine(account));
        let mut forecaster =
            Forecaster::new(codex, party(codex, &optimised)?.0, account.settings.play.orders, floor, 0);
        Ok(Self {
            floor,
            worn: advice.before.chance,
            optimised: forecaster.fight(Forecast::BATTLES)?.chance(),
            advised: advice.after.chance,
            changes: advice.steps.len(),
            seconds,
        })
    }
}
