//! Feeding a creature.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::{Consumables, Kind};
use crate::achievements::tally;
use crate::devour::Meal;
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::units::{System, Uid};

/// `consumer` devours the creature `fodder`, or one consumable of that stack.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Devour {
    pub consumer: Uid,
    pub fodder: Uid,
}

impl Door for Devour {
    const SYSTEM: Option<System> = Some(System::Devour);
    const PRICED: bool = true;

    type Verdict = Meal;

    fn judge(&self, situation: Situation) -> Result<Meal, Refusal> {
        situation.require_peace()?;
        Meal::judge(situation.codex, situation.account, self.consumer, self.fodder)
    }

    fn commit(&self, meal: Meal, draft: &mut Draft) -> Result<Report, Refusal> {
        match draft.account().things.get(&self.fodder).map(|thing| &thing.kind) {
            Some(&Kind::Consumables(stack)) if stack.count > 1 => {
                let rest = Consumables { count: stack.count - 1, ..stack };
                draft.edit_thing(self.fodder, |thing| thing.kind = Kind::Consumables(rest));
            }
            _ => draft.burn(self.fodder),
        }
        draft.edit_thing(self.consumer, |thing| thing.kind = Kind::Creature(meal.after));
        tally(draft, |feats| &mut feats.devoured, 1);
        Ok(Report::Devoured(meal))
    }
}
