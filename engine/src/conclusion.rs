//! The end of a battle, whatever it was fought for.

use serde::{Deserialize, Serialize};

use crate::account::{Key, Purpose};
use crate::battle::{Battle, Side};
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::runs::{self, RunResult};
use crate::tower::{self, Defeat, Victory};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Conclusion {
    Victory(Victory),
    Defeat(Defeat),
    Run(RunResult),
}

impl Conclusion {
    pub fn is_won(&self) -> bool {
        matches!(self, Self::Victory(_) | Self::Run(RunResult { won: true, .. }))
    }
}

/// Closes the fight under way and settles it. A battle that has no winner yet is lost.
pub(crate) fn conclude(draft: &mut Draft, battle: &Battle) -> Result<Conclusion, Refusal> {
    let fight = draft.account().fight.clone().ok_or(Refusal::NoBattle)?;
    let (codex, rounds) = (draft.codex, draft.account().rounds.len() + 1);
    let defeat = Defeat::of(codex, draft.account());
    draft.edit_climb(|climb| climb.pace.end_battle(codex, rounds));
    draft.remove(Key::Fight);
    draft.remove(Key::Rounds);
    match fight.purpose {
        Purpose::Run { path } => runs::conclude(draft, path, battle).map(Conclusion::Run),
        _ if battle.outcome() == Some(Side::Home) => tower::reward(draft, &fight).map(Conclusion::Victory),
        _ => {
            tower::break_streak(draft);
            Ok(Conclusion::Defeat(defeat))
        }
    }
}
