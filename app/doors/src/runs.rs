//! The Daily Trial's board. The runs themselves are played through the engine's doors.

use engine::account::{Portrait, RunScore};
use serde::{Deserialize, Serialize};

use crate::declare::doors;
use crate::error::DoorError;
use crate::pvp::Shared;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TrialBoard {
    /// Counted from the Unix epoch.
    pub day: u64,
    pub rows: Vec<TrialRow>,
    /// The viewer's, however far down.
    pub own: Option<TrialRow>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TrialRow {
    pub rank: u32,
    pub name: String,
    #[serde(flatten)]
    pub score: RunScore,
    /// `None` until the viewer's own attempt is over.
    pub details: Option<TrialDetails>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TrialDetails {
    pub party: [Portrait; 3],
    pub picks: Vec<String>,
    /// Those that have a replay, won or not.
    pub fights: u32,
}

doors! {
    RunsApi {}

    Retried fn trial_board(yesterday: bool) -> TrialBoard;
    /// `fight` is counted from 1.
    Retried fn trial_replay(day: u32, name: String, fight: u8) -> Shared;
}
