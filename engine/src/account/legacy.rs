//! What a reset leaves to the account's next character.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Account, Book, Dealings, Entry, Lore, Settings};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Legacy {
    pub lore: Vec<Lore>,
    pub settings: Settings,
    pub dealings: Dealings,
    /// The ledger stays, and names things by uid.
    pub last_uid: u32,
    /// A battle's seeds grow from its number, and the player has seen the old ones.
    pub battles: u64,
}

impl Legacy {
    /// What each book's entries must sum to while the account has no character.
    pub fn balances(&self) -> BTreeMap<Book, i64> {
        let paid = self.dealings.paid_wraithgold.cast_signed();
        (paid != 0).then_some((Book::PaidWraithgold, paid)).into_iter().collect()
    }
}

impl Account {
    /// Ends the climb: what stays of it, and the entries that close every other book.
    pub fn bequeath(&self) -> (Legacy, Vec<Entry>) {
        let legacy = Legacy {
            lore: self.lore.values().copied().collect(),
            settings: self.settings,
            dealings: self.dealings,
            last_uid: self.bags.last_uid,
            battles: self.climb.battles,
        };
        let closed = self.balances().into_iter().filter(|&(book, _)| book != Book::PaidWraithgold);
        (legacy, closed.map(|(book, balance)| Entry { book, amount: -balance }).collect())
    }
}
