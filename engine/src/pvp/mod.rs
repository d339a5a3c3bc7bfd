//! PvP. `docs/players/pvp.md` has the rules.

mod boards;
mod career;
mod code;
mod command;
mod draft;
pub mod judges;
mod matches;
mod pairing;
mod rating;
mod team;
pub(crate) mod verdict;
mod week;

pub use boards::{Board, Mark, Standing};
pub use career::{admit, admit_to_draft_duel, count_draft_duel, release, settle};
pub use code::Code;
pub use command::{Command, MatchOrders};
pub use draft::{DraftView, DuelDraft};
pub use matches::{Clock, Match};
pub use pairing::{Setback, Ticket, allowed_gap, pair, pick_defender, power_windows};
pub use rating::{elo_after, tier};
pub use team::{ECHO, Team, arena_hp_factor, arena_lineup};
pub use verdict::{Cause, ERASED, Ending, tie_break_words};
pub use week::{Entrant, pay, prizes};

pub use crate::account::{Glicko, Mode, ModeRecord, Portrait, Prize};
