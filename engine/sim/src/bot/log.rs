//! The bot's record of its battles.

use engine::units::Floor;
use serde::Serialize;

/// Why a battle is fought.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// To clear the highest open floor.
    Progress,
    /// To find a key to the boss that bars the way.
    Keys,
    /// To grow, after the highest open floor has proved too hard.
    Strength,
    /// To raise a new class to the party's level.
    Training,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BattleRecord {
    pub floor: Floor,
    /// The highest open floor at the time.
    pub frontier: Floor,
    pub reason: Reason,
    pub won: bool,
    pub rounds: u32,
    /// The account's, once the battle has paid.
    pub level: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BotLog {
    pub battles: Vec<BattleRecord>,
    /// The time that they took on the bot's clock.
    pub millis: u64,
}

/// Every battle on one floor, whatever its reason.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct FloorSummary {
    pub floor: Floor,
    pub battles: usize,
    pub wins: usize,
    pub median_rounds: u32,
}

impl BotLog {
    pub fn hours(&self) -> f64 {
        self.millis as f64 / 3_600_000.0
    }

    /// The floors that were fought on, from the bottom up.
    pub fn floors(&self) -> Vec<FloorSummary> {
        let summaries = Floor::all().filter_map(|floor| {
            let here = || self.battles.iter().filter(|record| record.floor == floor);
            Some(FloorSummary {
                floor,
                battles: here().count(),
                wins: here().filter(|record| record.won).count(),
                median_rounds: median(here().map(|record| record.rounds))?,
            })
        });
        summaries.collect()
    }
}

/// The middle value, or the higher of the middle two.
pub fn median<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}
