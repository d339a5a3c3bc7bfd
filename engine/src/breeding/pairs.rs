//! Who can breed with whom, and the odds of what comes of it.

use std::cmp::Reverse;

use crate::account::{Account, Creature, Gender, Place};
use crate::codex::Codex;
use crate::refusal::BreedError;
use crate::units::{ByGrade, FormId, Grade, PenNumber, Stage, Types, Uid};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pair {
    /// The mean of the parents' grades, rounded down. It sets the drain, the time and the odds.
    pub grade: Grade,
    pub shared: Types,
    /// What an egg would hatch, from the father's line and from the mother's.
    pub hatches: [FormId; 2],
}

impl Pair {
    pub fn of(codex: &Codex, male: &Creature, female: &Creature) -> Result<Self, BreedError> {
        if (male.gender, female.gender) != (Gender::Male, Gender::Female) {
            return Err(BreedError::Genders);
        }
        let [his, hers] = [male, female]
            .map(|parent| codex.roster.form(parent.form).map_or(Types::NONE, |form| form.types()));
        if !his.overlaps(hers) {
            return Err(BreedError::NoSharedType);
        }
        Ok(Self {
            grade: Grade::ALL[male.grade.index().midpoint(female.grade.index())],
            shared: his.iter().filter(|&kind| hers.contains(kind)).collect(),
            hatches: [male, female].map(|parent| parent.form.line.form(Stage::MIN)),
        })
    }

    /// The pair that a pen holds, if both seats are taken.
    pub fn in_pen(codex: &Codex, account: &Account, pen: PenNumber) -> Option<Self> {
        let [male, female] = Gender::ALL.map(|seat| account.parent(pen, seat));
        Self::of(codex, male?.1, female?.1).ok()
    }
}

/// Who could take one seat of a pen: its holder and the bag's creatures, the best grade first.
pub fn candidates(account: &Account, pen: PenNumber, seat: Gender) -> Vec<(Uid, Creature)> {
    let near =
        account.things.values().filter(|thing| [Place::Bag, Place::Pen(pen, seat)].contains(&thing.place));
    let creatures = near.filter_map(|thing| Some((thing, *thing.kind.creature()?)));
    let mut found: Vec<_> = creatures.filter(|(_, creature)| creature.gender == seat).collect();
    found
        .sort_by_key(|(thing, creature)| (Reverse(creature.grade), thing.place == Place::Bag, creature.form));
    found.into_iter().map(|(thing, creature)| (thing.uid, creature)).collect()
}

/// The male and female of the highest pair grade. A tie keeps the pen's own parents, whose bar would
/// otherwise be lost, and then prefers the rarer lines.
pub fn best_pair(codex: &Codex, account: &Account, pen: PenNumber) -> Option<[Uid; 2]> {
    let [males, females] = Gender::ALL.map(|seat| candidates(account, pen, seat));
    let seated = Gender::ALL.map(|seat| account.parent(pen, seat).map(|(uid, _)| uid));
    let rarity = |form| codex.roster.form(form).map_or(0, |form| form.rarity.index());
    let couples = males.iter().flat_map(|male| females.iter().map(move |female| (male, female)));
    let ranked = couples.filter_map(|((father, male), (mother, female))| {
        let (pair, uids) = (Pair::of(codex, male, female).ok()?, [*father, *mother]);
        Some((pair.grade, uids.map(Some) == seated, rarity(male.form) + rarity(female.form), Reverse(uids)))
    });
    ranked.max().map(|(.., Reverse(uids))| uids)
}

/// The chance of each grade of egg from a pair of this grade.
pub fn egg_odds(codex: &Codex, pair: Grade) -> ByGrade<f64> {
    let weights = codex.hatch_odds(pair);
    ByGrade::from_fn(|egg| f64::from(weights[egg]) / weights.total())
}

/// The chance of each grade of hatchling, for which the matrix is rolled a second time.
pub fn hatchling_odds(codex: &Codex, pair: Grade) -> ByGrade<f64> {
    let (eggs, hatches) = (egg_odds(codex, pair), Grade::ALL.map(|egg| egg_odds(codex, egg)));
    ByGrade::from_fn(|grade| Grade::ALL.into_iter().map(|egg| eggs[egg] * hatches[egg.index()][grade]).sum())
}
