//! Gear, and the bags that hold it.

mod build;
mod enchant;
mod grading;
mod loadout;
mod misfit;
mod optimise;
mod piece;
mod power;
mod price;
mod refit;
mod salvage;
mod soul;
mod sources;
mod stow;

pub use enchant::{enchantment_at, reroll_price, roll_enchantment};
pub use grading::{Gradable, Quote};
pub use loadout::{Companion, Loadout, Member, creature_fighter, hero_fighter, party};
pub use misfit::Misfit;
pub use optimise::{Goal, optimise};
pub use piece::{Modifier, Piece, Stone};
pub use power::Rating;
pub use price::Price;
pub use refit::{Fitting, Refit};
pub use salvage::{Salvage, salvage};
pub use soul::{Gift, soul_gift};
pub use sources::Source;
pub use stow::Fate;
pub(crate) use stow::{admit_held, stow};
