//! Where gear is worn, and what is set into it.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Account, Creature, GearSlot, PartySlot, Place, Thing};
use crate::codex::{Band, ItemSlot};
use crate::units::{ParseError, Stat, Uid, serde_as_text, word_enum};

word_enum! {
    /// Tags belong to a party slot, and stay there when its creature is swapped.
    TagSlot { FirstA = "tag_1a", FirstB = "tag_1b", SecondA = "tag_2a", SecondB = "tag_2b" }
}

impl TagSlot {
    pub fn of(wearer: PartySlot) -> [Self; 2] {
        match wearer {
            PartySlot::First => [Self::FirstA, Self::FirstB],
            PartySlot::Second => [Self::SecondA, Self::SecondB],
        }
    }

    pub fn wearer(self) -> PartySlot {
        match self {
            Self::FirstA | Self::FirstB => PartySlot::First,
            Self::SecondA | Self::SecondB => PartySlot::Second,
        }
    }
}

/// Anywhere that a piece can be worn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Gear(GearSlot),
    Tag(TagSlot),
}

impl Slot {
    pub const COUNT: usize = GearSlot::COUNT + TagSlot::COUNT;

    pub fn all() -> impl Iterator<Item = Self> {
        GearSlot::ALL.map(Self::Gear).into_iter().chain(TagSlot::ALL.map(Self::Tag))
    }

    /// The position in [`Self::all`].
    pub fn index(self) -> usize {
        match self {
            Self::Gear(slot) => slot.index(),
            Self::Tag(slot) => GearSlot::COUNT + slot.index(),
        }
    }

    pub fn takes(self) -> ItemSlot {
        match self {
            Self::Gear(slot) => slot.takes(),
            Self::Tag(_) => ItemSlot::Tag,
        }
    }

    pub fn place(self) -> Place {
        match self {
            Self::Gear(slot) => Place::Worn(slot),
            Self::Tag(slot) => Place::Tag(slot),
        }
    }

    pub fn at(place: Place) -> Option<Self> {
        match place {
            Place::Worn(slot) => Some(Self::Gear(slot)),
            Place::Tag(slot) => Some(Self::Tag(slot)),
            _ => None,
        }
    }
}

impl Display for Slot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gear(slot) => slot.fmt(f),
            Self::Tag(slot) => slot.fmt(f),
        }
    }
}

impl FromStr for Slot {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let slot = text.parse().map(Self::Gear).or_else(|_| text.parse().map(Self::Tag));
        slot.map_err(|_| ParseError::new(text, "a slot such as main_hand or tag_1a"))
    }
}

serde_as_text!(Slot);

/// What a scroll rolled when it was applied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enchantment {
    pub stat: Stat,
    pub band: Band,
    /// Points if Flat, and otherwise tenths of a percent.
    pub amount: u32,
}

impl Account {
    /// The gems, runes and scrolls set into a piece. They end when it does.
    pub fn stones_in(&self, host: Uid) -> impl Iterator<Item = &Thing> {
        self.things_at(Place::Socket(host))
    }

    /// The creature attached to a piece. A piece that holds one cannot be dismantled.
    pub fn soul_in(&self, host: Uid) -> Option<(Uid, &Creature)> {
        self.things_at(Place::Soul(host)).find_map(|thing| Some((thing.uid, thing.kind.creature()?)))
    }
}
