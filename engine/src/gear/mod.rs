//! Gear: what is worn, what it comes to, and every way to change it.

mod build;
mod combos;
mod enchant;
mod grading;
mod loadout;
mod optimise;
mod piece;
mod power;
mod price;
mod refit;
mod salvage;
mod skipped;
mod soul;
mod sources;
mod upgrades;

pub use combos::{Combo, ComboState, Helper, combos};
pub use enchant::{enchantment_at, reroll_price, roll_enchantment};
pub use grading::{Gradable, Quote};
pub use loadout::{Companion, Loadout, Member, creature_fighter, hero_fighter, party};
pub use optimise::{best_arrangement, optimise};
pub use piece::{Modifier, Piece, Stone};
pub use power::Rating;
pub(crate) use power::implicit_power;
pub use price::Price;
pub use refit::{Fitting, Refit};
pub use salvage::{Salvage, salvage};
pub use skipped::{Role, Skipped};
pub use soul::{Gift, soul_gift};
pub use sources::Source;
pub use upgrades::{is_upgrade, upgrades};
