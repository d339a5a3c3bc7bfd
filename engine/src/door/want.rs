//! Marking a line as wanted.

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::{CollectionEntry, Knowledge, Record};
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::situation::Situation;
use crate::units::FormId;

/// Marks the whole line of a form, or takes the mark off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Want {
    pub form: FormId,
    pub wanted: bool,
}

impl Door for Want {
    type Verdict = CollectionEntry;

    fn judge(&self, situation: Situation) -> Result<CollectionEntry, Refusal> {
        let entry = situation.account.collection_entry(self.form.line);
        if entry.knowledge() < Knowledge::Seen {
            return Err(Refusal::Undiscovered);
        }
        Ok(CollectionEntry { wanted: self.wanted, ..entry })
    }

    fn commit(&self, entry: CollectionEntry, draft: &mut Draft) -> Result<Report, Refusal> {
        draft.put(Record::Collection(entry));
        Ok(Report::Done)
    }
}
