//! The backend that holds the bot's account and runs its doors.

use engine::account::Account;
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::door::{Intent, Outcome};
use engine::draft::Moment;
use engine::refusal::Refusal;
use engine::units::Time;

/// Keeps one account and its secret, as a server does.
pub trait Backend {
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

impl Backend for Sandbox {
    fn account(&self) -> Option<&Account> {
        self.account.as_ref()
    }

    fn open(&mut self, codex: &Codex, intent: &Intent, now: Time) -> Result<Outcome, Refusal> {
        let moment = Moment { now, key: self.key, runs_key: self.key, revision: self.revision };
        intent.open(codex, &mut self.account, moment).inspect(|_| self.revision += 1)
    }
}
