//! What a reset leaves to the account's next character.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Account, Billing, Book, CollectionEntry, Entry, Settings};
use crate::units::Time;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ResetCarryover {
    #[serde(rename = "lore")]
    pub collection: Vec<CollectionEntry>,
    pub settings: Settings,
    #[serde(rename = "dealings")]
    pub billing: Billing,
    /// The ledger stays, and names things by uid.
    pub last_uid: u32,
    /// A battle's seeds grow from its number, and the player has seen the old ones.
    pub battles: u64,
    /// So that a reset gives no second paid run.
    pub paid_runs: BTreeMap<String, Time>,
}

impl ResetCarryover {
    /// What each book's entries must sum to while the account has no character.
    pub fn balances(&self) -> BTreeMap<Book, i64> {
        let paid = self.billing.paid_wraithgold.cast_signed();
        (paid != 0).then_some((Book::PaidWraithgold, paid)).into_iter().collect()
    }
}

impl Account {
    /// Ends the climb: what stays of it, and the entries that close every other book.
    pub fn reset(&self) -> (ResetCarryover, Vec<Entry>) {
        let carryover = ResetCarryover {
            collection: self.collection.values().copied().collect(),
            settings: self.settings,
            billing: self.billing,
            last_uid: self.bags.last_uid,
            battles: self.climb.battles,
            paid_runs: self.runs.paid.clone(),
        };
        let closed = self.balances().into_iter().filter(|&(book, _)| book != Book::PaidWraithgold);
        (carryover, closed.map(|(book, balance)| Entry { book, amount: -balance }).collect())
    }
}
