//! Finished battles, to be watched again.
//!
//! A [`Recording`] is enough to play a battle to the same bits under the same engine. A [`Replay`]
//! also keeps what happened, so that it can still be shown under another.

mod rehearsal;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::account::{Account, PlayedRound};
use crate::battle::{Battle, Chip, ENGINE_VERSION, Event, IllegalOrder, Lineup, Orders, Seat, Side, Sink};
use crate::codex::Codex;
use crate::dice::Seed;
use crate::door::Report;
use crate::pvp::{Ending, verdict};
use crate::tower::Conclusion;
use crate::units::Floor;

/// One resolved round.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub seed: Seed,
    pub home: Orders,
    /// Without them, the away side played by the lineup's tactics.
    pub away: Option<Orders>,
}

impl From<&PlayedRound> for Turn {
    fn from(played: &PlayedRound) -> Self {
        Self { seed: played.seed, home: played.orders, away: None }
    }
}

impl Turn {
    pub fn play(&self, battle: &mut Battle, sink: &mut impl Sink) -> Result<(), IllegalOrder> {
        match &self.away {
            Some(away) => battle.play_both(&self.home, away, self.seed, sink),
            None => battle.play(&self.home, self.seed, sink),
        }
    }
}

/// What a scene draws between rounds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tableau {
    /// The round to come, or the last of a battle that is over.
    pub round: u32,
    /// By seat.
    pub units: Vec<(u32, Vec<Chip>)>,
    pub order: Vec<Seat>,
}

impl Tableau {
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
pub struct Footage {
    pub events: Vec<Event>,
    pub after: Tableau,
}

impl Footage {
    pub fn shoot(battle: &mut Battle, turn: &Turn) -> Result<Self, IllegalOrder> {
        let mut events = Vec::new();
        turn.play(battle, &mut events)?;
        Ok(Self { events, after: Tableau::of(battle) })
    }

    /// Each begins with a unit's move, and holds all that follows from it.
    pub fn actions(&self) -> impl Iterator<Item = &[Event]> {
        self.events.chunk_by(|_, next| !matches!(next, Event::Acted { .. }))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub title: String,
    /// How it ended, in words, since a forfeit is in none of its rounds.
    pub ending: String,
    pub backdrop: Floor,
    pub lineup: Arc<Lineup>,
    /// Each game starts afresh from the lineup.
    pub games: Vec<Vec<Turn>>,
    pub engine: u32,
    pub codex: String,
}

impl Recording {
    /// The account's fight so far, with its number.
    pub fn of_fight(codex: &Codex, account: &Account) -> Option<(u64, Self)> {
        let fight = account.fight.as_ref()?;
        let recording = Self {
            title: format!("{} on floor {}", account.hero.name.as_str(), account.climb.number()),
            ending: String::new(),
            backdrop: account.climb.spot.floor(codex),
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
                if matches!(conclusion, Conclusion::Victory(_)) { "Victory" } else { "Defeat" }
            }
            Report::Forfeited(_) => "Forfeited",
            _ => return None,
        };
        Some(Self { ending: ending.to_owned(), ..self })
    }

    /// Takes one player's name out of a match's lineup, title and last words.
    pub fn erase_name(&mut self, side: Side) {
        let ending = Ending::naming_a_player().find(|ending| ending.words(&self.lineup) == self.ending);
        verdict::erase_name(&mut self.lineup, side);
        self.title = verdict::title(&self.lineup);
        if let Some(ending) = ending {
            self.ending = ending.words(&self.lineup);
        }
    }

    /// Plays it through. Only the engine that it was fought under can.
    fn shoot(&self) -> Option<Vec<Vec<Footage>>> {
        let shoot = |turns: &Vec<Turn>| {
            let mut battle = Battle::new(self.lineup.clone());
            turns.iter().map(|turn| Footage::shoot(&mut battle, turn).ok()).collect()
        };
        (self.engine == ENGINE_VERSION).then(|| self.games.iter().map(shoot).collect())?
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub recording: Recording,
    pub opening: Tableau,
    /// By game and round.
    pub footage: Vec<Vec<Footage>>,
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
        let opening = Tableau::of(&Battle::new(recording.lineup.clone()));
        Some(Self { footage: recording.shoot()?, opening, recording })
    }

    /// The lineup holds its own moves and physics, so a changed codex takes nothing from the proof.
    pub fn prove(&self) -> Proof {
        // A chip's wording may change between builds that play alike.
        let same_round = |(kept, shot): (&Footage, &Footage)| {
            let (kept_units, shot_units) = (kept.after.units.iter(), shot.after.units.iter());
            kept.events == shot.events && kept_units.map(|unit| unit.0).eq(shot_units.map(|unit| unit.0))
        };
        let same_game = |(kept, shot): (&Vec<Footage>, &Vec<Footage>)| {
            kept.len() == shot.len() && kept.iter().zip(shot).all(same_round)
        };
        match self.recording.shoot() {
            _ if self.recording.engine != ENGINE_VERSION => Proof::OtherEngine,
            Some(shot)
                if shot.len() == self.footage.len() && self.footage.iter().zip(&shot).all(same_game) =>
            {
                Proof::Verified
            }
            _ => Proof::Differs,
        }
    }
}
