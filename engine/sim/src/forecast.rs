//! A party's chances on a floor, found by fighting there many times.

use std::sync::Arc;

use engine::battle::{Autoplay, Battle, Fighter, Lineup, Side, Tactics};
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::refusal::Refusal;
use engine::tower::{boss_team, roll_spawn, wild_team};
use engine::units::Floor;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Forecast {
    pub battles: u32,
    pub wins: u32,
    pub rounds: u32,
}

impl Forecast {
    /// The battles behind a chance that a player is shown.
    pub const BATTLES: u32 = 1000;

    pub fn chance(self) -> f64 {
        f64::from(self.wins) / f64::from(self.battles.max(1))
    }

    /// The battles expected before a streak reaches `goal`, when every loss sends it back to 0.
    /// Infinite if no battle was won.
    pub fn battles_to_clear(self, streak: u32, goal: u32) -> f64 {
        let chance = self.chance();
        match goal.saturating_sub(streak) {
            0 => 0.0,
            left if self.wins == self.battles => left.into(),
            _ if self.wins == 0 => f64::INFINITY,
            _ => {
                (libm::pow(chance, -f64::from(goal)) - libm::pow(chance, -f64::from(streak))) / (1.0 - chance)
            }
        }
    }
}

/// Fights a few battles at a time, so that a browser can draw in between.
///
/// The nth battle's seed is n, and has nothing to do with the server's. Two parties therefore meet
/// the same enemies, and a difference between their forecasts is not luck of the draw.
pub struct Forecaster<'a> {
    codex: &'a Codex,
    floor: Floor,
    depth: u32,
    settings: Autoplay,
    /// The party stays, and each battle seats new enemies opposite it.
    lineup: Arc<Lineup>,
    first_seed: u64,
    forecast: Forecast,
}

impl<'a> Forecaster<'a> {
    /// On a boss floor the enemy is the boss. `depth` is the Abyss's, and otherwise 0.
    pub fn new(codex: &'a Codex, party: [Fighter; 3], settings: Autoplay, floor: Floor, depth: u32) -> Self {
        let lineup =
            Lineup { physics: codex.physics, teams: [party.clone(), party], tactics: Tactics::Random };
        Self {
            codex,
            floor,
            depth,
            settings,
            lineup: Arc::new(lineup),
            first_seed: 0,
            forecast: Forecast::default(),
        }
    }

    /// Counts the seeds from another number than 0.
    pub fn starting_at(self, first_seed: u64) -> Self {
        Self { first_seed, ..self }
    }

    /// Fights that many more, and answers the forecast so far.
    pub fn fight(&mut self, battles: u32) -> Result<Forecast, Refusal> {
        self.fight_until(self.forecast.battles.saturating_add(battles), u32::MAX)
    }

    /// Fights on towards a total of `battles`, but begins no more once `rounds` have been played.
    /// Rounds measure the time taken, whether the battles are short or go to the limit.
    pub fn fight_until(&mut self, battles: u32, rounds: u32) -> Result<Forecast, Refusal> {
        let last_round = self.forecast.rounds.saturating_add(rounds);
        while self.forecast.battles < battles && self.forecast.rounds < last_round {
            self.fight_one()?;
        }
        Ok(self.forecast)
    }

    /// Answers the battle as it ended.
    pub fn fight_one(&mut self) -> Result<Battle, Refusal> {
        let mut dice = Dice::new(Seed(self.first_seed.wrapping_add(self.forecast.battles.into())));
        self.seat_enemies(&mut dice)?;
        let mut battle = Battle::new(self.lineup.clone());
        battle.play_out(&self.settings, &mut dice);
        self.forecast.battles += 1;
        self.forecast.wins += u32::from(battle.outcome() == Some(Side::Home));
        self.forecast.rounds += battle.rounds_played();
        Ok(battle)
    }

    fn seat_enemies(&mut self, dice: &mut Dice) -> Result<(), Refusal> {
        let Self { codex, floor, depth, .. } = *self;
        let enemies = match codex.boss(floor) {
            // A boss's team is the same each time.
            Some(_) if self.forecast.battles > 0 => return Ok(()),
            Some(boss) => boss_team(codex, boss)?,
            None => wild_team(codex, floor, depth, roll_spawn(codex, floor, dice), dice)?,
        };
        let lineup = Arc::make_mut(&mut self.lineup);
        (lineup.teams[Side::Away.index()], lineup.tactics) = (enemies.fighters, enemies.tactics);
        Ok(())
    }
}
