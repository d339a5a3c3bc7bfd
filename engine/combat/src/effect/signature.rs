//! Signatures: the special rule of an Apex boss.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::Percent;
use super::words::Words;
use crate::units::{ParseError, serde_as_text};

/// Each is spelled out by [`Signature::describe`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signature {
    Reinforce,
    Threshold(Percent),
    Rebirth(Percent),
    Neglect(Percent),
    Layers { taken: Percent, hits: u8 },
    First,
    Adapt,
    Inherit,
    Undying,
    Purge { every: u8, heal: Percent, cancel: Percent },
}

impl Signature {
    /// What the player is told, the way to beat it included.
    pub fn describe(&self) -> String {
        match *self {
            Self::Reinforce => {
                "A fallen ally returns at the end of each round, until your whole party hits the \
                boss in one round."
                    .into()
            }
            Self::Threshold(share) => {
                format!("Ignores any hit or tick below {} of its max HP.", share.size_text())
            }
            Self::Rebirth(share) => format!(
                "Rises from its first death at {} HP, free of debuffs, unless its first ally is already down.",
                share.size_text()
            ),
            Self::Neglect(gain) => format!(
                "Gains {} Attack after each round in which it takes no damage and no debuff.",
                gain.signed_text()
            ),
            Self::Layers { taken, hits } => {
                format!("Takes only {} damage until {hits} hits land on it in one round.", taken.size_text())
            }
            Self::First => "Always acts first, after ultimates.".into(),
            Self::Adapt => "Each debuff lands on it only once a battle.".into(),
            Self::Inherit => "Learns the moves of each ally that falls.".into(),
            Self::Undying => {
                "None of the three can fall until a round ends with all at 1 HP. Then they fall one \
                a round: second ally, first ally, boss."
                    .into()
            }
            Self::Purge { every, heal, cancel } => format!(
                "Every {every} rounds it strips your buffs and heals {}. Dealing {} of its max HP in one round \
                 cancels the next purge.",
                heal.size_text(),
                cancel.size_text()
            ),
        }
    }

    fn read(words: &mut Words<'_>) -> Result<Self, ParseError> {
        let keywords = [
            "reinforce",
            "threshold",
            "rebirth",
            "neglect",
            "layers",
            "first",
            "adapt",
            "inherit",
            "undying",
            "purge",
        ];
        Ok(match words.one_of(&keywords)? {
            "reinforce" => Self::Reinforce,
            "threshold" => Self::Threshold(words.share()?),
            "rebirth" => Self::Rebirth(words.share()?),
            "neglect" => Self::Neglect(words.share()?),
            "layers" => {
                Self::Layers { taken: words.share()?, hits: words.number("a number of hits", 1..=30)? }
            }
            "first" => Self::First,
            "adapt" => Self::Adapt,
            "inherit" => Self::Inherit,
            "undying" => Self::Undying,
            _ => Self::Purge {
                every: words.number("a number of rounds", 2..=30)?,
                heal: words.share()?,
                cancel: words.share()?,
            },
        })
    }
}

impl FromStr for Signature {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Words::read_all(text, Self::read)
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reinforce => f.write_str("reinforce"),
            Self::Threshold(share) => write!(f, "threshold {share}"),
            Self::Rebirth(share) => write!(f, "rebirth {share}"),
            Self::Neglect(gain) => write!(f, "neglect {gain}"),
            Self::Layers { taken, hits } => write!(f, "layers {taken} {hits}"),
            Self::First => f.write_str("first"),
            Self::Adapt => f.write_str("adapt"),
            Self::Inherit => f.write_str("inherit"),
            Self::Undying => f.write_str("undying"),
            Self::Purge { every, heal, cancel } => write!(f, "purge {every} {heal} {cancel}"),
        }
    }
}

serde_as_text!(Signature);
