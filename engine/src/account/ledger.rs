//! The append-only history that an account's balances can be checked against.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::{Account, Provenance};
use crate::units::{ClassId, Currency, ParseError, Uid};

/// Something whose movements are recorded. Its text is the store's key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Book {
    /// Of Wraithgold, only what was earned.
    Currency(Currency),
    PaidWraithgold,
    AccountXp,
    ClassXp(ClassId),
    CreatureXp(Uid),
    /// How many there are under a uid: its birth adds, and its end takes them away again.
    Life(Uid),
}

impl Display for Book {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Currency(Currency::Wraithgold) => write!(f, "currency/Wraithgold/{}", Provenance::Earned),
            Self::PaidWraithgold => write!(f, "currency/Wraithgold/{}", Provenance::Paid),
            Self::Currency(currency) => write!(f, "currency/{currency}"),
            Self::AccountXp => f.write_str("xp/account"),
            Self::ClassXp(class) => write!(f, "xp/class/{class}"),
            Self::CreatureXp(uid) => write!(f, "xp/creature/{uid}"),
            Self::Life(uid) => write!(f, "life/{uid}"),
        }
    }
}

impl FromStr for Book {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let unknown = || ParseError::new(text, "a book of the ledger");
        let uid = |number: &str| number.parse().map(Uid).map_err(|_| unknown());
        match text.split('/').collect::<Vec<_>>()[..] {
            ["currency", "Wraithgold", provenance] => Ok(match provenance.parse()? {
                Provenance::Earned => Self::Currency(Currency::Wraithgold),
                Provenance::Paid => Self::PaidWraithgold,
            }),
            ["currency", currency] => currency.parse().map(Self::Currency),
            ["xp", "account"] => Ok(Self::AccountXp),
            ["xp", "class", class] => class.parse().map(Self::ClassXp),
            ["xp", "creature", number] => uid(number).map(Self::CreatureXp),
            ["life", number] => uid(number).map(Self::Life),
            _ => Err(unknown()),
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
        let currencies = Currency::ALL.map(|currency| {
            let held = match currency {
                Currency::Wraithgold => self.wraithgold(Provenance::Earned),
                _ => self.wallet.balance(currency),
            };
            (Book::Currency(currency), held as i64)
        });
        let classes = self.hero.classes.iter().map(|(&class, soul)| (Book::ClassXp(class), soul.xp.into()));
        let things = self.things.values().flat_map(|thing| {
            let xp = thing.kind.creature().map_or(0, |creature| creature.xp);
            [(Book::Life(thing.uid), thing.kind.count().into()), (Book::CreatureXp(thing.uid), xp.into())]
        });
        let books = currencies
            .into_iter()
            .chain([(Book::PaidWraithgold, self.wraithgold(Provenance::Paid) as i64)])
            .chain([(Book::AccountXp, self.hero.xp as i64)])
            .chain(classes)
            .chain(things);
        books.filter(|&(_, balance)| balance != 0).collect()
    }
}
