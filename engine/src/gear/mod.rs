//! Gear, and the bags that hold it.

mod loadout;
mod salvage;
mod stow;

pub use loadout::{creature_fighter, hero_fighter, party};
pub use salvage::{Salvage, salvage};
pub use stow::Fate;
pub(crate) use stow::{admit_held, stow};
