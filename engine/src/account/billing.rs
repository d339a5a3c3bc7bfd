//! Paid Wraithgold and the cooldowns on trades and names, which outlast a reset.

use serde::{Deserialize, Serialize};

use super::Account;
use crate::units::{Currency, Time, word_enum};

word_enum! {
    /// How Wraithgold was come by.
    Provenance {
        /// Won or granted. It is spent first, and goes with a reset.
        Earned = "earned",
        /// Bought with money. Only spending takes it away.
        Paid = "paid",
    }
}

/// It outlasts a reset.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Billing {
    /// The part of the wallet's Wraithgold that was paid for.
    pub paid_wraithgold: u64,
    pub last_trade: Option<Time>,
    /// When every name claimed so far will have been waited out.
    pub names_settled: Time,
}

impl Account {
    pub fn wraithgold(&self, provenance: Provenance) -> u64 {
        let paid = self.billing.paid_wraithgold;
        match provenance {
            Provenance::Earned => self.wallet.balance(Currency::Wraithgold).saturating_sub(paid),
            Provenance::Paid => paid,
        }
    }
}
