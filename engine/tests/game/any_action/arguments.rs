//! Random arguments for doors.

use engine::account::Thing;
use engine::codex::Category;
use engine::dice::Dice;
use engine::situation::Situation;
use engine::units::Uid;

/// How often an argument is chosen with no regard for sense.
const NONSENSE: f64 = 0.12;

pub struct Arguments<'a> {
    pub situation: Situation<'a>,
    pub dice: &'a mut Dice,
}

impl Arguments<'_> {
    pub fn one_of<T>(&mut self, options: impl IntoIterator<Item = T>) -> T {
        let mut options: Vec<_> = options.into_iter().collect();
        options.swap_remove(self.dice.below(options.len()))
    }

    /// The sensible choice if there is one, and now and then any of the others.
    pub fn mostly<T>(&mut self, sensible: Option<T>, others: impl IntoIterator<Item = T>) -> T {
        sensible.filter(|_| !self.dice.chance(NONSENSE)).unwrap_or_else(|| self.one_of(others))
    }

    /// Mostly a thing that fits; else any uid, whether it is in use, burned or not yet minted.
    pub fn uid(&mut self, fits: impl Fn(&Thing) -> bool) -> Uid {
        let account = self.situation.account;
        let fitting: Vec<_> =
            account.things.values().filter(|thing| fits(thing)).map(|thing| thing.uid).collect();
        let sensible = self.dice.pick(&fitting).copied();
        let unborn = Uid(account.bags.last_uid + 1);
        let burned = Uid(self.dice.below(unborn.0 as usize) as u32);
        self.mostly(sensible, account.things.keys().copied().chain([unborn, burned, burned, burned]))
    }

    pub fn creature(&mut self) -> Uid {
        self.uid(|thing| thing.kind.creature().is_some())
    }

    pub fn item(&mut self, fits: impl Fn(&Thing, Category) -> bool) -> Uid {
        let catalog = &self.situation.codex.catalog;
        self.uid(|thing| {
            thing.kind.item().is_some_and(|item| fits(thing, catalog.base(item.base).unwrap().category))
        })
    }

    pub fn coin(&mut self) -> bool {
        self.dice.chance(0.5)
    }
}
