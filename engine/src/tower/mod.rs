//! The climb: who is met on a floor, and what beating them pays.

mod enemies;
mod expected_loot;
mod gifts;
mod loot;
mod outcome;
mod pool;

pub use enemies::{Enemies, boss_team, roll_spawn, wild_team};
pub use expected_loot::expected_yield;
pub use loot::{boss_drops, wild_drops};
pub(crate) use loot::{boss_piece, commonest_egg, drop_chance, egg_grade};
pub use outcome::{Bounty, Defeat, Earner, Milestone, Victory, XpGain};
pub(crate) use outcome::{break_streak, reward};
pub use pool::{next_spawn, respawn_wait};
pub(crate) use pool::{refill, take_spawn};

use crate::account::Account;
use crate::battle::{Battle, ENGINE_VERSION};
use crate::refusal::Refusal;

pub(crate) const FOES_A_BATTLE: f64 = 3.0;

/// The battle under way, played up to its present round.
pub fn current_battle(account: &Account) -> Result<Battle, Refusal> {
    let fight = account.fight.as_ref().ok_or(Refusal::NoBattle)?;
    if fight.engine != ENGINE_VERSION {
        return Err(Refusal::BattleOutdated);
    }
    let mut battle = Battle::new(fight.lineup.clone());
    for round in &account.rounds {
        battle.play(&round.orders, round.seed, &mut ()).map_err(|_| Refusal::BattleOutdated)?;
    }
    Ok(battle)
}
