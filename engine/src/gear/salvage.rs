//! What a thing pays when it is dismantled.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::account::{Creature, Egg, Item, Kind};
use crate::codex::{Category, Codex};
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::units::{Currency, Tier};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Salvage(pub BTreeMap<Currency, u32>);

impl Salvage {
    pub fn add(&mut self, other: &Self) {
        for (&currency, &amount) in &other.0 {
            let sum = self.0.entry(currency).or_default();
            *sum = sum.saturating_add(amount);
        }
    }

    pub(crate) fn pay(&self, draft: &mut Draft) -> Result<(), Refusal> {
        self.0.iter().try_for_each(|(&currency, &amount)| draft.pay(currency, amount.into()))
    }
}

impl<const N: usize> From<[(Currency, u32); N]> for Salvage {
    fn from(amounts: [(Currency, u32); N]) -> Self {
        Self(amounts.into())
    }
}

/// The yield of one of `kind`.
pub fn salvage(codex: &Codex, kind: &Kind) -> Salvage {
    match *kind {
        Kind::Creature(Creature { grade, .. }) | Kind::Egg(Egg { grade, .. }) => {
            [(Currency::Ichor, codex.grade(grade).egg_ichor)].into()
        }
        Kind::Keys(keys) => {
            [(Currency::Scrap, codex.rules.key_scrap.saturating_mul(keys.boss.tier().get().into()))].into()
        }
        Kind::Consumables(_) => Salvage::default(),
        Kind::Item(item) => item_salvage(codex, &item).unwrap_or_default(),
    }
}

fn item_salvage(codex: &Codex, item: &Item) -> Option<Salvage> {
    let base = codex.catalog.base(item.base)?;
    let (rules, tier, grade) = (&codex.rules, base.tier, item.dropped_as);
    let stone = |currency| [(currency, codex.catalog.stone_yields(tier)[grade])].into();
    Some(match base.category {
        Category::Weapon | Category::Armour | Category::Accessory => {
            [(Currency::Scrap, codex.catalog.gear_yields(tier)[grade])].into()
        }
        Category::Tag => {
            let worth = tier.as_f64() * grade.rank();
            let scrap = worth * if tier == Tier::MAX { rules.tag_scrap_top } else { rules.tag_scrap };
            let essence = ((worth * rules.tag_essence) as u32).max(1);
            [(Currency::Scrap, scrap.round_ties_even() as u32), (Currency::Essence, essence)].into()
        }
        Category::Gem => stone(Currency::Dust),
        Category::Rune => stone(Currency::Essence),
        Category::Scroll => stone(Currency::Ink),
    })
}
