//! The pace that battles are held to, so that a script farms no faster than a player.

use serde::{Deserialize, Serialize};

use crate::codex::Codex;
use crate::units::Time;

/// Each battle and round owes a little time, and the clock pays it off.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    since: Time,
    owed_millis: u64,
}

impl Pace {
    /// How long until a new battle may begin, which is when no more than the grace is owed.
    pub fn wait_millis(self, codex: &Codex, now: Time) -> u64 {
        self.owed(now).saturating_sub(codex.rules.pace_grace_millis.into())
    }

    /// When the latest battle began.
    pub fn began(self) -> Time {
        self.since
    }

    pub(crate) fn begin_battle(&mut self, codex: &Codex, now: Time) {
        let owed_millis = self.owed(now).saturating_add(codex.rules.pace_battle_millis.into());
        *self = Self { since: now.max(self.since), owed_millis };
    }

    pub(crate) fn end_battle(&mut self, codex: &Codex, rounds: usize) {
        let millis = u64::from(codex.rules.pace_round_millis).saturating_mul(rounds as u64);
        self.owed_millis = self.owed_millis.saturating_add(millis);
    }

    fn owed(self, now: Time) -> u64 {
        self.owed_millis.saturating_sub(now.millis_since(self.since))
    }
}
