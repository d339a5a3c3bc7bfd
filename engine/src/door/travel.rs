//! Standing on a floor, and moving between floors.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::Spot;
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::tower::refill;

/// Lets in the creatures that have come due on this floor.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Look {}

impl Door for Look {
    type Verdict = ();

    fn judge(&self, _: Situation) -> Result<(), Refusal> {
        Ok(())
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        refill(draft, draft.account().climb.spot.floor(draft.codex));
        Ok(Report::Done)
    }
}

/// Goes to any opened floor, at the cost of the streak.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Travel {
    pub floor: Spot,
}

impl Door for Travel {
    type Verdict = ();

    fn judge(&self, situation: Situation) -> Result<(), Refusal> {
        situation.require_peace()?;
        let climb = &situation.account.climb;
        match self.floor {
            to if to > climb.open => Err(Refusal::FloorSealed),
            to if to == climb.spot => Err(Refusal::AlreadyThere),
            _ => Ok(()),
        }
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        let (floor, now) = (self.floor.floor(draft.codex), draft.now());
        draft.edit_climb(|climb| {
            climb.spot = self.floor;
            if floor > climb.best {
                (climb.best, climb.best_since) = (floor, now);
            }
            climb.floor_streak = 0;
        });
        refill(draft, floor);
        Ok(Report::Done)
    }
}
