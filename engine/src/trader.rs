//! The Shadow Trader: the currency that he pays out this week, and what he asks for it.

use crate::calendar::WEEK_MILLIS;
use crate::codex::Codex;
use crate::tower::expected_yield;
use crate::units::{Currency, Floor, Time};

/// What he deals in, in the order in which he pays them out.
pub const WARES: [Currency; 5] =
    [Currency::Ichor, Currency::Scrap, Currency::Dust, Currency::Essence, Currency::Ink];
/// The Unix epoch fell on a Thursday, so the first Monday came four days later.
const FIRST_MONDAY: Time = Time(4 * Time::DAY_MILLIS);

/// From one Monday 00:00 UTC to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Week(u64);

impl Week {
    pub fn at(now: Time) -> Self {
        Self(now.millis_since(FIRST_MONDAY) / WEEK_MILLIS)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn start(self) -> Time {
        FIRST_MONDAY.plus_millis(self.0 * WEEK_MILLIS)
    }

    pub fn payout(self) -> Currency {
        WARES[(self.0 % WARES.len() as u64) as usize]
    }
}

/// How much of one currency buys a unit of another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rate(pub f64);

impl Rate {
    /// There is none for a currency that the floor's battles never yield.
    pub fn at(codex: &Codex, best: Floor, given: Currency, payout: Currency) -> Option<Self> {
        let rate = expected_yield(codex, best, given) / expected_yield(codex, best, payout);
        (given != payout && rate.is_normal()).then_some(Self(codex.rules.trader_markup * rate))
    }

    /// Rounded up, so that no trade can be split to advantage.
    pub fn cost(self, units: u64) -> u64 {
        (units as f64 * self.0).ceil() as u64
    }

    /// The whole units that an offer covers.
    pub fn units_within(self, offer: u64) -> u64 {
        let near = (offer as f64 / self.0) as u64;
        // The division and the cost's product round apart now and then.
        let candidates = [near.saturating_add(1), near, near.saturating_sub(1)];
        candidates.into_iter().find(|&units| self.cost(units) <= offer).unwrap_or(0)
    }
}
