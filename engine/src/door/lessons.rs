//! Ending a lesson, and asking for one again.

use serde::{Deserialize, Serialize};

use super::{Door, Intent, Report};
use crate::account::{GearSlot, LessonState, Slot};
use crate::codex::{Boon, Deed};
use crate::draft::Draft;
use crate::lessons::{require_lesson, set_state};
use crate::pvp::Mode;
use crate::refusal::Refusal;
use crate::situation::Situation;

/// Says that the control which ends a lesson has been clicked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Learn {
    pub lesson: String,
}

impl Door for Learn {
    const DURING: &[Mode] = &Mode::ALL;

    type Verdict = ();

    fn judge(&self, situation: Situation) -> Result<(), Refusal> {
        require_lesson(situation, &self.lesson)?.click.as_ref().map(drop).ok_or(Refusal::LearntByDoing)
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        set_state(draft, &self.lesson, LessonState::Learnt(draft.now()));
        Ok(Report::Done)
    }
}

/// Brings back the arrow of a lesson that has opened.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReplayLesson {
    pub lesson: String,
}

impl Door for ReplayLesson {
    type Verdict = ();

    fn judge(&self, situation: Situation) -> Result<(), Refusal> {
        require_lesson(situation, &self.lesson).map(drop)
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        set_state(draft, &self.lesson, LessonState::Replaying);
        Ok(Report::Done)
    }
}

impl Intent {
    /// What the player shows that they can do, should this door open.
    pub(super) fn deed(&self) -> Option<Deed> {
        Some(match self {
            Self::Equip(equip) if equip.slot == Slot::Gear(GearSlot::MainHand) => Deed::Equip,
            Self::Upgrade(_) | Self::UpgradeAll(_) => Deed::Upgrade,
            Self::Socket(_) => Deed::Socket,
            Self::Hatch(_) | Self::HatchAll(_) => Deed::Hatch,
            Self::Dismantle(_) | Self::Sweep(_) => Deed::Dismantle,
            Self::BuyBoon(buy) => match buy.boon {
                Boon::Incense => Deed::Incense,
                Boon::Bait => Deed::Bait,
            },
            _ => return None,
        })
    }
}
