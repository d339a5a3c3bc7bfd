//! The units in which an account is stored, sent and changed.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::mem::replace;

use serde::{Deserialize, Serialize};

use super::{
    Account, Bags, Billing, Boons, Build, Career, Climb, CollectionEntry, Feats, Fight, Hero, Lessons, Pens,
    PlayedRound, Pool, Runs, Settings, Thing, Wallet,
};
use crate::units::{ClassId, Floor, LineId, Uid};

/// One row of an account. Its JSON is the save format, so a field added later needs a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Hero(Hero),
    Climb(Climb),
    Wallet(Wallet),
    #[serde(rename = "dealings")]
    Billing(Billing),
    Bags(Bags),
    Thing(Thing),
    Builds(ClassId, BTreeMap<u8, Build>),
    Pool(Pool),
    Boons(Boons),
    Lessons(Lessons),
    Pens(Pens),
    #[serde(rename = "lore")]
    Collection(CollectionEntry),
    Settings(Settings),
    Career(Box<Career>),
    Feats(Feats),
    Runs(Box<Runs>),
    Fight(Fight),
    Rounds(Vec<PlayedRound>),
}

/// Which row a record is. Its text is the store's key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Hero,
    Climb,
    Wallet,
    #[serde(rename = "dealings")]
    Billing,
    Bags,
    Thing(Uid),
    Builds(ClassId),
    Pool(Floor),
    Boons,
    Lessons,
    Pens,
    #[serde(rename = "lore")]
    Collection(LineId),
    Settings,
    Career,
    Feats,
    Runs,
    Fight,
    Rounds,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Put(Record),
    Remove(Key),
}

impl Record {
    pub fn key(&self) -> Key {
        match self {
            Self::Hero(_) => Key::Hero,
            Self::Climb(_) => Key::Climb,
            Self::Wallet(_) => Key::Wallet,
            Self::Billing(_) => Key::Billing,
            Self::Bags(_) => Key::Bags,
            Self::Thing(thing) => Key::Thing(thing.uid),
            Self::Builds(class, _) => Key::Builds(*class),
            Self::Pool(pool) => Key::Pool(pool.floor),
            Self::Boons(_) => Key::Boons,
            Self::Lessons(_) => Key::Lessons,
            Self::Pens(_) => Key::Pens,
            Self::Collection(entry) => Key::Collection(entry.line),
            Self::Settings(_) => Key::Settings,
            Self::Career(_) => Key::Career,
            Self::Feats(_) => Key::Feats,
            Self::Runs(_) => Key::Runs,
            Self::Fight(_) => Key::Fight,
            Self::Rounds(_) => Key::Rounds,
        }
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hero => f.write_str("hero"),
            Self::Climb => f.write_str("climb"),
            Self::Wallet => f.write_str("wallet"),
            Self::Billing => f.write_str("dealings"),
            Self::Bags => f.write_str("bags"),
            Self::Thing(uid) => write!(f, "thing/{uid}"),
            Self::Builds(class) => write!(f, "builds/{class}"),
            Self::Pool(floor) => write!(f, "pool/{floor}"),
            Self::Boons => f.write_str("boons"),
            Self::Lessons => f.write_str("lessons"),
            Self::Pens => f.write_str("pens"),
            Self::Collection(line) => write!(f, "lore/{line}"),
            Self::Settings => f.write_str("settings"),
            Self::Career => f.write_str("career"),
            Self::Feats => f.write_str("feats"),
            Self::Runs => f.write_str("runs"),
            Self::Fight => f.write_str("fight"),
            Self::Rounds => f.write_str("rounds"),
        }
    }
}

impl Change {
    pub fn key(&self) -> Key {
        match self {
            Self::Put(record) => record.key(),
            Self::Remove(key) => *key,
        }
    }
}

impl Account {
    /// Applies a door's changes, or a store's rows. An account begins with its hero's record.
    pub fn apply_all(account: &mut Option<Self>, changes: impl IntoIterator<Item = Change>) {
        let changes: Vec<_> = changes.into_iter().collect();
        if account.is_none() {
            *account = changes.iter().find_map(|change| match change {
                Change::Put(Record::Hero(hero)) => Some(Self::new(hero.clone())),
                _ => None,
            });
        }
        if let Some(account) = account {
            for change in changes {
                account.apply(change);
            }
        }
    }

    /// Makes one change, and answers the change that would undo it.
    pub fn apply(&mut self, change: Change) -> Change {
        let key = change.key();
        let replaced = match change {
            Change::Put(record) => self.put(record),
            Change::Remove(key) => self.remove(key),
        };
        replaced.map_or(Change::Remove(key), Change::Put)
    }

    fn put(&mut self, record: Record) -> Option<Record> {
        match record {
            Record::Hero(hero) => Some(Record::Hero(replace(&mut self.hero, hero))),
            Record::Climb(climb) => Some(Record::Climb(replace(&mut self.climb, climb))),
            Record::Wallet(wallet) => Some(Record::Wallet(replace(&mut self.wallet, wallet))),
            Record::Billing(billing) => Some(Record::Billing(replace(&mut self.billing, billing))),
            Record::Bags(bags) => Some(Record::Bags(replace(&mut self.bags, bags))),
            Record::Thing(thing) => self.things.insert(thing.uid, thing).map(Record::Thing),
            Record::Builds(class, builds) => {
                self.builds.insert(class, builds).map(|old| Record::Builds(class, old))
            }
            Record::Pool(pool) => self.pools.insert(pool.floor, pool).map(Record::Pool),
            Record::Boons(boons) => Some(Record::Boons(replace(&mut self.boons, boons))),
            Record::Lessons(lessons) => Some(Record::Lessons(replace(&mut self.lessons, lessons))),
            Record::Pens(pens) => Some(Record::Pens(replace(&mut self.pens, pens))),
            Record::Collection(entry) => self.collection.insert(entry.line, entry).map(Record::Collection),
            Record::Settings(settings) => Some(Record::Settings(replace(&mut self.settings, settings))),
            Record::Career(career) => Some(Record::Career(Box::new(replace(&mut self.career, *career)))),
            Record::Feats(feats) => Some(Record::Feats(replace(&mut self.feats, feats))),
            Record::Runs(runs) => Some(Record::Runs(Box::new(replace(&mut self.runs, *runs)))),
            Record::Fight(fight) => self.fight.replace(fight).map(Record::Fight),
            Record::Rounds(rounds) => Some(Record::Rounds(replace(&mut self.rounds, rounds))),
        }
    }

    fn remove(&mut self, key: Key) -> Option<Record> {
        match key {
            Key::Thing(uid) => self.things.remove(&uid).map(Record::Thing),
            Key::Builds(class) => self.builds.remove(&class).map(|old| Record::Builds(class, old)),
            Key::Pool(floor) => self.pools.remove(&floor).map(Record::Pool),
            Key::Collection(line) => self.collection.remove(&line).map(Record::Collection),
            Key::Fight => self.fight.take().map(Record::Fight),
            Key::Rounds => self.put(Record::Rounds(Vec::new())),
            // Every account has the other records, and no door removes them.
            _ => None,
        }
    }
}
