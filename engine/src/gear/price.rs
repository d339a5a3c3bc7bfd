//! What something costs.

use crate::account::Wallet;
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::units::Currency;

/// Every currency in it is required.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Price(pub Vec<(Currency, u32)>);

impl Price {
    pub fn of(currency: Currency, amount: u32) -> Self {
        Self(vec![(currency, amount)])
    }

    /// How many times the scarcest of its currencies could pay it.
    pub fn times_within(&self, wallet: &Wallet) -> u64 {
        let times = self
            .0
            .iter()
            .filter_map(|&(currency, amount)| wallet.balance(currency).checked_div(amount.into()));
        times.min().unwrap_or(u64::MAX)
    }

    pub fn require(&self, wallet: &Wallet) -> Result<(), Refusal> {
        let short = self.0.iter().find(|&&(currency, amount)| wallet.balance(currency) < amount.into());
        short.map_or(Ok(()), |&(currency, _)| Err(Refusal::TooPoor { currency }))
    }

    pub(crate) fn charge(&self, draft: &mut Draft, times: u16) -> Result<(), Refusal> {
        self.0
            .iter()
            .try_for_each(|&(currency, amount)| draft.pay(currency, -i64::from(amount) * i64::from(times)))
    }
}
