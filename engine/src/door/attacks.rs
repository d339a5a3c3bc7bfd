//! Buying more Auto PvP attacks.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::draft::Draft;
use crate::gear::Price;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::units::{Currency, System};

/// They last until the day turns.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BuyAttacks {}

impl Door for BuyAttacks {
    const SYSTEM: Option<System> = Some(System::AutoPvp);
    const PRICED: bool = true;

    type Verdict = ();

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<(), Refusal> {
        Price::of(Currency::Wraithgold, codex.rules.extra_attacks_wraithgold).require(&account.wallet)
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        let (rules, now) = (&draft.codex.rules, draft.now());
        draft.pay(Currency::Wraithgold, -i64::from(rules.extra_attacks_wraithgold))?;
        draft.edit_career(|career| career.add_attacks(rules, now, rules.extra_attacks.into()));
        Ok(Report::Done)
    }
}
