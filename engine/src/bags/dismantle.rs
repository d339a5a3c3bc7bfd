//! What may be dismantled, and what each kind of sweep picks.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::account::{Account, Bag, DropFilter, Keys, Kind, Place, Thing};
use crate::achievements::tally;
use crate::codex::Codex;
use crate::draft::Draft;
use crate::gear::{Salvage, salvage};
use crate::refusal::Refusal;
use crate::units::{Grade, Level, Stage, Tier, Uid};

/// Why a thing is not dismantled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Spared {
    #[error("It is in use, and must be in a bag to be dismantled.")]
    InUse,
    #[error("It is locked.")]
    Locked,
    #[error("A Mutant can never be dismantled.")]
    Mutant,
    #[error("Take the soul out of it first.")]
    HoldsSoul,
    #[error("A piece with stones in it is dismantled from its own sheet.")]
    HoldsStones,
    #[error("A consumable can only be devoured.")]
    Consumable,
    #[error("Keys are dismantled one at a time.")]
    Key,
    #[error("It is not in this bag.")]
    Elsewhere,
}

impl Spared {
    /// Why it cannot be dismantled, even on its own.
    pub fn alone(account: &Account, thing: &Thing) -> Option<Self> {
        match &thing.kind {
            _ if !thing.place.is_stored() => Some(Self::InUse),
            Kind::Creature(creature) if creature.mutant => Some(Self::Mutant),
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
        spared: impl Fn(&Thing) -> Option<Spared>,
    ) -> Result<Self, Refusal> {
        let mut pays = Salvage::default();
        for &uid in uids {
            let thing = account.things.get(&uid).ok_or(Refusal::NoSuchThing { uid })?;
            if let Some(reason) = spared(thing) {
                return Err(Refusal::Spared { uid, reason });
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

/// A way to choose what a sweep takes. The door is sent the uids and not the way, so that a drop
/// which lands while the player reads the question is never among them.
#[derive(Debug, Clone, PartialEq)]
pub enum Pick {
    /// The marked tiles, or all that pass the filters.
    Among(BTreeSet<Uid>),
    Grades(Vec<Grade>),
    Tiers(Vec<Tier>),
    /// What tiers are to items, for creatures.
    Stages(Vec<Stage>),
    /// Untrained creatures of these grades, other than each line's best male and female.
    AllButBestPairs(Vec<Grade>),
}

impl Pick {
    /// The grades that Keep best pairs starts with switched on.
    pub fn usual_pair_grades(codex: &Codex) -> Vec<Grade> {
        Grade::ALL.into_iter().filter(|&grade| grade < codex.rules.pairs_spared_grade).collect()
    }

    pub fn take(&self, codex: &Codex, account: &Account, bag: Bag) -> BTreeSet<Uid> {
        let keepers = match self {
            Self::AllButBestPairs(_) => best_pairs(codex, account),
            _ => BTreeSet::new(),
        };
        let wanted = |thing: &Thing| match (self, &thing.kind) {
            (Self::Among(uids), _) => uids.contains(&thing.uid),
            (Self::Grades(grades), kind) => kind.grade().is_some_and(|grade| grades.contains(&grade)),
            (Self::Tiers(tiers), Kind::Item(item)) => {
                codex.catalog.base(item.base).is_some_and(|base| tiers.contains(&base.tier))
            }
            (Self::Stages(stages), Kind::Creature(creature)) => stages.contains(&creature.form.stage),
            (Self::AllButBestPairs(grades), Kind::Creature(creature)) => {
                let untrained = codex.level(creature.xp) == Level::MIN;
                untrained && grades.contains(&creature.grade) && !keepers.contains(&thing.uid)
            }
            _ => false,
        };
        let wanted = account.in_bag(bag).filter(|thing| wanted(thing));
        wanted
            .filter(|thing| Spared::in_sweep(account, thing, bag).is_none())
            .map(|thing| thing.uid)
            .collect()
    }
}

/// The best male and female of each line in the bag. A full tie keeps the elder.
fn best_pairs(codex: &Codex, account: &Account) -> BTreeSet<Uid> {
    let mut best = BTreeMap::new();
    for thing in account.in_bag(Bag::Souls) {
        if let Some(creature) = thing.kind.creature().filter(|creature| !creature.mutant) {
            let rank = (creature.grade, codex.level(creature.xp), creature.form.stage, Reverse(thing.uid));
            let kept = best.entry((creature.form.line, creature.gender)).or_insert(rank);
            *kept = rank.max(*kept);
        }
    }
    best.into_values().map(|(.., Reverse(uid))| uid).collect()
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
