//! Hatching eggs.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::{Egg, Kind, Thing};
use crate::bags::hatch;
use crate::codex::Codex;
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::units::{System, Uid};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hatch {
    pub uid: Uid,
}

impl Door for Hatch {
    type Verdict = Egg;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Egg, Refusal> {
        hatchable(codex, account.things.get(&self.uid).ok_or(Refusal::NoEgg)?)
    }

    fn commit(&self, egg: Egg, draft: &mut Draft) -> Result<Report, Refusal> {
        Ok(Report::Hatched(vec![hatch(draft, self.uid, egg)]))
    }
}

/// Hatches every egg that is not locked, in the soul bag or waiting for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HatchAll {}

impl Door for HatchAll {
    const SYSTEM: Option<System> = Some(System::HatchAll);
    type Verdict = Vec<(Uid, Egg)>;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Self::Verdict, Refusal> {
        let unlocked = account.things.values().filter(|thing| !thing.locked);
        let eggs: Vec<_> =
            unlocked.filter_map(|thing| Some((thing.uid, hatchable(codex, thing).ok()?))).collect();
        if eggs.is_empty() { Err(Refusal::NothingToHatch) } else { Ok(eggs) }
    }

    fn commit(&self, eggs: Self::Verdict, draft: &mut Draft) -> Result<Report, Refusal> {
        Ok(Report::Hatched(eggs.into_iter().map(|(uid, egg)| hatch(draft, uid, egg)).collect()))
    }
}

fn hatchable(codex: &Codex, thing: &Thing) -> Result<Egg, Refusal> {
    match thing.kind {
        Kind::Egg(egg) => {
            codex.roster.form(egg.hatches).map(|_| egg).ok_or_else(|| Refusal::not_in_codex(egg.hatches))
        }
        _ => Err(Refusal::NoEgg),
    }
}
