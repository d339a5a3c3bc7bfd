//! A piece of gear or a tag, with all that is set into it.

use std::fmt::{self, Display, Formatter};

use crate::account::{Creature, Enchantment, Item, Place, Thing};
use crate::codex::{Band, Base, Category, Codex};
use crate::stats::Bonuses;
use crate::units::{Grade, Stat, Uid, round};

/// What one implicit, gem, rune or enchantment adds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Modifier {
    pub stat: Stat,
    pub band: Band,
    /// Points if Flat, and otherwise a fraction.
    pub value: f64,
}

impl Modifier {
    /// A scroll has none until it is applied.
    pub fn of(codex: &Codex, item: &Item) -> Option<Self> {
        let base = codex.catalog.base(item.base)?;
        match base.category {
            Category::Scroll => item.enchantment.map(Self::from),
            Category::Rune => Some(Self {
                stat: base.stat?,
                band: Band::Increased,
                value: codex.rules.rune_share(base.tier, item.grade),
            }),
            _ => {
                let (stat, points) = codex.rules.implicit(base, item.grade)?;
                Some(Self { stat, band: Band::Flat, value: points.into() })
            }
        }
    }

    /// Its size alone, such as `+12` or `8.4% more`.
    pub fn figure(&self) -> String {
        let tenths = round(self.value * 1000.0);
        match self.band {
            Band::Flat => format!("+{}", round(self.value)),
            Band::Increased => format!("+{}.{}%", tenths / 10, tenths % 10),
            Band::More => format!("{}.{}% more", tenths / 10, tenths % 10),
        }
    }

    fn add_to(self, bonuses: &mut Bonuses) {
        let bonus = &mut bonuses[self.stat];
        *match self.band {
            Band::Flat => &mut bonus.flat,
            Band::Increased => &mut bonus.increased,
            Band::More => &mut bonus.more,
        } += self.value;
    }
}

impl From<Enchantment> for Modifier {
    fn from(Enchantment { stat, band, amount }: Enchantment) -> Self {
        Self { stat, band, value: f64::from(amount) / if band == Band::Flat { 1.0 } else { 1000.0 } }
    }
}

impl Display for Modifier {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.figure(), self.stat)
    }
}

/// A gem, rune or scroll in its socket.
#[derive(Debug, Clone, Copy)]
pub struct Stone<'a> {
    pub uid: Uid,
    pub base: &'a Base,
    pub grade: Grade,
    pub modifier: Modifier,
}

#[derive(Debug, Clone)]
pub struct Piece<'a> {
    pub uid: Uid,
    pub base: &'a Base,
    pub grade: Grade,
    pub implicit: Modifier,
    pub stones: Vec<Stone<'a>>,
    pub soul: Option<(Uid, Creature)>,
}

impl<'a> Piece<'a> {
    /// Reads `host` as a piece, if it is one, and finds what it holds `among` other things.
    pub fn gather<'t>(
        codex: &'a Codex,
        host: &Thing,
        among: impl IntoIterator<Item = &'t Thing>,
    ) -> Option<Self> {
        let Stone { uid, base, grade, modifier } =
            read(codex, host).filter(|item| !item.base.category.is_stone())?;
        let mut piece = Self { uid, base, grade, implicit: modifier, stones: Vec::new(), soul: None };
        for thing in among {
            if thing.place == Place::Socket(uid) {
                piece.stones.extend(read(codex, thing));
            } else if thing.place == Place::Soul(uid) {
                piece.soul = thing.kind.creature().map(|&creature| (thing.uid, creature));
            }
        }
        Some(piece)
    }

    pub fn stones_of(&self, category: Category) -> impl Iterator<Item = &Stone<'a>> {
        self.stones.iter().filter(move |stone| stone.base.category == category)
    }

    /// Its implicit, and those of its stones that a wearer of `level` can use.
    pub fn bonuses(&self, level: u32) -> Bonuses {
        let mut bonuses = Bonuses::default();
        self.implicit.add_to(&mut bonuses);
        let alive = self.stones.iter().filter(|stone| u32::from(stone.base.level) <= level);
        alive.for_each(|stone| stone.modifier.add_to(&mut bonuses));
        bonuses
    }

    /// Whether a percentage would find nothing to multiply. A tag's multiplies the whole creature.
    pub fn wastes(&self, modifier: Modifier) -> bool {
        let is_local = self.base.category != Category::Tag;
        is_local && modifier.band != Band::Flat && self.bonuses(u32::MAX)[modifier.stat].flat == 0.0
    }
}

fn read<'a>(codex: &'a Codex, thing: &Thing) -> Option<Stone<'a>> {
    let item = thing.kind.item()?;
    let base = codex.catalog.base(item.base)?;
    Some(Stone { uid: thing.uid, base, grade: item.grade, modifier: Modifier::of(codex, item)? })
}
