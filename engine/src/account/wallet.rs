//! Currencies.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::units::Currency;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wallet(BTreeMap<Currency, u64>);

impl Wallet {
    /// The most that JSON's readers hold exactly.
    const LIMIT: u64 = (1 << 53) - 1;

    pub fn balance(&self, currency: Currency) -> u64 {
        self.0.get(&currency).copied().unwrap_or(0)
    }

    /// The wallet after a payment in or out, unless that would overdraw or overflow it.
    pub fn moved(&self, currency: Currency, amount: i64) -> Option<Self> {
        let balance =
            self.balance(currency).checked_add_signed(amount).filter(|&balance| balance <= Self::LIMIT)?;
        let mut wallet = self.clone();
        wallet.0.insert(currency, balance);
        Some(wallet)
    }
}
