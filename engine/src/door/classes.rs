//! Unlocking a class, and switching to one.

use serde::{Deserialize, Serialize};

use super::{Door, Rearrangement, Report};
use crate::account::{ClassSoul, GearSlot, Item, Kind, Place};
use crate::codex::Bag;
use crate::draft::Draft;
use crate::gear::{Price, Refit};
use crate::refusal::{GearError, Refusal};
use crate::situation::Situation;
use crate::units::{ClassId, Grade, System, Tier};

/// Buys a class soul and the class's first two weapons.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BuyClass {
    pub class: ClassId,
}

impl Door for BuyClass {
    const SYSTEM: Option<System> = Some(System::Classes);
    const PRICED: bool = true;

    type Verdict = (Price, Vec<Item>);

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Self::Verdict, Refusal> {
        let class = codex.class(self.class).ok_or_else(|| Refusal::not_in_codex(self.class))?;
        GearError::ClassOwned.unless(!account.hero.classes.contains_key(&class.id))?;
        let price = Price(vec![class.price]);
        price.require(&account.wallet)?;
        let bases = codex.catalog.weapons(class.id, Tier::MIN).into_iter().flatten();
        let weapons: Vec<_> = bases.map(|base| Item::new(base.id, Grade::Worn)).collect();
        for (bag, needed) in [(Bag::Inventory, weapons.len()), (Bag::Souls, 1)] {
            GearError::require_room(bag, needed, account.room(bag))?;
        }
        Ok((price, weapons))
    }

    fn commit(&self, (price, weapons): Self::Verdict, draft: &mut Draft) -> Result<Report, Refusal> {
        price.charge(draft, 1)?;
        draft.edit_hero(|hero| hero.classes.extend([(self.class, ClassSoul::default())]));
        for weapon in weapons {
            draft.mint(Kind::Item(weapon), Place::Bag);
        }
        Ok(Report::Done)
    }
}

/// Takes up another class. The eight gear slots return to the inventory; tags stay.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SwitchClass {
    pub class: ClassId,
}

impl Rearrangement for SwitchClass {
    fn arrange(&self, refit: &mut Refit) -> Result<(), Refusal> {
        GearError::ClassNotOwned.unless(refit.hero.classes.contains_key(&self.class))?;
        GearError::AlreadyThere.unless(refit.hero.class != self.class)?;
        refit.hero.class = self.class;
        GearSlot::ALL.into_iter().for_each(|slot| refit.vacate(Place::Worn(slot)));
        Ok(())
    }
}
