//! Creating the character: the one door that needs none.

use serde::{Deserialize, Serialize};

use super::{Outcome, Report, transact};
use crate::account::{
    Account, Bags, Billing, Creature, GearSlot, Gender, Hero, Item, Kind, Name, PartySlot, Place, Record,
    ResetCarryover, Wallet,
};
use crate::codex::{Class, Codex};
use crate::draft::{Draft, Moment};
use crate::refusal::Refusal;
use crate::tower::refill;
use crate::units::{ClassId, Currency, Floor, Grade, Tier};

const MINUTE_MILLIS: u64 = 60 * 1000;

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
        Ok((Hero::new(name, class.id), class))
    }

    /// Makes the character, who inherits whatever a reset has left.
    pub fn create_character(
        &self,
        codex: &Codex,
        carryover: &ResetCarryover,
        moment: Moment,
    ) -> Result<(Account, Outcome), Refusal> {
        let (hero, class) = self.judge(codex)?;
        let mut account = Account::new(hero);
        let outcome = transact(codex, &mut account, moment, |draft| {
            inherit(draft, carryover)?;
            count_the_claim(draft)?;
            give_starting_items(draft, class)
        })?;
        Ok((account, outcome))
    }
}

/// The paid Wraithgold never left the ledger, so it is not entered again.
fn inherit(draft: &mut Draft, carryover: &ResetCarryover) -> Result<(), Refusal> {
    let currency = Currency::Wraithgold;
    if carryover.billing.paid_wraithgold > 0 {
        let wallet = Wallet::default().moved(currency, carryover.billing.paid_wraithgold.cast_signed());
        draft.put(Record::Wallet(wallet.ok_or(Refusal::WalletFull { currency })?));
    }
    draft.put(Record::Billing(carryover.billing));
    draft.put(Record::Settings(carryover.settings));
    carryover.collection.iter().for_each(|&collection| draft.put(Record::Collection(collection)));
    if !carryover.paid_runs.is_empty() {
        draft.edit_runs(|runs| runs.paid.clone_from(&carryover.paid_runs));
    }
    draft.edit_climb(|climb| climb.battles = carryover.battles);
    draft.edit_bags(|bags| bags.last_uid = carryover.last_uid);
    Ok(())
}

fn count_the_claim(draft: &mut Draft) -> Result<(), Refusal> {
    let (rules, now) = (&draft.codex.rules, draft.now());
    let each = u64::from(rules.name_claim_minutes) * MINUTE_MILLIS;
    let Billing { names_settled, .. } = draft.account().billing;
    let owed = names_settled.millis_since(now) + each;
    let excess = owed.saturating_sub(each * u64::from(rules.name_claims));
    if excess > 0 {
        return Err(Refusal::NameTooSoon { minutes: excess.div_ceil(MINUTE_MILLIS) });
    }
    draft.edit_billing(|billing| billing.names_settled = now.plus_millis(owed));
    Ok(())
}

/// Gives a new account its bags, starters, weapons and first floor.
fn give_starting_items(draft: &mut Draft, class: &Class) -> Result<Report, Refusal> {
    let codex = draft.codex;
    draft.put(Record::Hero(draft.account().hero.clone()));
    let (inventory_slots, soul_slots) = (codex.rules.inventory_slots, codex.rules.soul_bag_slots);
    draft.edit_bags(|bags| {
        *bags = Bags { inventory_slots, soul_slots, last_uid: bags.last_uid, ..Bags::default() }
    });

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
