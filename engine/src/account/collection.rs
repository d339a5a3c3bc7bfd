//! What the player has learned of each line: the record behind the Codex window.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Account;
use crate::units::{FormId, LineId, Stage};

/// How well one form is known. It only ever rises.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Knowledge {
    #[default]
    Undiscovered,
    /// Met in battle.
    Seen,
    /// Owned at some time.
    Acquired,
    /// Owned at some time as a Mutant.
    Mutant,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct CollectionEntry {
    pub line: LineId,
    pub forms: [Knowledge; Stage::COUNT],
    /// Which moves of its kit have been used in the player's sight.
    pub witnessed: [bool; 4],
    /// The highest version in which each was used, if that was not its first.
    #[serde(default)]
    pub upgraded: [Option<Stage>; 4],
    /// The player is hunting it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub wanted: bool,
}

impl CollectionEntry {
    /// How well its best-known form is known.
    pub fn knowledge(&self) -> Knowledge {
        self.forms.into_iter().max().unwrap_or_default()
    }
}

impl Account {
    pub fn collection_entry(&self, line: LineId) -> CollectionEntry {
        let blank = CollectionEntry {
            line,
            forms: Default::default(),
            witnessed: [false; 4],
            upgraded: [None; 4],
            wanted: false,
        };
        self.collection.get(&line).copied().unwrap_or(blank)
    }

    pub fn wants(&self, line: LineId) -> bool {
        self.collection.get(&line).is_some_and(|entry| entry.wanted)
    }

    pub fn knowledge(&self, form: FormId) -> Knowledge {
        self.collection_entry(form.line).forms[form.stage.index()]
    }
}
