//! `items.csv`, and what dismantling pays.

use std::collections::BTreeMap;

use super::sheet::{Reader, Row, record};
use crate::units::{ByGrade, ClassId, Currency, ItemId, Stat, Tier, word_enum};

word_enum! {
    Category { Weapon, Armour, Accessory, Tag, Gem, Rune, Scroll }
}

impl Category {
    /// The enhancements, which are set into gear.
    pub const STONES: [Self; 3] = [Self::Gem, Self::Rune, Self::Scroll];

    pub fn is_stone(self) -> bool {
        Self::STONES.contains(&self)
    }

    /// What it is graded with.
    pub fn material(self) -> Currency {
        match self {
            Self::Weapon | Self::Armour | Self::Accessory | Self::Tag => Currency::Scrap,
            Self::Gem => Currency::Dust,
            Self::Rune => Currency::Essence,
            Self::Scroll => Currency::Ink,
        }
    }
}

word_enum! {
    /// The kind of slot that a piece fits.
    ItemSlot { MainHand, OffHand, Head, Chest, Gloves, Feet, Accessory, Tag }
}

impl ItemSlot {
    pub const ARMOUR: [Self; 4] = [Self::Head, Self::Chest, Self::Gloves, Self::Feet];
}

record! {
    /// One tier of one family, before it has a grade.
    pub struct Base {
        id: ItemId = "Item_ID",
        category: Category = "Category",
        family: String = "Family",
        slot: Option<ItemSlot> = "Slot",
        class: Option<ClassId> = "Class",
        name: String = "Name",
        tier: Tier = "Tier",
        level: u8 = "Level_Req",
        stat: Option<Stat> = "Stat",
        coefficient: Option<f64> = "Coefficient",
        flavor: String = "Flavor_Text",
    }
}

record! {
    pub(super) struct Yields {
        tier: Tier = "Tier",
        amounts: ByGrade<u32> = "",
    }
}

#[derive(Debug, Clone)]
pub struct Catalog {
    /// Sorted by ID.
    bases: Vec<Base>,
    /// Where each tier's bases are in that list.
    tiers: Vec<Vec<usize>>,
    gear_yields: Vec<Yields>,
    stone_yields: Vec<Yields>,
}

impl Catalog {
    pub(super) fn load<'a>(reader: &'a Reader<'a>) -> Option<Self> {
        let yields =
            |file| reader.table(file).covering("Tier", Tier::all(), |row: &Yields| row.tier).into_values();
        let (gear_yields, stone_yields) = (yields("dismantle.csv"), yields("dismantle_stones.csv"));
        let table = reader.table("items.csv").keyed("Item_ID", |base: &Base| base.id);
        table.iter().for_each(check_base);

        let mut families: BTreeMap<&str, Vec<Tier>> = BTreeMap::new();
        for base in table.whole()? {
            families.entry(&base.family).or_default().push(base.tier);
        }
        for (family, mut tiers) in families {
            tiers.sort();
            table.require(
                tiers.into_iter().eq(Tier::all()),
                format_args!("{family} needs one row for each tier"),
            );
        }
        for category in Category::ALL {
            table.require(
                table.iter().any(|base| base.category == category),
                format_args!("there is no {category}"),
            );
        }
        let bases = table.into_values()?;
        let tiers = Tier::all().map(|tier| (0..bases.len()).filter(|&at| bases[at].tier == tier).collect());
        Some(Self { tiers: tiers.collect(), bases, gear_yields: gear_yields?, stone_yields: stone_yields? })
    }

    pub fn bases(&self) -> &[Base] {
        &self.bases
    }

    pub fn base(&self, id: ItemId) -> Option<&Base> {
        self.bases.binary_search_by_key(&id, |base| base.id).ok().map(|index| &self.bases[index])
    }

    pub fn of_tier(&self, tier: Tier) -> impl Iterator<Item = &Base> {
        self.tiers[tier.index()].iter().map(|&at| &self.bases[at])
    }

    pub fn find(&self, category: Category, stat: Stat, tier: Tier) -> Option<&Base> {
        self.of_tier(tier).find(|base| base.category == category && base.stat == Some(stat))
    }

    /// A class's main hand and off hand.
    pub fn weapons(&self, class: ClassId, tier: Tier) -> [Option<&Base>; 2] {
        [ItemSlot::MainHand, ItemSlot::OffHand]
            .map(|hand| self.of_tier(tier).find(|base| base.class == Some(class) && base.slot == Some(hand)))
    }

    pub fn gear_yields(&self, tier: Tier) -> &ByGrade<u32> {
        &self.gear_yields[tier.index()].amounts
    }

    pub fn stone_yields(&self, tier: Tier) -> &ByGrade<u32> {
        &self.stone_yields[tier.index()].amounts
    }
}

fn check_base(base: &Row<Base>) {
    let category = base.category;
    let slots: &[ItemSlot] = match category {
        Category::Weapon => &[ItemSlot::MainHand, ItemSlot::OffHand],
        Category::Armour => &ItemSlot::ARMOUR,
        Category::Accessory => &[ItemSlot::Accessory],
        Category::Tag => &[ItemSlot::Tag],
        Category::Gem | Category::Rune | Category::Scroll => &[],
    };
    let fits = base.slot.map_or(slots.is_empty(), |slot| slots.contains(&slot));
    base.require(fits, "Slot", format_args!("does not suit the category {category}"));
    base.require(
        base.class.is_some() == (category == Category::Weapon),
        "Class",
        "weapons have one; nothing else does",
    );
    base.require(
        base.stat.is_some() == (category != Category::Scroll),
        "Stat",
        "everything but a scroll has one",
    );
    let flat = !matches!(category, Category::Rune | Category::Scroll);
    base.require(
        base.coefficient.is_some() == flat,
        "Coefficient",
        "everything but a rune or scroll has one",
    );
}
