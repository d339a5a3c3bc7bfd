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

/// `consumer` devours the creature `fodder`, or one consumable of that stack, and then each of `more`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Devour {
    pub consumer: Uid,
    pub fodder: Uid,
    #[serde(default)]
    pub more: Vec<Uid>,
}

impl Devour {
    pub fn one(consumer: Uid, fodder: Uid) -> Self {
        Self { consumer, fodder, more: Vec::new() }
    }

    /// `None` without any fodder.
    pub fn all(consumer: Uid, fodder: &[Uid]) -> Option<Self> {
        fodder.split_first().map(|(&fodder, more)| Self { consumer, fodder, more: more.to_vec() })
    }

    fn all_fodder(&self) -> Vec<Uid> {
        [&[self.fodder], self.more.as_slice()].concat()
    }
}

impl Door for Devour {
    const SYSTEM: Option<System> = Some(System::Devour);
    const PRICED: bool = true;

    type Verdict = Meal;

    fn judge(&self, situation: Situation) -> Result<Meal, Refusal> {
        situation.require_peace()?;
        Meal::judge(situation.codex, situation.account, self.consumer, &self.all_fodder())
    }

    fn commit(&self, meal: Meal, draft: &mut Draft) -> Result<Report, Refusal> {
        for fodder in self.all_fodder() {
            match draft.account().things.get(&fodder).map(|thing| &thing.kind) {
                Some(&Kind::Consumables(stack)) if stack.count > 1 => {
                    let rest = Consumables { count: stack.count - 1, ..stack };
                    draft.edit_thing(fodder, |thing| thing.kind = Kind::Consumables(rest));
                }
                _ => draft.burn(fodder),
            }
            tally(draft, |feats| &mut feats.devoured, 1);
        }
        draft.edit_thing(self.consumer, |thing| thing.kind = Kind::Creature(meal.after));
        Ok(Report::Devoured(meal))
    }
}
