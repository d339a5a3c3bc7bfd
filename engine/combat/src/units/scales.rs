//! Ranks and bounded numbers.

use serde::{Deserialize, Serialize};

use super::{ParseError, word_enum};

/// A whole number from 1 to `$max`.
macro_rules! bounded {
    ($(#[$meta:meta])* $name:ident, $noun:literal, $max:literal) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "i64")]
        pub struct $name(u8);

        impl $name {
            pub const MIN: Self = Self(1);
            pub const MAX: Self = Self($max);
            pub const COUNT: usize = $max;

            pub fn new(value: i64) -> Option<Self> {
                (1..=$max).contains(&value).then_some(Self(value as u8))
            }

            pub fn clamped(value: i64) -> Self {
                Self(value.clamp(1, $max) as u8)
            }

            pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
                (1..=$max).map(Self)
            }

            pub const fn get(self) -> u8 {
                self.0
            }

            pub fn as_f64(self) -> f64 {
                f64::from(self.0)
            }

            /// The position in [`Self::all`].
            pub const fn index(self) -> usize {
                self.0 as usize - 1
            }

            pub fn next(self) -> Option<Self> {
                Self::new(i64::from(self.0) + 1)
            }

            pub fn previous(self) -> Option<Self> {
                Self::new(i64::from(self.0) - 1)
            }

            fn out_of_range(found: &str) -> ParseError {
                ParseError::new(found, concat!($noun, " from 1 to ", $max))
            }
        }

        impl TryFrom<i64> for $name {
            type Error = ParseError;

            fn try_from(value: i64) -> Result<Self, ParseError> {
                Self::new(value).ok_or_else(|| Self::out_of_range(&value.to_string()))
            }
        }

        impl std::str::FromStr for $name {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                text.parse().ok().and_then(Self::new).ok_or_else(|| Self::out_of_range(text))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

bounded!(
    /// A floor of the tower. The Abyss beyond it is a depth, not a floor.
    Floor, "a floor", 120
);
bounded!(Level, "a level", 100);
bounded!(
    /// An item's level band.
    Tier, "a tier", 10
);
bounded!(
    /// A creature's or class's stage, or a move's version.
    Stage, "a stage", 3
);
bounded!(
    /// A natural grade in Attack, Defense, Utility or Speed.
    Axis, "a grade", 10
);
bounded!(PenNumber, "a pen", 6);

impl Floor {
    /// The tier of what drops here.
    pub fn tier(self) -> Tier {
        Tier::clamped(self.0.div_ceil(10).into())
    }
}

word_enum! {
    /// The quality of one creature, item or class soul.
    Grade { Worn, Common, Uncommon, Rare, Epic, Legendary, Abyssal, Divine, Primordial, Void }
}

impl Grade {
    /// 1 for Worn to 10 for Void.
    pub fn rank(self) -> f64 {
        (self.index() + 1) as f64
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self.index() + 1).copied()
    }
}

word_enum! {
    /// How seldom a line is met. Players see it as a colour, never as a word.
    Rarity { C, Uc = "UC", R, Sr = "SR", Ssr = "SSR" }
}

word_enum! {
    Stat { Attack, Defense, Hp = "HP" }
}

word_enum! {
    Currency { Scrap, Ichor, Dust, Essence, Ink, Wraithgold }
}

word_enum! {
    /// A part of the game that opens at a floor.
    System {
        Autoplay = "autoplay", HatchAll = "hatch_all", DismantleAll = "dismantle_all", Souls = "souls",
        Devour = "devour", AutoOptimise = "auto_optimise", Breeding = "breeding", Scrolls = "scrolls",
        Grading = "grading", UpgradeAll = "upgrade_all", Trader = "trader", Classes = "classes",
        AutoPvp = "auto_pvp", CompetitivePvp = "competitive_pvp",
    }
}

word_enum! {
    /// The archetype that a move is drawn and sounded with.
    Vfx {
        Slash = "slash", Claw = "claw", Bite = "bite", Pierce = "pierce", Crush = "crush",
        Quake = "quake", Flame = "flame", Frost = "frost", Bolt = "bolt", Wave = "wave",
        Gust = "gust", Venom = "venom", Spore = "spore", Shadow = "shadow", Radiance = "radiance",
        Drain = "drain", Ward = "ward", Empower = "empower", Mend = "mend", Hex = "hex",
    }
}
