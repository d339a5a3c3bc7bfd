//! The append-only history that an account's balances can be checked against.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::Account;
use crate::units::{ClassId, Currency, Uid};

/// Something whose movements are recorded. Its text is the store's key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Book {
    Currency(Currency),
    AccountXp,
    ClassXp(ClassId),
    CreatureXp(Uid),
    /// How many there are under a uid: its birth adds, and its end takes them away again.
    Life(Uid),
}

impl Display for Book {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Currency(currency) => write!(f, "currency/{currency}"),
            Self::AccountXp => f.write_str("xp/account"),
            Self::ClassXp(class) => write!(f, "xp/class/{class}"),
            Self::CreatureXp(uid) => write!(f, "xp/creature/{uid}"),
            Self::Life(uid) => write!(f, "life/{uid}"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub book: Book,
    pub amount: i64,
}

impl Account {
    /// What each book's entries must sum to. A book that is not listed sums to zero.
    pub fn balances(&self) -> BTreeMap<Book, i64> {
        let currencies =
            Currency::ALL.map(|currency| (Book::Currency(currency), self.wallet.balance(currency) as i64));
        let classes = self.hero.classes.iter().map(|(&class, soul)| (Book::ClassXp(class), soul.xp.into()));
        let things = self.things.values().flat_map(|thing| {
            let xp = thing.kind.creature().map_or(0, |creature| creature.xp);
            [(Book::Life(thing.uid), thing.kind.count().into()), (Book::CreatureXp(thing.uid), xp.into())]
        });
        let books = currencies
            .into_iter()
            .chain([(Book::AccountXp, self.hero.xp as i64)])
            .chain(classes)
            .chain(things);
        books.filter(|&(_, balance)| balance != 0).collect()
    }
}
