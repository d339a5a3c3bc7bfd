//! Everything that one player has.
//!
//! An account is a set of [`Record`]s, and changes only by [`Account::apply`]. The store keeps a row
//! for each record; the server and the browser apply the same changes to their own copies.

mod bags;
mod billing;
mod boons;
mod build;
mod career;
mod carryover;
mod climb;
mod collection;
mod feats;
mod fittings;
mod hero;
mod hotkeys;
mod ledger;
mod lessons;
mod name;
mod pace;
mod pens;
mod record;
mod runs;
mod settings;
mod thing;
mod wallet;

use std::collections::BTreeMap;

pub use bags::{Bags, DropFilter, Overflow};
pub use billing::{Billing, Provenance};
pub use boons::{BoonPeriod, Boons};
pub use build::Build;
pub use career::{Career, Glicko, Mode, ModeRecord, Portrait, Prize};
pub use carryover::ResetCarryover;
pub use climb::{Abyss, Climb, Fight, Foe, PlayedRound, Pool, Purpose, Spawn, Spot};
pub use collection::{CollectionEntry, Knowledge};
pub use feats::Feats;
pub use fittings::{Enchantment, Slot, TagSlot};
pub use hero::{ClassSoul, Hero};
pub use hotkeys::{BattleKeys, Hotkey, Hotkeys};
pub use ledger::{Book, Entry};
pub use lessons::{LessonState, Lessons};
pub use name::{Name, NameFault};
pub use pace::Pace;
pub use pens::{Meter, Pen, Pens};
pub use record::{Change, Key, Record};
pub use runs::{Difficulty, Offer, Path, Period, Relic, Reward, Run, RunEnding, RunMember, RunScore, Runs};
use serde::{Deserialize, Serialize};
pub use settings::{
    Accessibility, Audio, Display, FrameRate, Goal, Guidance, OnDeath, OutOfKeys, Play, Privacy,
    SettingFault, Settings,
};
pub use thing::{Consumables, Creature, Egg, GearSlot, Gender, Item, Keys, Kind, PartySlot, Place, Thing};
pub use wallet::Wallet;

use crate::units::{ClassId, Floor, LineId, Uid};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub hero: Hero,
    pub climb: Climb,
    pub wallet: Wallet,
    #[serde(rename = "dealings")]
    pub billing: Billing,
    pub bags: Bags,
    pub things: BTreeMap<Uid, Thing>,
    /// By class and number.
    pub builds: BTreeMap<ClassId, BTreeMap<u8, Build>>,
    pub pools: BTreeMap<Floor, Pool>,
    pub boons: Boons,
    pub lessons: Lessons,
    pub pens: Pens,
    #[serde(rename = "lore")]
    pub collection: BTreeMap<LineId, CollectionEntry>,
    pub settings: Settings,
    pub career: Career,
    pub feats: Feats,
    #[serde(default)]
    pub runs: Runs,
    pub fight: Option<Fight>,
    /// The rounds of `fight` so far.
    pub rounds: Vec<PlayedRound>,
}

impl Account {
    pub(crate) fn new(hero: Hero) -> Self {
        Self {
            hero,
            climb: Climb::default(),
            wallet: Wallet::default(),
            billing: Billing::default(),
            bags: Bags::default(),
            things: BTreeMap::new(),
            builds: BTreeMap::new(),
            pools: BTreeMap::new(),
            boons: Boons::default(),
            lessons: Lessons::new(),
            pens: Pens::default(),
            collection: BTreeMap::new(),
            settings: Settings::default(),
            career: Career::default(),
            feats: Feats::default(),
            runs: Runs::default(),
            fight: None,
            rounds: Vec::new(),
        }
    }

    pub fn things_at(&self, place: Place) -> impl Iterator<Item = &Thing> {
        self.things.values().filter(move |thing| thing.place == place)
    }

    pub fn creature(&self, uid: Uid) -> Option<&Creature> {
        self.things.get(&uid)?.kind.creature()
    }

    /// A creature that can feed or advance: one that is neither in a pen nor waiting for room.
    pub fn creature_at_hand(&self, uid: Uid) -> Option<&Creature> {
        let thing = self.things.get(&uid)?;
        thing.kind.creature().filter(|_| !matches!(thing.place, Place::Pen(..) | Place::Held { .. }))
    }

    pub fn party_member(&self, slot: PartySlot) -> Option<(Uid, &Creature)> {
        self.things_at(Place::Party(slot)).find_map(|thing| Some((thing.uid, thing.kind.creature()?)))
    }

    pub fn worn(&self, slot: GearSlot) -> Option<(Uid, &Item)> {
        self.things_at(Place::Worn(slot)).find_map(|thing| Some((thing.uid, thing.kind.item()?)))
    }

    /// The stack of keys to one boss, whether in the bag or held.
    pub fn keys_to(&self, boss: Floor) -> Option<(&Thing, Keys)> {
        self.things.values().find_map(|thing| match thing.kind {
            Kind::Keys(keys) if keys.boss == boss => Some((thing, keys)),
            _ => None,
        })
    }

    /// The run and the path that the fight under way belongs to.
    pub fn run_fight(&self) -> Option<(&Run, &Path)> {
        let Purpose::Run { path } = self.fight.as_ref()?.purpose else { return None };
        let run = self.runs.latest.as_ref()?;
        Some((run, run.path(path)?))
    }

    pub fn key_count(&self, boss: Floor) -> u32 {
        self.keys_to(boss).map_or(0, |(_, keys)| keys.count)
    }
}
