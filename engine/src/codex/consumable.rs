//! The items that exist only to be devoured.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use crate::units::{Grade, ParseError, serde_as_text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Consumable {
    BloodPellet,
    Mutagen,
    EssenceOfPower(Grade),
}

impl Consumable {
    pub fn grade(self) -> Option<Grade> {
        match self {
            Self::EssenceOfPower(grade) => Some(grade),
            Self::BloodPellet | Self::Mutagen => None,
        }
    }
}

impl Display for Consumable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::BloodPellet => f.write_str("Blood Pellet"),
            Self::Mutagen => f.write_str("Mutagen"),
            Self::EssenceOfPower(grade) => write!(f, "{grade} Essence of Power"),
        }
    }
}

impl FromStr for Consumable {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut all =
            [Self::BloodPellet, Self::Mutagen].into_iter().chain(Grade::ALL.map(Self::EssenceOfPower));
        all.find(|consumable| consumable.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| ParseError::new(text, "Blood Pellet, Mutagen, or a grade and Essence of Power"))
    }
}

serde_as_text!(Consumable);
