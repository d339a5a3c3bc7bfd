//! Devour: one creature consumes another, or an item, and keeps what was worth keeping.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::account::{Account, Creature, Kind, Place, Thing};
use crate::codex::{Codex, Consumable};
use crate::refusal::{DevourError, MOST_FODDER, NoGain, Refusal};
use crate::units::Uid;

/// What a devour does to its consumer: the preview before it, and the report after.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Meal {
    pub before: Creature,
    pub after: Creature,
    /// Some fodder is of the consumer's line, so its grade and mutation can pass.
    pub fusion: bool,
    /// The fodder's XP that lies beyond the last level.
    pub xp_lost: u32,
}

impl Meal {
    /// The one judge, for the picker, the preview and the commit. The fodder is eaten in order, and each
    /// must add something. A stack is named once for each consumable that is taken from it.
    pub(crate) fn judge(
        codex: &Codex,
        account: &Account,
        consumer: Uid,
        fodder: &[Uid],
    ) -> Result<Self, Refusal> {
        let &before = account.creature_at_hand(consumer).ok_or(Refusal::TargetMoved)?;
        let nothing = Self { before, after: before, fusion: false, xp_lost: 0 };
        (0..fodder.len()).try_fold(nothing, |meal, next| {
            meal.and(codex, edible(account, consumer, &fodder[..next], fodder[next])?)
        })
    }

    fn and(self, codex: &Codex, food: &Thing) -> Result<Self, Refusal> {
        let before = self.after;
        let fusion = food.kind.creature().is_some_and(|food| food.form.line == before.form.line);
        let (xp, grade, mutant) = match food.kind {
            Kind::Creature(food) => (food.xp, fusion.then_some(food.grade), fusion && food.mutant),
            Kind::Consumables(stack) => match stack.of {
                Consumable::BloodPellet => (codex.rules.pellet_xp, None, false),
                Consumable::Mutagen => (0, None, true),
                Consumable::EssenceOfPower(grade) => (0, Some(grade), false),
            },
            _ => return Err(Refusal::Devour { reason: DevourError::NotFood }),
        };
        let gained = xp.min(codex.xp_cap().saturating_sub(before.xp));
        let after = Creature {
            xp: before.xp + gained,
            grade: grade.map_or(before.grade, |grade| grade.max(before.grade)),
            mutant: before.mutant || mutant,
            ..before
        };
        if after == before {
            let reason = match grade {
                _ if xp > 0 => NoGain::LastLevel,
                Some(_) => NoGain::NoHigherGrade,
                None if mutant => NoGain::AlreadyMutant,
                None => NoGain::OtherLine,
            };
            return Err(Refusal::NothingToGain { reason });
        }
        let xp_lost = self.xp_lost.saturating_add(xp - gained);
        Ok(Self { before: self.before, after, fusion: self.fusion || fusion, xp_lost })
    }
}

/// The thing, if it may follow `earlier` into the same Devour.
fn edible<'a>(account: &'a Account, consumer: Uid, earlier: &[Uid], uid: Uid) -> Result<&'a Thing, Refusal> {
    let food = account.things.get(&uid).ok_or(Refusal::TargetMoved)?;
    let taken = earlier.iter().filter(|&&other| other == uid).count();
    let reason = match food.place {
        _ if uid == consumer => DevourError::Itself,
        Place::Bag if food.locked => DevourError::Locked,
        Place::Bag if taken >= food.kind.count() as usize => DevourError::NoMore,
        Place::Bag if earlier.len() >= MOST_FODDER => DevourError::TooMany,
        Place::Bag => return Ok(food),
        Place::Held { .. } => DevourError::Held,
        Place::Pen(..) => DevourError::Breeding,
        _ => DevourError::Equipped,
    };
    Err(Refusal::Devour { reason })
}

/// One row of the picker.
#[derive(Debug, Clone, PartialEq)]
pub struct Fodder {
    pub uid: Uid,
    pub kind: Kind,
    pub meal: Result<Meal, Unavailable>,
}

/// Why the picker greys a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unavailable {
    #[error(transparent)]
    DevourError(DevourError),
    #[error(transparent)]
    NoGain(NoGain),
}

/// Consumables; then creatures by level and grade (highest first), line, stage, gender, rarity and
/// name; then, in the same order, what is in use or held, and last what would change nothing.
pub fn fodder_list(codex: &Codex, account: &Account, consumer: Uid) -> Vec<Fodder> {
    let rows = account.things.values().filter_map(|thing| {
        let meal = match Meal::judge(codex, account, consumer, &[thing.uid]) {
            Ok(meal) => Ok(meal),
            Err(Refusal::Devour {
                reason: reason @ (DevourError::Equipped | DevourError::Breeding | DevourError::Held),
            }) => {
                let is_food = matches!(thing.kind, Kind::Creature(_) | Kind::Consumables(_));
                is_food.then_some(Err(Unavailable::DevourError(reason)))?
            }
            Err(Refusal::NothingToGain { reason }) => Err(Unavailable::NoGain(reason)),
            Err(_) => return None,
        };
        Some(Fodder { uid: thing.uid, kind: thing.kind.clone(), meal })
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_cached_key(|row| {
        let creature = row.kind.creature().map(|creature| {
            let (line, form) = (codex.roster.line(creature.form.line), codex.roster.form(creature.form));
            (
                Reverse((codex.level(creature.xp), creature.grade)),
                line.map(|line| line.name()),
                creature.form.stage,
                creature.gender,
                form.map(|form| (Reverse(form.rarity), &form.name)),
            )
        });
        (row.meal.is_err(), matches!(row.meal, Err(Unavailable::NoGain(_))), creature, row.kind.consumable())
    });
    rows
}
