//! A climber's first meeting with a boss, fought many times and in three ways.

use std::sync::Arc;

use engine::account::Account;
use engine::battle::{Battle, Lineup, Orders, Side};
use engine::codex::{Boss, Codex};
use engine::dice::{Dice, Seed};
use engine::gear::party;
use engine::refusal::Refusal;
use engine::tower::{Enemies, boss_team};

use crate::planner::{first_ready, plan};

/// One climb makes one first attempt, which says little. So its party fights this many more.
pub(super) const REMATCHES: u32 = 100;
/// The planner takes hundreds of times as long as autoplay, so it fights only so many.
const PLANNED_REMATCHES: u32 = 2;

#[derive(Debug, Clone, PartialEq)]
pub struct BossTrial {
    /// The share that is won on autoplay.
    pub chance: f64,
    /// The rounds of each of those wins.
    pub rounds: Vec<u32>,
    /// The share that is won with the planner's orders.
    pub planned: f64,
    /// The share that is won with each unit's first ready move.
    pub thoughtless: f64,
}

impl BossTrial {
    pub fn run(codex: &Codex, account: &Account, boss: &Boss, seed: Seed) -> Result<Self, Refusal> {
        let Enemies { fighters, tactics, .. } = boss_team(codex, boss)?;
        let teams = [party(codex, account)?.0, fighters];
        let opening = Battle::new(Arc::new(Lineup { physics: codex.physics, teams, tactics }));
        let (settings, mut dice) = (account.settings.play.orders, Dice::new(seed));

        let rounds = wins(&opening, REMATCHES, &mut dice, |battle, dice| {
            battle.autoplay(Side::Home, &settings, dice)
        })?;
        let planned = wins(&opening, PLANNED_REMATCHES, &mut dice, plan)?;
        let thoughtless = wins(&opening, REMATCHES, &mut dice, |battle, _| first_ready(battle))?;
        let share = |wins: &[u32], battles: u32| wins.len() as f64 / f64::from(battles);
        Ok(Self {
            chance: share(&rounds, REMATCHES),
            planned: share(&planned, PLANNED_REMATCHES),
            thoughtless: share(&thoughtless, REMATCHES),
            rounds,
        })
    }
}

/// Fights that many battles, and answers the rounds of those that were won.
fn wins(
    opening: &Battle,
    battles: u32,
    dice: &mut Dice,
    orders: impl Fn(&Battle, &mut Dice) -> Orders,
) -> Result<Vec<u32>, Refusal> {
    let mut wins = Vec::new();
    for _ in 0..battles {
        let mut battle = opening.clone();
        while battle.outcome().is_none() {
            let played = battle.play(&orders(&battle, dice), dice.seed(), &mut ());
            played.map_err(|reason| Refusal::IllegalOrder { reason })?;
        }
        wins.extend((battle.outcome() == Some(Side::Home)).then(|| battle.rounds_played()));
    }
    Ok(wins)
}
