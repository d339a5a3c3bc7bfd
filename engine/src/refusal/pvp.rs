//! Why a PvP command is refused.

use serde::{Deserialize, Serialize};

pub(crate) const CODE_LENGTH: usize = 6;

/// Why the arena says no.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum PvpError {
    #[error("You have no attacks left today.")]
    NoAttacks,
    #[error("You have attacked that player as often as one day allows.")]
    DefenderRests,
    #[error("That player has no defence yet.")]
    NoDefence,
    #[error("A fight in the Abyss must end first.")]
    AbyssFight,
    #[error("No match is waiting for you to join it.")]
    NoReadyCheck,
    #[error("You are in no match.")]
    NoMatch,
    #[error("The match is over.")]
    MatchOver,
    #[error("That round is not the one being played.")]
    OtherRound,
    #[error("You can give orders only to your own side.")]
    OtherSide,
    #[error("Your orders for this round are already in.")]
    AlreadyLocked,
    #[error("A challenge code is {CODE_LENGTH} letters or digits.")]
    BadCode,
    #[error("Nobody has that code. It may have expired.")]
    UnknownCode,
    #[error("That is your own code.")]
    OwnCode,
    #[error("Its owner is waiting for you, but cannot fight just now. Try again in a moment.")]
    OwnerBusy,
    #[error(
        "Its owner has just started or stopped waiting, which changes the kind of match. Enter it again."
    )]
    OtherMode,
    #[error("That code is for a draft duel. Enter it under Draft duel in the menu.")]
    DraftCode,
    #[error("That code is not for a draft duel. Enter it in the PvP arena.")]
    ArenaCode,
    #[error("Its owner is not waiting on that code just now.")]
    OwnerAway,
    #[error("The draft is not over yet.")]
    StillDrafting,
    #[error("That pick is not the one being made.")]
    OtherPick,
    #[error("There is nobody of that name.")]
    NoSuchPlayer,
    #[error("That player's record cannot be read until the tower's keepers mend it.")]
    UnreadablePlayer,
    #[error("That battle is no longer kept, or has not ended.")]
    NoSuchBattle,
    #[error("That battle was fought under older rules, and can no longer be played out.")]
    OlderRules,
}
