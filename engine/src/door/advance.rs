//! Claiming an advancement.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::Kind;
use crate::advancement::next_stage;
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::tower::Earner;
use crate::units::Stage;

/// Takes a creature, wherever it is by now, or the class to its next stage. It names that stage, so
/// that a second click cannot claim the one after.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Advance {
    #[serde(flatten)]
    pub who: Earner,
    pub stage: Stage,
}

impl Door for Advance {
    type Verdict = ();

    fn judge(&self, situation: Situation) -> Result<(), Refusal> {
        let stage = next_stage(situation.codex, situation.account, self.who)?;
        if stage != self.stage {
            return Err(Refusal::WrongStage { stage });
        }
        situation.require_peace()
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        match self.who {
            Earner::Class(class) => {
                draft.edit_hero(|hero| hero.classes.entry(class).or_default().stage = self.stage);
            }
            Earner::Creature(uid) => draft.edit_thing(uid, |thing| {
                if let Kind::Creature(creature) = &mut thing.kind {
                    creature.form.stage = self.stage;
                }
            }),
        }
        Ok(Report::Done)
    }
}
