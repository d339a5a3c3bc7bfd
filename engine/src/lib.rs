//! The rules of Herumon Tower.
//!
//! The crate is pure: time and randomness arrive as arguments, so the browser's preview and the
//! server's commit run the same code and reach the same verdict.
//!
//! Imports run one way: from the [`codex`], through the [`account`] and the rules of each system, up
//! to the [`door`]s and what drives them.

pub mod account;
mod achievements;
pub mod admin_action;
pub mod advancement;
pub mod autoplay;
pub mod bags;
pub mod breeding;
pub mod calendar;
pub mod codex;
pub mod collection;
pub mod conclusion;
pub mod devour;
pub mod door;
pub mod draft;
pub mod gear;
pub mod hunting;
mod lessons;
pub mod losses;
pub mod mend;
pub mod opening;
pub mod possessions;
pub mod pvp;
pub mod recap;
pub mod recording;
pub mod refusal;
pub mod replay;
pub mod runs;
pub mod search;
pub mod situation;
pub mod specimen;
pub mod stats;
pub mod tower;
pub mod trader;

pub use combat::{battle, dice, effect, units};
