//! The two bags: their sizes, their room, and what has not fitted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Account, Place, Thing};
use crate::codex::Bag;
use crate::units::{Currency, Grade};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bags {
    pub inventory_slots: u16,
    pub soul_slots: u16,
    /// The highest uid ever given out.
    pub last_uid: u32,
    pub drop_filter: DropFilter,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub overflow: BTreeMap<Bag, Overflow>,
}

/// The grades at or below which drops are dismantled as they fall.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DropFilter {
    pub gear: Option<Grade>,
    pub stones: Option<Grade>,
    pub eggs: Option<Grade>,
}

/// What a full bag has had dismantled since the player last cleared the count.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overflow {
    pub dismantled: BTreeMap<Grade, u64>,
    pub paid: BTreeMap<Currency, u64>,
}

impl Overflow {
    /// Counts one more thing, and what it paid.
    pub(crate) fn add(&mut self, grade: Option<Grade>, paid: &BTreeMap<Currency, u32>) {
        if let Some(grade) = grade {
            *self.dismantled.entry(grade).or_default() += 1;
        }
        for (&currency, &amount) in paid {
            *self.paid.entry(currency).or_default() += u64::from(amount);
        }
    }

    pub fn count(&self) -> u64 {
        self.dismantled.values().sum()
    }
}

impl Bags {
    pub fn slots(&self, bag: Bag) -> u16 {
        match bag {
            Bag::Inventory => self.inventory_slots,
            Bag::Souls => self.soul_slots,
        }
    }
}

impl Account {
    pub fn in_bag(&self, bag: Bag) -> impl Iterator<Item = &Thing> {
        self.things_at(Place::Bag).filter(move |thing| thing.kind.bag() == bag)
    }

    pub fn held(&self) -> impl Iterator<Item = &Thing> {
        self.things.values().filter(|thing| thing.is_held())
    }

    pub fn held_for(&self, bag: Bag) -> impl Iterator<Item = &Thing> {
        self.held().filter(move |thing| thing.kind.bag() == bag)
    }

    /// Each class owned keeps its soul in the soul bag.
    pub fn used_slots(&self, bag: Bag) -> usize {
        self.in_bag(bag).count() + if bag == Bag::Souls { self.hero.classes.len() } else { 0 }
    }

    /// The slots that a drop may take.
    pub fn free_slots(&self, bag: Bag) -> usize {
        usize::from(self.bags.slots(bag)).saturating_sub(self.used_slots(bag))
    }

    /// The slots that the player's own action may take: the free ones, and those lent to held things.
    pub fn room(&self, bag: Bag) -> usize {
        let lent = self.in_bag(bag).filter(|thing| thing.admitted).count();
        (usize::from(self.bags.slots(bag)) + lent).saturating_sub(self.used_slots(bag))
    }
}
