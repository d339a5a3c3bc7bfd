//! What stands between the bot and its account.

use crate::account::Account;
use crate::codex::Codex;
use crate::dice::{Dice, Seed};
use crate::door::{Intent, Outcome};
use crate::draft::Moment;
use crate::refusal::Refusal;
use crate::units::Time;

/// Keeps one account and its secret, as a server does.
pub trait Gate {
    fn account(&self) -> Option<&Account>;

    fn open(&mut self, codex: &Codex, intent: &Intent, now: Time) -> Result<Outcome, Refusal>;
}

/// An account that lives in memory alone.
pub struct Sandbox {
    account: Option<Account>,
    key: [u8; 32],
    revision: u64,
}

impl Sandbox {
    /// The same seed and the same doors give the same rolls.
    pub fn new(seed: Seed) -> Self {
        let mut dice = Dice::new(seed);
        Self { account: None, key: std::array::from_fn(|_| dice.below(256) as u8), revision: 0 }
    }
}

impl Gate for Sandbox {
    fn account(&self) -> Option<&Account> {
        self.account.as_ref()
    }

    fn open(&mut self, codex: &Codex, intent: &Intent, now: Time) -> Result<Outcome, Refusal> {
        let moment = Moment { now, key: self.key, revision: self.revision };
        intent.open(codex, &mut self.account, moment).inspect(|_| self.revision += 1)
    }
}
