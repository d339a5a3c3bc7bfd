//! The bug report that the report form sends.

use serde::{Deserialize, Serialize};

use crate::error::DoorError;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReportKind {
    #[default]
    Bug,
    Suggestion,
    Other,
}

impl ReportKind {
    pub const ALL: [Self; 3] = [Self::Bug, Self::Suggestion, Self::Other];

    pub fn word(self) -> &'static str {
        ["Bug", "Suggestion", "Other"][self as usize]
    }
}

/// The server attaches the game's state itself.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BugReport {
    pub kind: ReportKind,
    pub title: String,
    pub text: String,
    /// The latest that the stage has shown, oldest first.
    #[serde(default)]
    pub notices: Vec<String>,
    #[serde(default)]
    pub errors: Vec<String>,
    /// The build that the page was loaded from, and its browser.
    #[serde(default)]
    pub build: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filed {
    pub number: i64,
}

impl BugReport {
    pub const LONGEST_TITLE: usize = 120;
    pub const LONGEST_TEXT: usize = 4000;

    pub fn check(&self) -> Result<(), DoorError> {
        for (name, typed, longest) in
            [("title", &self.title, Self::LONGEST_TITLE), ("text", &self.text, Self::LONGEST_TEXT)]
        {
            if !(1..=longest).contains(&typed.trim().chars().count()) {
                return Err(DoorError::BadReport { part: name.to_owned(), longest });
            }
        }
        Ok(())
    }
}
