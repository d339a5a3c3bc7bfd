//! What the opening is sure to give, so that no early lesson waits on luck.

use crate::account::{Foe, GearSlot, Item, Kind};
use crate::codex::{Category, Gift, Opens};
use crate::draft::Draft;
use crate::tower::commonest_egg;
use crate::units::{Floor, Grade, Tier};

#[derive(Default)]
pub(crate) struct Gifts {
    pub things: Vec<Kind>,
    pub scrap: u32,
}

/// A floor is cleared only once, so nothing need remember that its gifts were given.
pub(crate) fn gifts_for_clearing(draft: &mut Draft, cleared: Floor, foes: &[Foe]) -> Gifts {
    let catalog = &draft.codex.catalog;
    let mut gifts = Gifts::default();
    for lesson in draft.codex.lessons() {
        let (gift, grade) = match lesson.opens {
            Opens::OnClearing { floor, gift: Some(gift) } if floor == cleared => gift,
            _ => continue,
        };
        let item = |base| Kind::Item(Item::new(base, grade));
        match gift {
            Gift::Weapon => {
                let [main_hand, _] = catalog.weapons(draft.account().hero.class, Tier::MIN);
                gifts.things.extend(main_hand.map(|base| item(base.id)));
            }
            Gift::Gem => {
                let gems: Vec<_> =
                    catalog.of_tier(Tier::MIN).filter(|base| base.category == Category::Gem).collect();
                gifts.things.extend(draft.dice.pick(&gems).map(|base| item(base.id)));
            }
            Gift::Egg => gifts.things.extend(commonest_egg(foes, grade, &mut draft.dice)),
            Gift::Scrap => gifts.scrap = gifts.scrap.saturating_add(one_upgrade(draft, grade)),
        }
    }
    gifts
}

/// The price of one attempt on a first-tier weapon of `grade`, or on the better one now in hand.
fn one_upgrade(draft: &Draft, grade: Grade) -> u32 {
    let codex = draft.codex;
    let price = |grade, tier: Tier| Some(codex.grading.step_from(grade)?.gear[tier.index()]);
    let in_hand = draft.account().worn(GearSlot::MainHand);
    let in_hand = in_hand.and_then(|(_, weapon)| price(weapon.grade, codex.catalog.base(weapon.base)?.tier));
    price(grade, Tier::MIN).max(in_hand).unwrap_or(0)
}
