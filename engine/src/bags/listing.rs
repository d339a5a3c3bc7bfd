//! Which of a bag's contents are shown, and in what order.

use std::cmp::{Ordering, Reverse};

use crate::account::{Account, ClassSoul, Kind, Thing};
use crate::codex::{Bag, Category, Codex, Form};
use crate::effect::Move;
use crate::units::{ClassId, Grade, Tier, Type, Uid, word_enum};

/// What fills a slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Occupant {
    Class(ClassId),
    Thing(Uid),
}

impl Occupant {
    pub fn uid(self) -> Option<Uid> {
        match self {
            Self::Class(_) => None,
            Self::Thing(uid) => Some(uid),
        }
    }
}

word_enum! {
    /// A bag's categories, in their usual order.
    BagTab {
        Weapons, Armour, Accessories, Tags, Gems, Runes, Scrolls, Keys,
        ClassSouls = "Class souls", Creatures, Eggs, Consumables,
    }
}

impl BagTab {
    pub fn bag(self) -> Bag {
        if self < Self::ClassSouls { Bag::Inventory } else { Bag::Souls }
    }

    /// An item that the codex no longer has is on none.
    pub fn of(codex: &Codex, kind: &Kind) -> Option<Self> {
        Some(match kind {
            Kind::Creature(_) => Self::Creatures,
            Kind::Egg(_) => Self::Eggs,
            Kind::Keys(_) => Self::Keys,
            Kind::Consumables(_) => Self::Consumables,
            Kind::Item(item) => match codex.catalog.base(item.base)?.category {
                Category::Weapon => Self::Weapons,
                Category::Armour => Self::Armour,
                Category::Accessory => Self::Accessories,
                Category::Tag => Self::Tags,
                Category::Gem => Self::Gems,
                Category::Rune => Self::Runes,
                Category::Scroll => Self::Scrolls,
            },
        })
    }
}

word_enum! {
    /// Something that a line's kit can do, in any move at any version.
    Ability { Attack, Heal, Buff, Debuff }
}

impl Ability {
    fn is_in(self, action: &Move) -> bool {
        let casts = |hostile| {
            action.effect.acts().any(|act| act.verb.status().is_some() && act.who.is_hostile() == hostile)
        };
        match self {
            Self::Attack => action.is_attack(),
            Self::Heal => action.heals(),
            Self::Buff => casts(false),
            Self::Debuff => casts(true),
        }
    }
}

word_enum! {
    /// `Level` reads an item's tier. Every order falls back on `Kind`, the usual one.
    #[derive(Default)]
    Order { #[default] Kind, Grade, Level, Name, Newest }
}

/// One bag's filters and order. An empty filter passes everything, and any other each of its choices.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Listing {
    pub tab: Option<BagTab>,
    pub grades: Vec<Grade>,
    pub tiers: Vec<Tier>,
    pub types: Vec<Type>,
    pub abilities: Vec<Ability>,
    pub new_only: bool,
    pub search: String,
    pub order: Order,
}

impl Listing {
    /// How many filters are set, apart from the tab and the search, which are always in view.
    pub fn filter_count(&self) -> usize {
        self.grades.len()
            + self.tiers.len()
            + self.types.len()
            + self.abilities.len()
            + usize::from(self.new_only)
    }

    /// `name` says what the player sees a thing called.
    pub fn list(
        &self,
        codex: &Codex,
        account: &Account,
        bag: Bag,
        name: fn(&Codex, &Thing) -> String,
    ) -> Vec<Occupant> {
        let classes = account.hero.classes.iter().filter(|_| bag == Bag::Souls);
        let classes = classes.map(|(&class, soul)| Label::of_class(codex, class, soul));
        let things = account.in_bag(bag).map(|thing| Label::of_thing(codex, thing, name(codex, thing)));
        let search = self.search.to_lowercase();
        let mut labels: Vec<_> = classes
            .chain(things)
            .filter(|label| self.admits(codex, label) && label.answers_to(codex, &search))
            .collect();
        labels.sort_unstable_by(|a, b| {
            let first = match self.order {
                Order::Kind => Ordering::Equal,
                Order::Grade => b.grade.cmp(&a.grade),
                Order::Level => b.level.cmp(&a.level),
                Order::Name => a.name.cmp(&b.name),
                Order::Newest => b.occupant.uid().cmp(&a.occupant.uid()),
            };
            first.then_with(|| a.usual_place().cmp(&b.usual_place()))
        });
        labels.into_iter().map(|label| label.occupant).collect()
    }

    fn admits(&self, codex: &Codex, label: &Label) -> bool {
        fn any<T: Copy>(choices: &[T], fits: impl Fn(T) -> bool) -> bool {
            choices.is_empty() || choices.iter().copied().any(fits)
        }
        let line = label.form.and_then(|form| codex.roster.line(form.id.line));
        let moves = || line.into_iter().flat_map(|line| &line.kit).flat_map(|slot| &slot.versions);
        (label.new || !self.new_only)
            && any(self.tab.as_slice(), |tab| label.tab == Some(tab))
            && any(&self.grades, |grade| label.grade == Some(grade))
            && any(&self.tiers, |tier| label.level == tier.get())
            && any(&self.types, |kind| label.form.is_some_and(|form| form.types().contains(kind)))
            && any(&self.abilities, |ability| moves().any(|action| ability.is_in(action)))
    }
}

/// All that filters and orders read of one occupant.
struct Label<'a> {
    occupant: Occupant,
    name: String,
    tab: Option<BagTab>,
    grade: Option<Grade>,
    /// A level, a tier, or 0 for what has neither.
    level: u8,
    form: Option<&'a Form>,
    mutant: bool,
    new: bool,
}

impl<'a> Label<'a> {
    fn of_class(codex: &Codex, id: ClassId, soul: &ClassSoul) -> Self {
        let name = codex.class(id).map(|class| class.stages[soul.stage.index()].name.to_lowercase());
        Self {
            occupant: Occupant::Class(id),
            name: name.unwrap_or_default(),
            tab: Some(BagTab::ClassSouls),
            grade: Some(soul.grade),
            level: codex.level(soul.xp).get(),
            form: None,
            mutant: false,
            new: false,
        }
    }

    fn of_thing(codex: &'a Codex, thing: &Thing, name: String) -> Self {
        let (level, form) = match &thing.kind {
            Kind::Creature(creature) => (codex.level(creature.xp).get(), codex.roster.form(creature.form)),
            Kind::Egg(egg) => (0, codex.roster.form(egg.hatches)),
            Kind::Item(item) => (codex.catalog.base(item.base).map_or(0, |base| base.tier.get()), None),
            Kind::Keys(keys) => (keys.boss.tier().get(), None),
            Kind::Consumables(_) => (0, None),
        };
        Self {
            occupant: Occupant::Thing(thing.uid),
            name: name.to_lowercase(),
            tab: BagTab::of(codex, &thing.kind),
            grade: thing.kind.grade(),
            level,
            form,
            mutant: thing.kind.creature().is_some_and(|creature| creature.mutant),
            new: thing.new,
        }
    }

    /// Whether each word is found in its names, its grade or its types. Moves are not read: a sweep takes
    /// all that is listed, and "Serpent" must not list what is merely good against one.
    fn answers_to(&self, codex: &Codex, search: &str) -> bool {
        search.split_whitespace().all(|word| {
            let line = self.form.and_then(|form| codex.roster.line(form.id.line)).map(|line| line.name());
            let names = self.form.map(|form| form.name.as_str()).into_iter().chain(line);
            let types = self.form.into_iter().flat_map(Form::type_list).map(Type::word);
            let tags = types.chain(self.grade.map(Grade::word)).chain(self.mutant.then_some("Mutant"));
            let mut others = names.chain(tags.map(|tag| -> &str { tag }));
            self.name.contains(word) || others.any(|other| other.to_lowercase().contains(word))
        })
    }

    fn usual_place(&self) -> impl Ord {
        let line = self.form.map(|form| &form.line_key);
        (self.tab, !self.mutant, Reverse((self.level, self.grade)), line, &self.name, self.occupant.uid())
    }
}
