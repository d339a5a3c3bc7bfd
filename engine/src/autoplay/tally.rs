//! What one run of autoplay has earned.

use serde::{Deserialize, Serialize};

use crate::conclusion::Conclusion;
use crate::units::Time;

const MILLIS_AN_HOUR: u64 = 3_600_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    began: Time,
    /// When the latest battle ended. Rates are measured up to it, so they hold still between battles.
    counted: Time,
    pub battles: u64,
    pub wins: u64,
    /// The account's XP, which no level gap or cap reduces.
    pub xp: u64,
    pub ichor: u64,
    /// Every drop, whatever became of it.
    pub loot: u64,
}

impl Tally {
    pub fn begin(now: Time) -> Self {
        Self { began: now, counted: now, battles: 0, wins: 0, xp: 0, ichor: 0, loot: 0 }
    }

    pub fn count(&mut self, conclusion: &Conclusion, now: Time) {
        self.counted = now;
        self.battles += 1;
        if let Conclusion::Victory(victory) = conclusion {
            self.wins += 1;
            self.xp += u64::from(victory.account_xp);
            self.ichor += u64::from(victory.ichor);
            self.loot += victory.spoils.len() as u64;
        }
    }

    /// Rounded down, so that 100 means no defeat.
    pub fn win_percent(self) -> Option<u64> {
        (self.wins * 100).checked_div(self.battles)
    }

    pub fn per_hour(self, amount: u64) -> Option<u64> {
        amount.saturating_mul(MILLIS_AN_HOUR).checked_div(self.counted.millis_since(self.began))
    }
}
