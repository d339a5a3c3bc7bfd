//! The two bags: how loot is put away, how they are listed, what may be dismantled, and how eggs hatch.

mod dismantle;
mod hatch;
mod held;
mod listing;
mod stow;
mod sweep;

pub use dismantle::Dismantling;
pub(crate) use hatch::hatch;
pub use hatch::{Hatchling, mutant_chance, roll_hatchling};
pub(crate) use held::settle_held;
pub use held::{protected, require_room_for_loot};
pub use listing::{Ability, BagTab, Listing, Occupant, Order};
pub use stow::{Fate, Source, Spoil};
pub(crate) use stow::{grant, stow};
pub use sweep::{Investment, Pick};
