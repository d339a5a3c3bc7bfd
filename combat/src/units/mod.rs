//! The small values that every rule is written in. Each is checked where it is parsed, so a grade
//! of 11 or a floor of 0 cannot reach a formula.

mod ids;
mod scales;
mod tables;
mod time;
mod types;

pub use ids::{ClassId, FormId, ItemId, LineId, Uid};
pub use scales::{Axis, Currency, Floor, Grade, Level, PenNumber, Rarity, Stage, Stat, System, Tier, Vfx};
pub use tables::{ByGrade, ByRarity};
pub use time::Time;
pub use types::{Type, Types};

/// Text that is not the value it should be.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found \"{found}\"")]
pub struct ParseError {
    found: String,
    expected: String,
}

impl ParseError {
    pub fn new(found: &str, expected: impl Into<String>) -> Self {
        Self { found: found.chars().take(60).collect(), expected: expected.into() }
    }
}

/// Rounds half up, as every table does. The nudge keeps a product such as `16.5 * 1.0` that falls
/// a hair short in binary from rounding down.
pub fn round(value: f64) -> u32 {
    (value + 0.5 + 1e-9) as u32
}

/// Serialises a type as its `Display` text and reads it back through `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

/// An enum whose variants are words in the codex and on the wire, read in any case.
#[macro_export]
macro_rules! word_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident $(= $word:literal)?),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $name {
            pub const COUNT: usize = [$(Self::$variant),+].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),+];

            pub const fn word(self) -> &'static str {
                match self { $(Self::$variant => [$($word,)? stringify!($variant)][0]),+ }
            }

            /// The position in [`Self::ALL`].
            pub const fn index(self) -> usize {
                self as usize
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::units::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::ALL.into_iter().find(|variant| variant.word().eq_ignore_ascii_case(text)).ok_or_else(|| {
                    $crate::units::ParseError::new(text, format!("one of {}", Self::ALL.map(Self::word).join(", ")))
                })
            }
        }

        $crate::units::serde_as_text!($name);
    };
}

pub use {serde_as_text, word_enum};
