//! Runs: rows of fights in which damage carries over. `docs/players/runs.md` has the rules.
//!
//! A [`Dealer`] makes each offer, and a [`Run`](crate::account::Run) takes a [`Choice`] of it. Neither
//! knows of an account, so the simulator plays the very rules that the doors do.

mod combos;
mod deal;
mod foes;
mod pay;
mod progress;

pub use combos::{Combo, combos, unmet_needs};
pub use deal::Dealer;
pub use foes::fight_floors;
pub use pay::{RunResult, loot_boss, scrap_for};
pub(crate) use pay::{conclude, give_prize, save};
pub use progress::Choice;

use crate::account::Period;
use crate::calendar::{day, next_day, week, week_ends};
use crate::codex::{Cadence, RunMode};
use crate::refusal::{Refusal, RunError};
use crate::situation::Situation;
use crate::units::Time;

/// A hero and two creatures.
pub const PARTY_SIZE: usize = 3;

impl RunMode {
    pub fn period(&self, now: Time) -> Period {
        if self.row.cadence == Cadence::Weekly { week(now) } else { day(now) }
    }

    pub fn period_ends(&self, now: Time) -> Time {
        if self.row.cadence == Cadence::Weekly { week_ends(week(now)) } else { next_day(now) }
    }

    pub fn require_open(&self, Situation { codex, account, now }: Situation) -> Result<(), Refusal> {
        let is_uncleared = |id: &&String| {
            account.runs.cleared.get(*id).is_none_or(|&cleared| self.period(cleared) < self.period(now))
        };
        match self.row.after.as_ref().filter(is_uncleared).and_then(|id| codex.run_mode(id)) {
            _ if account.climb.best < self.row.best_floor => {
                Err(RunError::Locked { floor: self.row.best_floor }.into())
            }
            Some(before) => Err(RunError::OpensAfter { mode: before.row.name.clone() }.into()),
            None => Ok(()),
        }
    }

    pub fn has_paid_run_left(&self, Situation { account, now, .. }: Situation) -> bool {
        // A clock that steps back gives no second one.
        let is_past = |&began: &Time| self.period(began) < self.period(now);
        self.row.cadence != Cadence::Never && account.runs.paid.get(&self.row.id).is_none_or(is_past)
    }
}
