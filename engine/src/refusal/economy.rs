//! Why a thing is not dismantled, or an offer not taken.

use serde::{Deserialize, Serialize};

use crate::units::Currency;

/// Why a thing is not dismantled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum DismantleError {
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

/// Why the Shadow Trader refuses an offer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum TradeError {
    #[error("This week he pays in {0}.")]
    PaysIn(Currency),
    #[error("He does not take {0}.")]
    Unwanted(Currency),
    #[error("That is too little {0} for a single unit.")]
    TooLittle(Currency),
    #[error("Offer him something first.")]
    NoOffer,
    #[error("He will trade again in {0} s.")]
    Resting(u64),
}
