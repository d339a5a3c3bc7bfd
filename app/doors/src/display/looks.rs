//! What things are called and how they are coloured.

use engine::account::{Account, Kind, Thing};
use engine::codex::{Codex, Consumable};
use engine::units::{Floor, Grade, Rarity, Type, Uid};

use crate::display::art::{self, Size};

/// A thing's name, tile and grade.
#[derive(Debug, Clone, PartialEq)]
pub struct Looks {
    pub name: String,
    pub tile: String,
    pub grade: Option<Grade>,
}

impl Looks {
    /// A thing that the codex no longer has still shows, under its ID.
    pub fn of(codex: &Codex, kind: &Kind) -> Self {
        let (name, tile) = match kind {
            Kind::Creature(creature) => {
                let name = codex
                    .roster
                    .form(creature.form)
                    .map_or_else(|| creature.form.to_string(), |form| form.name.clone());
                (name, art::creature(creature.form, creature.mutant, Size::Tile))
            }
            Kind::Egg(egg) => match codex.roster.form(egg.hatches) {
                Some(form) if egg.mutant => (format!("Mutant {} Egg", form.name), art::egg(form.primary)),
                Some(form) => (format!("{} Egg", form.name), art::egg(form.primary)),
                None => (format!("{} Egg", egg.hatches), art::egg(Type::Beast)),
            },
            Kind::Item(item) => match codex.catalog.base(item.base) {
                Some(base) => (base.name.clone(), art::item(base)),
                None => (item.base.to_string(), art::token("scrap")),
            },
            Kind::Keys(keys) => (key_name(codex, keys.boss), art::token("key")),
            Kind::Consumables(stack) => (stack.of.to_string(), art::token(consumable_token(stack.of))),
        };
        Self { name, tile, grade: kind.grade() }
    }

    /// A creature goes by its nickname, if it has one.
    pub fn of_thing(codex: &Codex, thing: &Thing) -> Self {
        let looks = Self::of(codex, &thing.kind);
        Self {
            name: thing.nickname.as_ref().map_or(looks.name, |nickname| nickname.as_str().to_owned()),
            ..looks
        }
    }

    /// `None` for a thing that the account no longer has.
    pub fn of_uid(codex: &Codex, account: &Account, uid: Uid) -> Option<Self> {
        Some(Self::of_thing(codex, account.things.get(&uid)?))
    }

    /// `Cowl (Rare)`.
    pub fn graded_name(&self) -> String {
        self.grade.map_or_else(|| self.name.clone(), |grade| format!("{} ({grade})", self.name))
    }
}

fn consumable_token(consumable: Consumable) -> &'static str {
    match consumable {
        Consumable::BloodPellet => "blood-pellet",
        Consumable::Mutagen => "mutagen",
        Consumable::EssenceOfPower(_) => "essence-of-power",
    }
}

fn key_name(codex: &Codex, boss: Floor) -> String {
    let zone = &codex.floors.zone(boss).name;
    if codex.is_apex(boss) { format!("{zone} Key {boss}") } else { format!("{zone} Key") }
}

/// The class that sets `--grade`.
pub fn grade_class(grade: Grade) -> String {
    format!("grade-{}", grade.word().to_lowercase())
}

/// Rarity is never written. It borrows the colours of Common to Legendary.
pub fn rarity_class(rarity: Rarity) -> String {
    format!("rarity-{}", rarity.index() + 1)
}
