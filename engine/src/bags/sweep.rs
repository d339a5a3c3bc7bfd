//! What each kind of sweep picks.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::account::{Account, Kind, Thing};
use crate::codex::{Bag, Codex};
use crate::refusal::DismantleError;
use crate::units::{Grade, Level, Stage, Tier, Uid};

/// What the player has put into a thing. A sweep takes such a thing only if it is marked by hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Investment {
    InBuild,
    Upgraded,
    Trained(Level),
}

impl Investment {
    pub fn of(codex: &Codex, account: &Account, thing: &Thing) -> Option<Self> {
        match &thing.kind {
            Kind::Creature(creature) if codex.level(creature.xp) > Level::MIN => {
                Some(Self::Trained(codex.level(creature.xp)))
            }
            Kind::Item(item) if item.grade > item.dropped_as => Some(Self::Upgraded),
            _ => {
                let mut builds = account.builds.values().flat_map(BTreeMap::values);
                builds.any(|build| build.uids().any(|uid| uid == thing.uid)).then_some(Self::InBuild)
            }
        }
    }
}

/// A way to choose what a sweep takes. The door is sent the uids and not the way, so that a drop
/// which lands while the player reads the question is never among them.
#[derive(Debug, Clone, PartialEq)]
pub enum Pick {
    /// The tiles marked by hand.
    Marked(BTreeSet<Uid>),
    /// All that pass the filters.
    Listed(BTreeSet<Uid>),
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
        let matches = self.matches(codex, account, bag);
        matches
            .filter(|thing| self.passes_over(codex, account, thing).is_none())
            .map(|thing| thing.uid)
            .collect()
    }

    /// What it matches and yet leaves, the greatest investment first.
    pub fn passed_over(&self, codex: &Codex, account: &Account, bag: Bag) -> Vec<(Investment, Uid)> {
        let matches = self.matches(codex, account, bag);
        let mut left: Vec<_> =
            matches.filter_map(|thing| Some((self.passes_over(codex, account, thing)?, thing.uid))).collect();
        left.sort_by_key(|&(investment, _)| Reverse(investment));
        left
    }

    fn passes_over(&self, codex: &Codex, account: &Account, thing: &Thing) -> Option<Investment> {
        if matches!(self, Self::Marked(_)) { None } else { Investment::of(codex, account, thing) }
    }

    fn matches<'a>(&self, codex: &Codex, account: &'a Account, bag: Bag) -> impl Iterator<Item = &'a Thing> {
        let kept = match self {
            Self::AllButBestPairs(_) => best_pairs(codex, account),
            _ => BTreeSet::new(),
        };
        let wanted = move |thing: &&Thing| match (self, &thing.kind) {
            (Self::Marked(uids) | Self::Listed(uids), _) => uids.contains(&thing.uid),
            (Self::Grades(grades), kind) => kind.grade().is_some_and(|grade| grades.contains(&grade)),
            (Self::Tiers(tiers), Kind::Item(item)) => {
                codex.catalog.base(item.base).is_some_and(|base| tiers.contains(&base.tier))
            }
            (Self::Stages(stages), Kind::Creature(creature)) => stages.contains(&creature.form.stage),
            (Self::AllButBestPairs(grades), Kind::Creature(creature)) => {
                let untrained = codex.level(creature.xp) == Level::MIN;
                untrained && grades.contains(&creature.grade) && !kept.contains(&thing.uid)
            }
            _ => false,
        };
        account
            .in_bag(bag)
            .filter(wanted)
            .filter(move |thing| DismantleError::in_sweep(account, thing, bag).is_none())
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
