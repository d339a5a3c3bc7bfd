//! Trading with the Shadow Trader.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::draft::Draft;
use crate::refusal::{Refusal, TradeError};
use crate::situation::Situation;
use crate::trader::{Rate, Week};
use crate::units::{Currency, System};

/// It names the payout, so that an offer made as the week turns cannot buy the next currency.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trade {
    pub payout: Currency,
    /// The most to be spent of each currency.
    pub offers: BTreeMap<Currency, u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TradeLine {
    pub given: Currency,
    pub cost: u64,
    pub units: u64,
}

impl Door for Trade {
    const SYSTEM: Option<System> = Some(System::Trader);
    const PRICED: bool = true;

    type Verdict = Vec<TradeLine>;

    fn judge(&self, Situation { codex, account, now }: Situation) -> Result<Vec<TradeLine>, Refusal> {
        let refuse = |reason| Refusal::Trade { reason };
        let payout = Week::at(now).payout();
        if self.payout != payout {
            return Err(refuse(TradeError::PaysIn(payout)));
        }
        let rest = u64::from(codex.rules.trader_rest_seconds) * 1000;
        let wait = account.billing.last_trade.map_or(0, |last| rest.saturating_sub(now.millis_since(last)));
        if wait > 0 {
            return Err(refuse(TradeError::Resting(wait.div_ceil(1000))));
        }

        let (mut lines, mut wallet) = (Vec::new(), account.wallet.clone());
        for (&given, &offer) in self.offers.iter().filter(|&(_, &offer)| offer > 0) {
            let rate = Rate::at(codex, account.climb.best, given, payout);
            let rate = rate.ok_or(refuse(TradeError::Unwanted(given)))?;
            let units = rate.units_within(offer);
            if rate.cost(units) > wallet.balance(given) {
                return Err(Refusal::TooPoor { currency: given });
            }
            if units == 0 {
                return Err(refuse(TradeError::TooLittle(given)));
            }
            let fuller = i64::try_from(units).ok().and_then(|units| wallet.moved(payout, units));
            wallet = fuller.ok_or(Refusal::WalletFull { currency: payout })?;
            lines.push(TradeLine { given, cost: rate.cost(units), units });
        }
        if lines.is_empty() { Err(refuse(TradeError::NoOffer)) } else { Ok(lines) }
    }

    fn commit(&self, lines: Vec<TradeLine>, draft: &mut Draft) -> Result<Report, Refusal> {
        for TradeLine { given, cost, units } in lines {
            draft.pay(given, -cost.cast_signed())?;
            draft.pay(self.payout, units.cast_signed())?;
        }
        let now = draft.now();
        draft.edit_billing(|billing| billing.last_trade = Some(now));
        Ok(Report::Done)
    }
}
