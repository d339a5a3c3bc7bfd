//! The rules of Herumon Tower.
//!
//! The crate is pure: time and randomness arrive as arguments, so the browser's preview and the
//! server's commit run the same code and reach the same verdict.

pub mod account;
mod achievements;
pub mod advancement;
pub mod autoplay;
pub mod bags;
pub mod breeding;
pub mod codex;
pub mod decree;
pub mod devour;
pub mod door;
pub mod draft;
pub mod gear;
pub mod lore;
pub mod losses;
pub mod mend;
pub mod opening;
pub mod pvp;
pub mod refusal;
pub mod replay;
pub mod sim;
pub mod specimen;
pub mod stats;
pub mod tower;
pub mod trader;

pub use combat::{battle, dice, effect, units};
