//! Journal lines for what was gained and lost outside a battle, from the account before and after.

use std::collections::BTreeMap;

use engine::account::{Account, Kind, Wallet};
use engine::codex::Codex;
use engine::units::{Currency, Uid};

use crate::ui::{Looks, format};

/// A line counts more things than this instead of naming them.
const MOST_NAMED: usize = 8;

pub struct Possessions {
    wallet: Wallet,
    things: BTreeMap<Uid, Kind>,
}

impl Possessions {
    pub fn of(account: &Account) -> Self {
        let things = account.things.values().map(|thing| (thing.uid, thing.kind.clone()));
        Self { wallet: account.wallet.clone(), things: things.collect() }
    }

    /// What this has and `other` lacks, in words.
    fn beyond(&self, other: &Self, codex: &Codex) -> Option<String> {
        let things = self.things.iter().filter_map(|(uid, kind)| {
            let extra = kind.count().saturating_sub(other.things.get(uid).map_or(0, Kind::count));
            (extra > 0).then_some((kind, extra))
        });
        let things: Vec<_> = things.collect();
        let name = |&(kind, extra): &(&Kind, u32)| match Looks::of(codex, kind).graded_name() {
            name if extra > 1 => format!("{name} ×{extra}"),
            name => name,
        };
        let mut parts = if things.len() > MOST_NAMED {
            vec![format::plural(things.len() as u64, "thing")]
        } else {
            things.iter().map(name).collect()
        };
        for currency in Currency::ALL {
            let extra = self.wallet.balance(currency).saturating_sub(other.wallet.balance(currency));
            parts.extend((extra > 0).then(|| format::amounts([(currency, extra)])));
        }
        (!parts.is_empty()).then(|| format::list(parts))
    }
}

pub fn lines(codex: &Codex, before: &Possessions, account: &Account) -> Vec<String> {
    let after = Possessions::of(account);
    let spent = before.beyond(&after, codex).map(|what| format!("Gave up {what}."));
    spent.into_iter().chain(after.beyond(before, codex).map(|what| format!("Gained {what}."))).collect()
}
