//! A hero's name.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::codex::Codex;

/// A name that passed the rules when it was claimed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(String);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum NameFault {
    #[error("A name has {} to {} characters.", Name::LENGTH.start(), Name::LENGTH.end())]
    Length,
    #[error("A name may use the letters A to Z, digits, spaces, dashes and underscores.")]
    Characters,
    #[error("A name needs a letter or a digit.")]
    Blank,
    #[error("That name is not allowed.")]
    Blocked,
}

impl Name {
    pub const LENGTH: RangeInclusive<usize> = 3..=16;

    pub fn judge(codex: &Codex, typed: &str) -> Result<Self, NameFault> {
        let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        if !name.chars().all(|letter| letter.is_ascii_alphanumeric() || " -_".contains(letter)) {
            return Err(NameFault::Characters);
        }
        if !Self::LENGTH.contains(&name.len()) {
            return Err(NameFault::Length);
        }
        if !name.contains(|letter: char| letter.is_ascii_alphanumeric()) {
            return Err(NameFault::Blank);
        }
        if codex.blocks_name(&name) { Err(NameFault::Blocked) } else { Ok(Self(name)) }
    }

    /// One that the store holds for an account, and that is not judged again.
    pub(crate) fn reserved(name: &str) -> Self {
        Self(name.to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The form in which no two names may be equal.
    pub fn unique_key(&self) -> String {
        self.0.to_ascii_lowercase()
    }
}
