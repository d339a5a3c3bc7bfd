//! What may be dismantled.

use std::collections::BTreeSet;

use crate::account::{Account, Creature, DropFilter, Egg, Keys, Kind, Place, Thing};
use crate::achievements::tally;
use crate::codex::{Bag, Codex};
use crate::draft::Draft;
use crate::gear::{Salvage, salvage};
use crate::refusal::{DismantleError, Refusal};
use crate::units::Uid;

impl DismantleError {
    /// Why it cannot be dismantled, even on its own.
    pub fn alone(account: &Account, thing: &Thing) -> Option<Self> {
        match &thing.kind {
            _ if !thing.place.is_stored() => Some(Self::InUse),
            Kind::Creature(Creature { mutant: true, .. }) | Kind::Egg(Egg { mutant: true, .. }) => {
                Some(Self::Mutant)
            }
            Kind::Item(_) if account.soul_in(thing.uid).is_some() => Some(Self::HoldsSoul),
            Kind::Consumables(_) => Some(Self::Consumable),
            _ => thing.locked.then_some(Self::Locked),
        }
    }

    /// Why a sweep of `bag` passes over it.
    pub fn in_sweep(account: &Account, thing: &Thing, bag: Bag) -> Option<Self> {
        Self::alone(account, thing).or_else(|| match thing.kind {
            _ if thing.place != Place::Bag || thing.kind.bag() != bag => Some(Self::Elsewhere),
            Kind::Keys(_) => Some(Self::Key),
            Kind::Item(_) => account.stones_in(thing.uid).next().map(|_| Self::HoldsStones),
            _ => None,
        })
    }
}

/// What will go, and what it will pay.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dismantling {
    pub uids: Vec<Uid>,
    /// The stones set into them, which are lost and pay nothing.
    pub stones: Vec<Uid>,
    pub pays: Salvage,
}

impl Dismantling {
    /// Takes all of `uids`, or refuses for the first that is gone or spared.
    pub(crate) fn judge(
        codex: &Codex,
        account: &Account,
        uids: &BTreeSet<Uid>,
        spared: impl Fn(&Thing) -> Option<DismantleError>,
    ) -> Result<Self, Refusal> {
        let mut pays = Salvage::default();
        for &uid in uids {
            let thing = account.things.get(&uid).ok_or(Refusal::NoSuchThing { uid })?;
            if let Some(reason) = spared(thing) {
                return Err(Refusal::Dismantle { uid, reason });
            }
            pays.add(&salvage(codex, &thing.kind));
        }
        if uids.is_empty() {
            return Err(Refusal::NothingToDismantle);
        }
        let stones = uids.iter().flat_map(|&host| account.stones_in(host)).map(|stone| stone.uid).collect();
        Ok(Self { uids: uids.iter().copied().collect(), stones, pays })
    }

    pub(crate) fn carry_out(self, draft: &mut Draft) -> Result<Salvage, Refusal> {
        tally(draft, |feats| &mut feats.dismantled, self.uids.len());
        for uid in self.uids.into_iter().chain(self.stones) {
            match draft.account().things.get(&uid).map(|thing| &thing.kind) {
                Some(&Kind::Keys(keys)) if keys.count > 1 => {
                    let rest = Keys { count: keys.count - 1, ..keys };
                    draft.edit_thing(uid, |stack| stack.kind = Kind::Keys(rest));
                }
                _ => draft.burn(uid),
            }
        }
        self.pays.pay(draft)?;
        Ok(self.pays)
    }
}

impl DropFilter {
    pub fn catches(&self, codex: &Codex, loot: &Kind) -> bool {
        let limit = match loot {
            Kind::Egg(_) => self.eggs,
            Kind::Item(item) => codex
                .catalog
                .base(item.base)
                .and_then(|base| if base.category.is_stone() { self.stones } else { self.gear }),
            _ => None,
        };
        loot.grade().zip(limit).is_some_and(|(grade, limit)| grade <= limit)
    }
}
