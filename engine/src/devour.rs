//! Devour: one creature consumes another, or an item, and keeps what was worth keeping.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::account::{Account, Consumable, Creature, Kind, Place, Thing};
use crate::codex::Codex;
use crate::refusal::Refusal;
use crate::units::Uid;

/// Why something is not fodder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Inedible {
    #[error("A creature cannot devour itself.")]
    Itself,
    #[error("It is equipped. Only what lies in the soul bag can be devoured.")]
    Equipped,
    #[error("It is breeding. Take it out of its pen first.")]
    Breeding,
    #[error("It is waiting for room in the soul bag.")]
    Held,
    #[error("It is locked.")]
    Locked,
    #[error("Only creatures and Devour consumables can be devoured.")]
    NotFood,
}

/// What a devour does to its consumer: the preview before it, and the report after.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Meal {
    pub before: Creature,
    pub after: Creature,
    /// The fodder is of the consumer's line, so its grade and mutation can pass.
    pub fusion: bool,
    /// The fodder's XP that lies beyond the last level.
    pub xp_lost: u32,
}

impl Meal {
    /// The one judge, for the picker, the preview and the commit.
    pub(crate) fn judge(
        codex: &Codex,
        account: &Account,
        consumer: Uid,
        fodder: Uid,
    ) -> Result<Self, Refusal> {
        let &before = account.creature_at_hand(consumer).ok_or(Refusal::TargetMoved)?;
        let food = account.things.get(&fodder).ok_or(Refusal::TargetMoved)?;
        if let Some(reason) = inedible(food, consumer) {
            return Err(Refusal::Inedible { reason });
        }
        let fusion = food.kind.creature().is_some_and(|food| food.form.line == before.form.line);
        let (xp, grade, mutant) = match food.kind {
            Kind::Creature(food) => (food.xp, fusion.then_some(food.grade), fusion && food.mutant),
            Kind::Consumables(stack) => match stack.of {
                Consumable::BloodPellet => (codex.rules.pellet_xp, None, false),
                Consumable::Mutagen => (0, None, true),
                Consumable::EssenceOfPower(grade) => (0, Some(grade), false),
            },
            _ => return Err(Refusal::Inedible { reason: Inedible::NotFood }),
        };
        let gained = xp.min(codex.xp_cap().saturating_sub(before.xp));
        let after = Creature {
            xp: before.xp + gained,
            grade: grade.map_or(before.grade, |grade| grade.max(before.grade)),
            mutant: before.mutant || mutant,
            ..before
        };
        if after == before {
            return Err(Refusal::NothingToGain);
        }
        Ok(Self { before, after, fusion, xp_lost: xp - gained })
    }
}

fn inedible(food: &Thing, consumer: Uid) -> Option<Inedible> {
    match food.place {
        _ if food.uid == consumer => Some(Inedible::Itself),
        Place::Bag => food.locked.then_some(Inedible::Locked),
        Place::Held { .. } => Some(Inedible::Held),
        Place::Pen(..) => Some(Inedible::Breeding),
        _ => Some(Inedible::Equipped),
    }
}

/// One row of the picker.
#[derive(Debug, Clone, PartialEq)]
pub struct Fodder {
    pub uid: Uid,
    pub kind: Kind,
    /// What it would do, or why a creature that the player may be looking for cannot be had.
    pub meal: Result<Meal, Inedible>,
}

/// Consumables; then creatures by level and grade (highest first), line, stage, gender, rarity and
/// name; then, in the same order, the creatures that are equipped or breeding.
pub fn fodder_list(codex: &Codex, account: &Account, consumer: Uid) -> Vec<Fodder> {
    let rows = account.things.values().filter_map(|thing| {
        let meal = match Meal::judge(codex, account, consumer, thing.uid) {
            Ok(meal) => Ok(meal),
            Err(Refusal::Inedible { reason: reason @ (Inedible::Equipped | Inedible::Breeding) }) => {
                thing.kind.creature().map(|_| Err(reason))?
            }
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
        (row.meal.is_err(), creature, row.kind.consumable())
    });
    rows
}
