//! The two bags: how they are listed, what may be dismantled, and how eggs hatch.

mod dismantle;
mod hatch;
mod listing;

pub use dismantle::{Dismantling, Pick, Spared};
pub(crate) use hatch::hatch;
pub use hatch::{Hatchling, mutant_chance, roll_hatchling};
pub use listing::{Ability, Listing, Occupant, Order, Shelf};
