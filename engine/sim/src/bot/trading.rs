//! What the bot sells to the Shadow Trader.

use engine::door::Trade;
use engine::refusal::Refusal;
use engine::tower::expected_yield;
use engine::trader::Week;
use engine::units::{Currency, System};

use super::{Backend, Bot};

/// Scrap and Ichor are saved up for dear things, so only these can lie idle.
const FOR_SALE: [Currency; 3] = [Currency::Dust, Currency::Essence, Currency::Ink];
/// A balance is idle once it is more than this many battles would yield.
const BATTLES_IN_HAND: f64 = 300.0;

impl<G: Backend> Bot<'_, G> {
    /// Sells half of each idle currency for the week's.
    pub(super) fn trade_surplus(&mut self) -> Result<(), Refusal> {
        if !self.is_open(System::Trader) {
            return Ok(());
        }
        let (account, payout) = (self.account()?, Week::at(self.now).payout());
        let offers = FOR_SALE.into_iter().filter(|&currency| currency != payout).filter_map(|currency| {
            let balance = self.spendable(account, currency);
            let in_hand = BATTLES_IN_HAND * expected_yield(self.codex, account.climb.best, currency);
            (balance as f64 > in_hand).then_some((currency, balance / 2))
        });
        let trade = Trade { payout, offers: offers.collect() };
        if !trade.offers.is_empty() {
            self.attempt(trade);
        }
        Ok(())
    }
}
