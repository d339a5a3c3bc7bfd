//! Mends a damaged account from whatever else is known of it, losing as little as it can.
//!
//! A record that cannot be read, or has gone, is first [recovered](recovery) from an earlier version.
//! The account is then made to [agree](consistency) with its ledger and with itself.

mod consistency;
mod recovery;

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use crate::account::{Account, Billing, Book, Change, Entry, Key, Kind, Name, Record, ResetCarryover};
use crate::codex::Codex;
use crate::draft::{Draft, Moment};
use crate::refusal::Refusal;
use crate::units::Uid;

/// All that the store can still say of an account.
#[derive(Debug, Default)]
pub struct DamagedAccount {
    /// False for a guest, and after a reset.
    pub has_character: bool,
    pub sound: Vec<Record>,
    /// The keys of the other rows.
    pub unreadable: Vec<String>,
    /// What its latest doors changed, the newest first.
    pub recent: Vec<Change>,
    /// The copies that admins have kept, the newest first.
    pub copies: Vec<Vec<Record>>,
    /// The sum of each book's entries.
    pub ledger: BTreeMap<Book, i64>,
    /// What each uid was when it came to be.
    pub births: BTreeMap<Uid, Kind>,
    /// A name that no other account has.
    pub name: String,
    pub is_name_reserved: bool,
    /// None if it cannot be read.
    pub carryover: Option<ResetCarryover>,
}

/// What to write. The unreadable rows are to be removed first.
pub struct Mended {
    /// Empty if nothing is wrong.
    pub repairs: Vec<Repair>,
    pub changes: Vec<Change>,
    pub ledger: Vec<Entry>,
    pub name: Option<Name>,
    /// In place of one that cannot be read.
    pub carryover: Option<ResetCarryover>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Repair {
    FromReceipt(Key),
    FromCopy(Key),
    Rebuilt(Key),
    Lost(String),
    /// The account takes its ledger's figure.
    Balance(Book, i64),
    /// The ledger takes the account's.
    Entry(Entry),
    Stored(Uid),
    Seated(Uid),
    BattleLeft,
    Named(Name),
    ResetCarryover,
}

impl Display for Repair {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::FromReceipt(key) => write!(f, "{key} is put back as the latest door left it."),
            Self::FromCopy(key) => write!(f, "{key} is put back from the latest copy that has it."),
            Self::Rebuilt(key) => write!(f, "{key} is rebuilt from the ledger and the other records."),
            Self::Lost(key) => write!(f, "{key} cannot be recovered, and is dropped or begins anew."),
            Self::Balance(book, sum) => write!(f, "{book} becomes {sum}, as its ledger says."),
            Self::Entry(Entry { book, amount }) => {
                write!(f, "The ledger takes an entry of {amount:+} for {book}, to agree with the account.")
            }
            Self::Stored(uid) => write!(f, "Uid {uid} goes to its bag, since its place is taken or gone."),
            Self::Seated(uid) => write!(f, "Uid {uid} takes the empty seat in the party."),
            Self::BattleLeft => f.write_str("The battle under way is left, at no cost."),
            Self::Named(name) => write!(f, "The account takes the name {}.", name.as_str()),
            Self::ResetCarryover => f.write_str("What the last reset left is rebuilt from the ledger."),
        }
    }
}

/// Refuses only if the codex has nothing to make a hero or a party from.
pub fn mend(codex: &Codex, damaged: &DamagedAccount, moment: Moment) -> Result<Mended, Refusal> {
    let carryover = damaged.carryover.clone().unwrap_or_else(|| damaged.rebuilt_carryover(moment));
    let mut repairs: Vec<_> =
        damaged.carryover.is_none().then_some(Repair::ResetCarryover).into_iter().collect();
    let (mut changes, mut name, mut balances) = (Vec::new(), None, carryover.balances());
    if damaged.has_character {
        let recovered = recovery::recover(codex, damaged, &mut repairs)?;
        let mut account = None;
        Account::apply_all(&mut account, damaged.sound.iter().chain(&recovered).cloned().map(Change::Put));
        let mut account = account.ok_or(Refusal::NoCharacter)?;

        let mut draft = Draft::new(codex, &mut account, moment);
        recovered.into_iter().for_each(|record| draft.put(record));
        consistency::agree(&mut draft, damaged, carryover.battles + moment.revision, &mut repairs)?;
        // The draft's own entries know nothing of what the ledger holds already.
        (changes, _) = draft.finish();
        (balances, name) = (account.balances(), Some(account.hero.name));
    }

    let is_written = |key: &&String| changes.iter().any(|change| change.key().to_string() == **key);
    repairs.extend(damaged.unreadable.iter().filter(|key| !is_written(key)).cloned().map(Repair::Lost));
    for (&book, &entered) in &damaged.ledger {
        *balances.entry(book).or_default() -= entered;
    }
    let ledger = balances.into_iter().filter(|&(_, amount)| amount != 0);
    let ledger: Vec<_> = ledger.map(|(book, amount)| Entry { book, amount }).collect();
    repairs.extend(ledger.iter().copied().map(Repair::Entry));
    Ok(Mended { repairs, changes, ledger, name, carryover: damaged.carryover.is_none().then_some(carryover) })
}

impl DamagedAccount {
    fn is_sound(&self, key: Key) -> bool {
        self.sound.iter().any(|record| record.key() == key)
    }

    fn is_unreadable(&self, key: Key) -> bool {
        self.unreadable.contains(&key.to_string())
    }

    fn is_alive(&self, uid: Uid) -> bool {
        self.ledger.get(&Book::Life(uid)).is_some_and(|&count| count > 0)
    }

    /// Every uid that the ledger speaks of, living or not.
    fn uids(&self) -> impl Iterator<Item = Uid> {
        self.ledger.keys().filter_map(|book| if let Book::Life(uid) = book { Some(*uid) } else { None })
    }

    fn rebuilt_carryover(&self, moment: Moment) -> ResetCarryover {
        let paid = self.ledger.get(&Book::PaidWraithgold).and_then(|&paid| paid.try_into().ok());
        ResetCarryover {
            billing: Billing { paid_wraithgold: paid.unwrap_or(0), ..Billing::default() },
            last_uid: self.uids().max().map_or(0, |uid| uid.0),
            // Each battle took a revision, so no seed is used twice.
            battles: moment.revision,
            ..ResetCarryover::default()
        }
    }
}
