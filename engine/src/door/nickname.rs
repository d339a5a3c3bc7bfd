//! Naming a creature.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::Name;
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::units::Uid;

/// A blank name gives the creature its form's again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Nickname {
    pub uid: Uid,
    pub name: String,
}

impl Door for Nickname {
    type Verdict = Option<Name>;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Option<Name>, Refusal> {
        let thing = account.things.get(&self.uid).ok_or(Refusal::NoSuchThing { uid: self.uid })?;
        thing.kind.creature().ok_or(Refusal::NotACreature)?;
        let typed = Some(self.name.trim()).filter(|typed| !typed.is_empty());
        typed.map(|typed| Name::judge(codex, typed)).transpose().map_err(|reason| Refusal::BadName { reason })
    }

    fn commit(&self, nickname: Option<Name>, draft: &mut Draft) -> Result<Report, Refusal> {
        draft.edit_thing(self.uid, |thing| thing.nickname = nickname);
        Ok(Report::Done)
    }
}
