//! Why a creature cannot breed, devour or be devoured.

use serde::{Deserialize, Serialize};

/// The most creatures and consumables in one Devour.
pub const MOST_FODDER: usize = 100;

/// Why two creatures cannot be a pen's parents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum BreedError {
    #[error("A parent must come from the soul bag.")]
    NotInBag,
    #[error("A pair is one male and one female.")]
    Genders,
    #[error("They have no type in common.")]
    NoSharedType,
}

/// Why something is not fodder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum DevourError {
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
    #[error("You have no more of it.")]
    NoMore,
    #[error("One Devour takes {MOST_FODDER} at most.")]
    TooMany,
}

/// Why some fodder would change nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum NoGain {
    #[error("It has no XP to give, and its grade passes only within its own line.")]
    OtherLine,
    #[error("Its grade is no higher, and it has no XP to give.")]
    NoHigherGrade,
    #[error("The consumer is at the last level already.")]
    LastLevel,
    #[error("The consumer is a Mutant already.")]
    AlreadyMutant,
}
