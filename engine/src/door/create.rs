//! The one door that needs no character.

use serde::{Deserialize, Serialize};

use super::Report;
use crate::account::{
    Bags, ClassSoul, Creature, GearSlot, Gender, Hero, Item, Kind, Name, PartySlot, Place, Record,
};
use crate::codex::{Class, Codex};
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::tower::refill;
use crate::units::{ClassId, Floor, Grade, Tier};

/// Whether the name is free is for the store to say.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Create {
    pub class: ClassId,
    pub name: String,
}

impl Create {
    pub fn judge<'a>(&self, codex: &'a Codex) -> Result<(Hero, &'a Class), Refusal> {
        let class = codex.class(self.class).filter(|class| class.starters.is_some());
        let class = class.ok_or(Refusal::BadClass { class: self.class })?;
        let name = Name::judge(codex, &self.name).map_err(|reason| Refusal::BadName { reason })?;
        Ok((Hero { name, xp: 0, class: class.id, classes: [(class.id, ClassSoul::default())].into() }, class))
    }
}

/// Gives a new account its bags, starters, weapons and first floor.
pub(super) fn furnish(draft: &mut Draft, class: &Class) -> Result<Report, Refusal> {
    let codex = draft.codex;
    draft.put(Record::Hero(draft.account().hero.clone()));
    draft.put(Record::Climb(draft.account().climb.clone()));
    let (inventory_slots, soul_slots) = (codex.rules.inventory_slots, codex.rules.soul_bag_slots);
    draft.put(Record::Bags(Bags { inventory_slots, soul_slots, ..Bags::default() }));

    for (form, slot) in class.starters.into_iter().flatten().zip(PartySlot::ALL) {
        let gender = Gender::ALL[draft.dice.below(Gender::COUNT)];
        let starter = Creature { form, grade: Grade::Worn, gender, mutant: false, xp: 0 };
        draft.mint(Kind::Creature(starter), Place::Party(slot));
    }
    let weapons = codex.catalog.weapons(class.id, Tier::MIN).into_iter().flatten();
    for (base, slot) in weapons.zip([GearSlot::MainHand, GearSlot::OffHand]) {
        draft.mint(Kind::Item(Item::new(base.id, Grade::Worn)), Place::Worn(slot));
    }
    refill(draft, Floor::MIN);
    Ok(Report::Done)
}
