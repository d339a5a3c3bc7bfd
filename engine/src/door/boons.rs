//! Buying Incense and Bait.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::Record;
use crate::codex::{Boon, Codex};
use crate::draft::Draft;
use crate::gear::Price;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::units::{Currency, Time};

/// Naming the offer keeps a second click on the trial from buying the full one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BuyBoon {
    pub boon: Boon,
    /// The short first one, which each account may buy once.
    #[serde(default)]
    pub trial: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BoonTerms {
    pub days: u16,
    pub currency: Currency,
    pub cost: u32,
}

impl BuyBoon {
    pub fn terms(self, codex: &Codex) -> BoonTerms {
        let row = codex.boon(self.boon);
        if self.trial {
            BoonTerms { days: row.trial_days, currency: Currency::Scrap, cost: row.trial_scrap }
        } else {
            BoonTerms { days: row.days, currency: Currency::Wraithgold, cost: row.wraithgold }
        }
    }
}

impl Door for BuyBoon {
    const PRICED: bool = true;

    type Verdict = BoonTerms;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<BoonTerms, Refusal> {
        if self.trial && account.boons.tried.contains(&self.boon) {
            return Err(Refusal::TrialSpent);
        }
        let terms = self.terms(codex);
        Price::of(terms.currency, terms.cost).require(&account.wallet)?;
        Ok(terms)
    }

    fn commit(&self, terms: BoonTerms, draft: &mut Draft) -> Result<Report, Refusal> {
        draft.pay(terms.currency, -i64::from(terms.cost))?;
        let mut boons = draft.account().boons.clone();
        boons.prolong(self.boon, draft.now(), u64::from(terms.days) * Time::DAY_MILLIS);
        boons.tried.extend(self.trial.then_some(self.boon));
        draft.put(Record::Boons(boons));
        Ok(Report::Done)
    }
}
