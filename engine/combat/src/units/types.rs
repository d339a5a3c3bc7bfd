//! Creature types. There is no type chart: only Synergy, Anti and conditions read them.

use super::{ParseError, serde_as_text, word_enum};

word_enum! {
    Type {
        Aquatic, Reptile, Beast, Insect, Arthropod, Avian, Amphibian, Fungal, Spectral, Construct,
        Serpent, Vampiric, Mollusk, Elemental, Fey, Demon, Celestial, Eldritch,
        Flora, Undead, Void, Aberration, Chimera, Horror, Dragon, Parasite, Ooze,
    }
}

impl Type {
    /// Whether a line may have it as its first type.
    pub fn can_be_primary(self) -> bool {
        self < Self::Flora
    }
}

/// A set of types, written `Beast/Fey`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Types(u32);

impl Types {
    pub const NONE: Self = Self(0);

    pub fn contains(self, kind: Type) -> bool {
        self.0 & (1 << kind.index()) != 0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Type> {
        Type::ALL.into_iter().filter(move |&kind| self.contains(kind))
    }
}

impl FromIterator<Type> for Types {
    fn from_iter<I: IntoIterator<Item = Type>>(types: I) -> Self {
        Self(types.into_iter().fold(0, |bits, kind| bits | 1 << kind.index()))
    }
}

impl std::fmt::Display for Types {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.iter().map(Type::word).collect::<Vec<_>>().join("/"))
    }
}

impl std::str::FromStr for Types {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.split_terminator('/').map(str::parse::<Type>).collect()
    }
}

serde_as_text!(Types);
