//! Finished battles, to be watched again.
//!
//! A [`Replay`] keeps a [`Recording`] and what came of it, so that another engine can still show it.

mod rehearsal;

use serde::{Deserialize, Serialize};

use crate::account::Account;
use crate::battle::{Battle, Chip, ENGINE_VERSION, Event, IllegalOrder, Seat, Side};
use crate::codex::Codex;
use crate::door::Report;
use crate::pvp::{Ending, verdict};
use crate::recording::{Recording, Turn};

/// What a scene draws between rounds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BoardState {
    /// The round to come, or the last of a battle that is over.
    pub round: u32,
    /// By seat.
    pub units: Vec<(u32, Vec<Chip>)>,
    pub order: Vec<Seat>,
}

impl BoardState {
    pub fn of(battle: &Battle) -> Self {
        Self {
            round: if battle.outcome().is_some() { battle.rounds_played() } else { battle.round() },
            units: Seat::ALL.map(|seat| (battle.hp(seat), battle.statuses(seat))).into(),
            order: battle.turn_order(),
        }
    }
}

/// All that there is to see of one round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoundLog {
    pub events: Vec<Event>,
    pub after: BoardState,
}

impl RoundLog {
    pub fn play(battle: &mut Battle, turn: &Turn) -> Result<Self, IllegalOrder> {
        let mut events = Vec::new();
        turn.play(battle, &mut events)?;
        Ok(Self { events, after: BoardState::of(battle) })
    }
}

impl Recording {
    /// The account's fight so far, with its number.
    pub fn of_fight(codex: &Codex, account: &Account) -> Option<(u64, Self)> {
        let fight = account.fight.as_ref()?;
        let (place, backdrop) = match account.run_fight() {
            Some((run, path)) => {
                (format!("in fight {} of {}", run.score.wins + 1, run.name(codex)), path.floor)
            }
            None => (format!("on floor {}", account.climb.number()), account.climb.spot.floor(codex)),
        };
        let recording = Self {
            title: format!("{} {place}", account.hero.name.as_str()),
            ending: String::new(),
            backdrop,
            lineup: fight.lineup.clone(),
            games: vec![account.rounds.iter().map(Turn::from).collect()],
            engine: fight.engine,
            codex: fight.codex.clone(),
        };
        Some((fight.number, recording))
    }

    /// The whole of a fight, if the door that made this report ended it.
    pub fn ended_by(mut self, report: &Report) -> Option<Self> {
        let ending = match report {
            Report::Round { played, conclusion: Some(conclusion) } => {
                self.games.last_mut()?.push(played.into());
                if conclusion.is_won() { "Victory" } else { "Defeat" }
            }
            Report::Forfeited(_) => "Forfeited",
            _ => return None,
        };
        Some(Self { ending: ending.to_owned(), ..self })
    }

    /// Takes one player's name out of a match's lineup, title and ending text.
    pub fn erase_name(&mut self, side: Side) {
        let ending = Ending::naming_a_player().find(|ending| ending.words(&self.lineup) == self.ending);
        verdict::erase_name(&mut self.lineup, side);
        self.title = verdict::title(&self.lineup);
        if let Some(ending) = ending {
            self.ending = ending.words(&self.lineup);
        }
    }

    /// Plays it through. Only the engine that it was fought under can.
    fn replay_rounds(&self) -> Option<Vec<Vec<RoundLog>>> {
        let replay_rounds = |turns: &Vec<Turn>| {
            let mut battle = Battle::new(self.lineup.clone());
            turns.iter().map(|turn| RoundLog::play(&mut battle, turn).ok()).collect()
        };
        (self.engine == ENGINE_VERSION).then(|| self.games.iter().map(replay_rounds).collect())?
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub recording: Recording,
    pub opening: BoardState,
    /// By game and round.
    pub footage: Vec<Vec<RoundLog>>,
}

/// What playing a replay's orders again shows of its footage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    Verified,
    /// It was fought under another engine, so nothing can be said.
    OtherEngine,
    Differs,
}

impl Replay {
    pub fn of(recording: Recording) -> Option<Self> {
        let opening = BoardState::of(&Battle::new(recording.lineup.clone()));
        Some(Self { footage: recording.replay_rounds()?, opening, recording })
    }

    /// The lineup holds its own moves and physics, so a changed codex takes nothing from the proof.
    pub fn prove(&self) -> Proof {
        // A chip's wording may change between builds that play alike.
        let same_round = |(kept, replayed): (&RoundLog, &RoundLog)| {
            let (kept_units, replayed_units) = (kept.after.units.iter(), replayed.after.units.iter());
            kept.events == replayed.events
                && kept_units.map(|unit| unit.0).eq(replayed_units.map(|unit| unit.0))
        };
        let same_game = |(kept, replayed): (&Vec<RoundLog>, &Vec<RoundLog>)| {
            kept.len() == replayed.len() && kept.iter().zip(replayed).all(same_round)
        };
        match self.recording.replay_rounds() {
            _ if self.recording.engine != ENGINE_VERSION => Proof::OtherEngine,
            Some(replayed)
                if replayed.len() == self.footage.len()
                    && self.footage.iter().zip(&replayed).all(same_game) =>
            {
                Proof::Verified
            }
            _ => Proof::Differs,
        }
    }
}
