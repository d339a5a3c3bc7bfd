//! Saving the player's preferences.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::{Record, Settings};
use crate::draft::Draft;
use crate::pvp::Mode;
use crate::refusal::Refusal;
use crate::situation::Situation;

/// Replaces all the settings. One that is left out takes its default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Configure {
    pub settings: Settings,
}

impl Door for Configure {
    const DURING: &[Mode] = &Mode::ALL;

    type Verdict = ();

    fn judge(&self, _: Situation) -> Result<(), Refusal> {
        self.settings.check().map_err(|reason| Refusal::BadSetting { reason })
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        draft.put(Record::Settings(self.settings));
        Ok(Report::Done)
    }
}
