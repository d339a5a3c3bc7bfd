//! What the arena's doors and its socket take and answer. Every deadline is the time that remains.

use std::sync::Arc;

use engine::battle::{Lineup, Side};
use engine::pvp::{Clock, DraftView, Ending, MatchOrders, Mode, Portrait, Setback};
use engine::recording::Turn;
use engine::units::Floor;
use serde::{Deserialize, Serialize};

use crate::error::DoorError;

pub const SOCKET_PATH: &str = "/pvp/socket";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// The account's, which a match raises as it begins and ends.
    pub revision: u64,
    pub queue: Option<Queued>,
    /// It stands until the next ready check, or until the player leaves or enters the queue.
    pub setback: Option<Setback>,
    pub code: Option<ChallengeCode>,
    /// The match under way, or the last until it is dismissed.
    #[serde(rename = "duel")]
    pub current_match: Option<MatchView>,
    /// Defences that have not been reported yet, and how many of them held.
    pub defences: (u32, u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Queued {
    pub waited_millis: u64,
    /// The time left to join, once a match is found.
    pub join_millis: Option<u64>,
    pub joined: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChallengeCode {
    pub code: String,
    pub millis: u64,
    pub waiting: bool,
    /// It leads to a draft duel.
    pub drafted: bool,
}

/// What entering a challenge code would begin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ChallengePreview {
    pub owner: String,
    pub mode: Mode,
}

/// A match as one side may see it: only rounds that are resolved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MatchView {
    pub id: i64,
    pub version: u64,
    pub mode: Mode,
    /// It is a draft duel.
    pub drafted: bool,
    /// Until this is over, the lineup holds only the players' names.
    pub draft: Option<DraftView>,
    pub side: Side,
    pub lineup: Arc<Lineup>,
    pub backdrop: Floor,
    pub games: Vec<Vec<Turn>>,
    pub winners: Vec<Side>,
    /// Home, then away.
    pub clocks: [Clock; 2],
    /// Whether it is an attack whose clock is yet to start.
    pub clock_held: bool,
    pub ending: Option<Ending>,
    /// The player's rating before and after, if the match moved it.
    pub ratings: Option<[u32; 2]>,
    /// The same for a loss, if the match is rated.
    pub ratings_if_lost: Option<[u32; 2]>,
}

/// A settled match, from one player's side.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub mode: Mode,
    #[serde(default)]
    pub drafted: bool,
    pub defended: bool,
    pub rival: [Portrait; 3],
    /// A void match has no winner.
    pub won: Option<bool>,
    pub ratings: Option<[u32; 2]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PastMatch {
    pub id: i64,
    pub ago_millis: u64,
    pub seen: bool,
    pub summary: Summary,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rankings {
    pub age_millis: u64,
    pub rows: Vec<Ranked>,
    /// The viewer's, however far down.
    pub own: Option<Ranked>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ranked {
    pub rank: u32,
    pub name: String,
    pub score: u32,
    pub team: [Portrait; 3],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub team: [Portrait; 3],
    pub best: Floor,
    pub power: u32,
    /// Auto PvP, then Competitive.
    pub records: [Option<Score>; 2],
    pub medals: u32,
    /// Each badge's ID and the share of players who hold it, rarest first.
    pub badges: Vec<(String, f64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub rating: u32,
    pub wins: u32,
    pub losses: u32,
}

/// A finished battle of the caller's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BattleRef {
    /// In the tower, by its number.
    Battle(u64),
    Match(i64),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shared {
    pub path: String,
}

/// A frame from the browser.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientFrame {
    Beat,
    Order(MatchOrders),
}

/// A frame from the server. Every call gets one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerFrame {
    /// The match stands as it was last sent.
    Beat,
    Lobby(Box<Lobby>),
    Refused(DoorError),
}

impl Score {
    pub fn of(situation: engine::situation::Situation, mode: Mode) -> Option<Self> {
        let career = &situation.account.career;
        let (rating, ladder) =
            career.rating(&situation.codex.rules, mode, situation.now).zip(career.ladder(mode))?;
        Some(Self { rating, wins: ladder.wins, losses: ladder.losses })
    }
}

impl Summary {
    pub fn kind(&self) -> &'static str {
        if self.defended { "Defence" } else { match_kind(self.mode, self.drafted) }
    }
}

fn match_kind(mode: Mode, drafted: bool) -> &'static str {
    if drafted { "Draft duel" } else { mode.name() }
}

impl MatchView {
    pub fn kind(&self) -> &'static str {
        match_kind(self.mode, self.drafted)
    }

    /// The game and round for which the player's orders are wanted.
    pub fn awaits(&self) -> Option<(u32, u32)> {
        let is_wanted =
            self.ending.is_none() && self.draft.is_none() && !self.clocks[self.side.index()].locked;
        is_wanted.then_some((self.games.len() as u32, self.games.last()?.len() as u32 + 1))
    }
}

/// Of all that a name may hold, only a space needs escaping.
pub fn profile_path(name: &str) -> String {
    format!("/players/{}", name.replace(' ', "%20"))
}
