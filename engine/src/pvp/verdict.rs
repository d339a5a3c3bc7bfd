//! How a match ended, and the words for it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::battle::{Battle, Lineup, Side, TieBreak};
use crate::recording::Turn;

/// Stands for an erased player in their rivals' matches and replays. Nobody can claim it as a name.
pub const ERASED: &str = "[deleted]";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// A match that was called off has none.
    pub winner: Option<Side>,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Fought,
    Conceded,
    /// Too many rounds left to the AI, or an attack left unfinished.
    Absent,
    /// An upgrade changed the rules while it was being fought, or the game was closed.
    Void,
    /// An attack waited a day for a fight in the tower to end.
    Unstarted,
}

impl Ending {
    /// One for each way in which a replay's ending text can name a player.
    pub(crate) fn naming_a_player() -> impl Iterator<Item = Self> {
        let causes = [Cause::Fought, Cause::Conceded, Cause::Absent].into_iter();
        causes.flat_map(|cause| Side::ALL.map(|side| Self { winner: Some(side), cause }))
    }

    pub(crate) fn words(self, lineup: &Lineup) -> String {
        match (self.winner, self.cause) {
            (None, _) => "The match was called off".to_owned(),
            (Some(winner), Cause::Conceded) => format!("{} concedes", name(lineup, winner.other())),
            (Some(winner), Cause::Absent) => format!("{} runs out of time", name(lineup, winner.other())),
            (Some(winner), _) => format!("{} wins", name(lineup, winner)),
        }
    }
}

/// Why a game was won, if it was not won by felling the other side.
pub fn tie_break_words(lineup: &Arc<Lineup>, turns: &[Turn]) -> Option<String> {
    let mut battle = Battle::new(lineup.clone());
    turns.iter().try_for_each(|turn| turn.play(&mut battle, &mut ())).ok()?;
    let (measure, winner) = battle.tie_break().zip(battle.outcome())?;
    let occasion = match winner.seats().iter().any(|&seat| battle.hp(seat) > 0) {
        true => format!("Round {} was the last", battle.rounds_played()),
        false => "Both teams fell".to_owned(),
    };
    let reason = match measure {
        TieBreak::UnitsStanding => "had more units standing",
        TieBreak::HpShare => "had the greater share of HP left",
        TieBreak::DamageDealt => "had dealt more damage",
        TieBreak::Coin => "won the toss of a coin",
    };
    Some(format!("{occasion}, and {} {reason}.", name(lineup, winner)))
}

pub(crate) fn title(lineup: &Lineup) -> String {
    format!("{} against {}", name(lineup, Side::Home), name(lineup, Side::Away))
}

pub(crate) fn erase_name(lineup: &mut Arc<Lineup>, side: Side) {
    ERASED.clone_into(&mut Arc::make_mut(lineup).teams[side.index()][0].name);
}

fn name(lineup: &Lineup, side: Side) -> &str {
    &lineup.fighter(side.leader()).name
}
