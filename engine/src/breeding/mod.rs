//! Breeding: who can pair, what a pair lays, and how the pens run on the clock.

mod effort;
mod pairs;
mod tending;

pub use effort::Effort;
pub use pairs::{Pair, best_pair, candidates, egg_odds, hatchling_odds};
pub(crate) use tending::settle;
pub use tending::{Activity, Laid, Tending};

use crate::account::Account;
use crate::codex::Codex;
use crate::units::PenNumber;

/// Whether a pen is free or has been bought.
pub fn is_open(codex: &Codex, account: &Account, pen: PenNumber) -> bool {
    account.pens[pen].bought || codex.pen_price(pen).is_none()
}
