//! Things (creatures, eggs and items), and the places where they can be.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Enchantment, Name, TagSlot};
use crate::codex::{Bag, Consumable, ItemSlot};
use crate::units::{Floor, FormId, Grade, ItemId, PenNumber, Uid, word_enum};

/// A thing carries its one place, so nothing can be in two.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub uid: Uid,
    pub place: Place,
    pub kind: Kind,
    /// Nothing destroys a locked thing, and auto-optimise never takes one off.
    pub locked: bool,
    /// The New mark: it has come to a bag, and the player has not seen it there yet.
    pub new: bool,
    /// It moved in from the held list by itself, and goes back if the player needs its slot.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub admitted: bool,
    /// Only a creature has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nickname: Option<Name>,
}

impl Thing {
    /// Unlocked and unmarked.
    pub fn new(uid: Uid, kind: Kind, place: Place) -> Self {
        Self { uid, place, kind, locked: false, new: false, admitted: false, nickname: None }
    }

    pub fn is_held(&self) -> bool {
        matches!(self.place, Place::Held { .. })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// In the bag that its kind belongs to.
    Bag,
    /// Waiting for room in that bag. A `kept` thing is protected whatever else the player owns.
    Held {
        kept: bool,
    },
    Party(PartySlot),
    /// A pen has a seat for each gender.
    Pen(PenNumber, Gender),
    Worn(GearSlot),
    Tag(TagSlot),
    /// A gem, rune or scroll, set into the piece of that uid wherever the piece may be.
    Socket(Uid),
    /// A creature, attached to the piece of that uid wherever the piece may be.
    Soul(Uid),
}

impl Place {
    /// Whether it is in a bag or waiting for one, rather than in use.
    pub fn is_stored(self) -> bool {
        matches!(self, Self::Bag | Self::Held { .. })
    }
}

word_enum! {
    PartySlot { First = "first", Second = "second" }
}

word_enum! {
    GearSlot {
        MainHand = "main_hand", OffHand = "off_hand", FirstAccessory = "accessory_1", SecondAccessory = "accessory_2",
        Head = "head", Chest = "chest", Gloves = "gloves", Feet = "feet",
    }
}

impl GearSlot {
    pub fn takes(self) -> ItemSlot {
        match self {
            Self::MainHand => ItemSlot::MainHand,
            Self::OffHand => ItemSlot::OffHand,
            Self::FirstAccessory | Self::SecondAccessory => ItemSlot::Accessory,
            Self::Head => ItemSlot::Head,
            Self::Chest => ItemSlot::Chest,
            Self::Gloves => ItemSlot::Gloves,
            Self::Feet => ItemSlot::Feet,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Creature(Creature),
    Egg(Egg),
    Item(Item),
    Keys(Keys),
    Consumables(Consumables),
}

word_enum! {
    Gender { Male = "male", Female = "female" }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    pub form: FormId,
    pub grade: Grade,
    pub gender: Gender,
    pub mutant: bool,
    pub xp: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Egg {
    /// The first form of its line.
    pub hatches: FormId,
    pub grade: Grade,
    /// It is sure to hatch a Mutant.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub mutant: bool,
}

impl Egg {
    pub fn new(hatches: FormId, grade: Grade) -> Self {
        Self { hatches, grade, mutant: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub base: ItemId,
    pub grade: Grade,
    /// Dismantling pays by this, so that grading a piece in order to dismantle it never pays.
    pub dropped_as: Grade,
    /// Only an applied scroll has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enchantment: Option<Enchantment>,
}

/// A stack, which takes one slot of the soul bag.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Consumables {
    pub of: Consumable,
    pub count: u32,
}

impl Item {
    pub fn new(base: ItemId, grade: Grade) -> Self {
        Self { base, grade, dropped_as: grade, enchantment: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    pub boss: Floor,
    pub count: u32,
}

impl Kind {
    pub fn key_to(boss: Floor) -> Self {
        Self::Keys(Keys { boss, count: 1 })
    }

    pub fn bag(&self) -> Bag {
        match self {
            Self::Creature(_) | Self::Egg(_) | Self::Consumables(_) => Bag::Souls,
            Self::Item(_) | Self::Keys(_) => Bag::Inventory,
        }
    }

    pub fn grade(&self) -> Option<Grade> {
        match self {
            Self::Creature(Creature { grade, .. })
            | Self::Egg(Egg { grade, .. })
            | Self::Item(Item { grade, .. }) => Some(*grade),
            Self::Consumables(stack) => stack.of.grade(),
            Self::Keys(_) => None,
        }
    }

    /// How many lie under one uid.
    pub fn count(&self) -> u32 {
        match self {
            Self::Keys(keys) => keys.count,
            Self::Consumables(stack) => stack.count,
            _ => 1,
        }
    }

    pub fn creature(&self) -> Option<&Creature> {
        match self {
            Self::Creature(creature) => Some(creature),
            _ => None,
        }
    }

    pub fn consumable(&self) -> Option<Consumable> {
        match self {
            Self::Consumables(stack) => Some(stack.of),
            _ => None,
        }
    }

    /// The one stack that two make, if they are of a sort that stacks.
    pub(crate) fn stacked_with(&self, more: &Self) -> Option<Self> {
        let count = self.count().saturating_add(more.count());
        match (self, more) {
            (Self::Keys(keys), Self::Keys(more)) if keys.boss == more.boss => {
                Some(Self::Keys(Keys { count, ..*keys }))
            }
            (Self::Consumables(stack), Self::Consumables(more)) if stack.of == more.of => {
                Some(Self::Consumables(Consumables { count, ..*stack }))
            }
            _ => None,
        }
    }

    pub fn item(&self) -> Option<&Item> {
        match self {
            Self::Item(item) => Some(item),
            _ => None,
        }
    }
}
