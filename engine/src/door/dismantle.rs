//! Dismantling things into currency.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::bags::Dismantling;
use crate::codex::Bag;
use crate::draft::Draft;
use crate::refusal::{DismantleError, Refusal};
use crate::situation::Situation;
use crate::units::{System, Uid};

/// Dismantles one thing, or one key of a stack.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dismantle {
    pub uid: Uid,
}

impl Door for Dismantle {
    const PRICED: bool = true;

    type Verdict = Dismantling;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Dismantling, Refusal> {
        Dismantling::judge(codex, account, &[self.uid].into(), |thing| DismantleError::alone(account, thing))
    }

    fn commit(&self, dismantling: Dismantling, draft: &mut Draft) -> Result<Report, Refusal> {
        dismantling.carry_out(draft).map(Report::Dismantled)
    }
}

/// Dismantles all of these things from one bag, or none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub bag: Bag,
    pub uids: BTreeSet<Uid>,
}

impl Door for Sweep {
    const SYSTEM: Option<System> = Some(System::DismantleAll);
    const PRICED: bool = true;

    type Verdict = Dismantling;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Dismantling, Refusal> {
        Dismantling::judge(codex, account, &self.uids, |thing| {
            DismantleError::in_sweep(account, thing, self.bag)
        })
    }

    fn commit(&self, dismantling: Dismantling, draft: &mut Draft) -> Result<Report, Refusal> {
        dismantling.carry_out(draft).map(Report::Dismantled)
    }
}
