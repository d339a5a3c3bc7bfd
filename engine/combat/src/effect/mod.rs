//! The typed grammar of moves, soul passives and boss signatures, as `docs/designers/effects.md` gives it.
//!
//! Every type here parses from a codex cell, prints a cell that parses back to the same value, and
//! writes its own card text, so what a card says and what a battle does cannot disagree.
//!
//! ```
//! use combat::effect::Effect;
//!
//! let effect: Effect = "HITS 3;foe Flayed: defense -10% for 3".parse()?;
//! assert_eq!(effect.to_string(), "hits 3; foe Flayed: defense -10% for 3");
//! # Ok::<(), combat::units::ParseError>(())
//! ```

mod card;
mod clause;
mod condition;
mod fault;
mod kinds;
mod kinship;
mod moves;
mod need;
mod passive;
mod percent;
mod signature;
mod status;
mod traits;
mod words;

pub use clause::{Act, Clause, Count, Effect, Quota, Verb, Who};
pub use condition::Condition;
pub use fault::{MoveFault, MovePart};
pub use kinds::MOVE_KINDS;
pub use kinship::{Anti, AntiForm, Synergy, SynergyForm};
pub use moves::{Aim, Move, MoveDraft, MoveKey, Shape};
pub use need::{Need, Supplier};
pub use passive::{PASSIVE_KINDS, Passive, PassiveKind};
pub use percent::Percent;
pub use signature::Signature;
pub use status::{Duration, Reprisal, StatusName, StatusSpec};
pub use traits::{Trait, Traits};
