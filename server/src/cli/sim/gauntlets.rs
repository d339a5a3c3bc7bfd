//! `herumon sim gauntlets`.

use anyhow::Result;
use clap::Args;
use doors::display::format::chance;
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::units::Floor;
use serde_json::{Map, json};
use sim::balance::ClimbResult;
use sim::runs::{Depths, intended_party};

use crate::cli::climber::Climber;
use crate::cli::say;

#[derive(Args)]
pub struct Gauntlets {
    #[command(flatten)]
    climber: Climber,
}

impl Gauntlets {
    pub fn run(self, codex: &Codex, json: bool) -> Result<()> {
        let (seed, floors) = (Seed(self.climber.seed), Floor::all().collect::<Vec<_>>());
        let arrivals = ClimbResult::run(codex, self.climber.class(codex)?, seed, &floors)?.arrivals;
        let mut results = Map::new();
        for mode in codex.gauntlets() {
            let Some((floor, party, orders)) = intended_party(codex, mode, &arrivals) else { continue };
            let depths = Depths::of(codex, mode, &party, orders, &mut Dice::new(seed))?;
            let chances: Vec<_> = (1..=mode.fights.len()).map(|wins| depths.chance(wins)).collect();
            if !json {
                let shown: Vec<_> = chances.iter().map(|&share| chance(share)).collect();
                say(format_args!("{:<14} the party of floor {floor:>3}: {}", mode.row.name, shown.join(" ")));
            }
            results.insert(mode.row.id.clone(), json!({ "floor": floor, "depths": chances }));
        }
        if json {
            say(json!(results));
        }
        Ok(())
    }
}
