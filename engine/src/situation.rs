//! An account at one instant, under one codex.

use crate::account::Account;
use crate::codex::Codex;
use crate::refusal::Refusal;
use crate::units::{System, Time};

/// What a judge may read.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub codex: &'a Codex,
    pub account: &'a Account,
    pub now: Time,
}

impl Situation<'_> {
    pub fn require_open(&self, system: System) -> Result<(), Refusal> {
        let (floor, maxf) = (self.codex.opens_at(system), self.account.climb.best);
        if maxf < floor { Err(Refusal::Locked { system, floor, maxf }) } else { Ok(()) }
    }

    pub fn require_peace(&self) -> Result<(), Refusal> {
        if self.account.fight.is_some() { Err(Refusal::InBattle) } else { Ok(()) }
    }

    pub fn require_rest(&self) -> Result<(), Refusal> {
        match self.account.climb.pace.wait_millis(self.codex, self.now) {
            0 => Ok(()),
            millis => Err(Refusal::TooSoon { millis }),
        }
    }
}
