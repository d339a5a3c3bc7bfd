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
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

/// An enum whose variants are words in the codex and on the wire, read in any case.
///
/// strum does the words. This adds what it lacks: a fixed-size array of the variants, for tables to map.
#[macro_export]
macro_rules! word_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident $(= $word:literal)?),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
        #[strum(ascii_case_insensitive, const_into_str)]
        #[strum(parse_err_ty = $crate::units::ParseError, parse_err_fn = Self::unknown)]
        pub enum $name { $($(#[$variant_meta])* $(#[strum(serialize = $word)])? $variant),+ }

        impl $name {
            pub const COUNT: usize = [$(Self::$variant),+].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),+];

            pub const fn word(self) -> &'static str {
                self.into_str()
            }

            /// The position in [`Self::ALL`].
            pub const fn index(self) -> usize {
                self as usize
            }

            fn unknown(text: &str) -> $crate::units::ParseError {
                $crate::units::ParseError::new(text, format!("one of {}", Self::ALL.map(Self::word).join(", ")))
            }
        }

        $crate::units::serde_as_text!($name);
    };
}

pub use {serde_as_text, word_enum};
