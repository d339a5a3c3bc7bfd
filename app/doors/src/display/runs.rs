//! The parts of a run in words, for the game and the codex site.

use engine::account::{Relic, Run};
use engine::codex::{Codex, RunFight, RunMode, RunPrize};
use engine::runs::{loot_boss, scrap_for};
use engine::units::Floor;

use super::format::{count, list, plural};

/// What a win pays in a paid run, if anything. With a best floor, Scrap is given as its sum.
pub fn pay(codex: &Codex, mode: &RunMode, fight: &RunFight, best: Option<Floor>) -> Option<String> {
    let prize = fight.prize.map(|prize| match prize {
        RunPrize::Egg => "an egg of a line that you drafted".to_owned(),
        RunPrize::Key => "a boss key".to_owned(),
        RunPrize::MutantEgg => "an egg that hatches a Mutant".to_owned(),
        RunPrize::BossLoot => format!(
            "the boss loot of floor {}",
            loot_boss(codex, mode).map_or(Floor::MIN, |boss| boss.row.floor)
        ),
    });
    let pieces = fight.pieces.map(|pieces| plural(pieces, "more piece"));
    let scrap = match (best, fight.scrap_battles) {
        (None, Some(battles)) => {
            Some(format!("the Scrap of {} on your best floor", plural(battles, "wild battle")))
        }
        _ => Some(scrap_for(codex, fight, best.unwrap_or(Floor::MIN)))
            .filter(|&scrap| scrap > 0)
            .map(|scrap| format!("{} Scrap", count(scrap))),
    };
    let parts: Vec<_> = [prize, pieces, scrap].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| list(parts))
}

/// Its effects, and then its drawback.
pub fn relic_text(relic: &Relic) -> String {
    let sentences = relic.effects.iter().chain(&relic.drawback).map(|passive| passive.describe() + ".");
    sentences.collect::<Vec<_>>().join(" ")
}

/// `Fight 3 of 9`.
pub fn fight_number(codex: &Codex, run: &Run, number: u32) -> String {
    let fights = codex.run_mode(&run.mode).map_or(0, |mode| mode.fights.len());
    format!("Fight {number} of {}", fights.max(number as usize))
}
