//! What the scene draws of a battle.

use engine::account::PlayedRound;
use engine::battle::{Battle, Chip, Event, Lineup, Seat};
use leptos::prelude::*;

/// The most floating labels that one unit shows at once.
const MOST_FLOATS: usize = 6;

#[derive(Clone, Copy)]
pub struct Board {
    units: [UnitView; 6],
    /// Who is acting, and the name of the move.
    pub caption: RwSignal<Option<(Seat, String)>>,
    /// Every line so far, by round.
    pub log: RwSignal<Vec<Vec<String>>>,
}

#[derive(Clone, Copy)]
pub struct UnitView {
    pub hp: RwSignal<u32>,
    pub chips: RwSignal<Vec<Chip>>,
    /// The class of its latest motion, and a count that lets the same one play twice running.
    pub motion: RwSignal<(&'static str, u32)>,
    pub floats: RwSignal<Vec<Float>>,
}

/// A number or word that rises from a unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Float {
    pub id: u32,
    pub text: String,
    pub class: &'static str,
}

impl Board {
    /// `history` is the rounds that led to `battle`; playing them again fills the log.
    pub fn new(battle: &Battle, history: &[PlayedRound]) -> Self {
        let mut replay = Battle::new(battle.lineup().clone());
        let log = history.iter().map(|played| {
            events_of(&mut replay, played)
                .iter()
                .filter_map(|event| log_line(event, battle.lineup()))
                .collect()
        });
        let unit = |seat| UnitView {
            hp: RwSignal::new(battle.hp(seat)),
            chips: RwSignal::new(battle.statuses(seat)),
            motion: RwSignal::default(),
            floats: RwSignal::default(),
        };
        Self { units: Seat::ALL.map(unit), caption: RwSignal::new(None), log: RwSignal::new(log.collect()) }
    }

    pub fn unit(self, seat: Seat) -> UnitView {
        self.units[seat.index()]
    }

    /// Catches up with what events do not report, such as durations counting down.
    pub fn settle(self, battle: &Battle) {
        self.caption.set(None);
        for seat in Seat::ALL {
            self.unit(seat).hp.set(battle.hp(seat));
            self.unit(seat).chips.set(battle.statuses(seat));
        }
    }
}

impl UnitView {
    pub fn animate(self, class: &'static str) {
        self.motion.update(|motion| *motion = (class, motion.1 + 1));
    }

    pub fn float(self, text: impl Into<String>, class: &'static str) {
        self.floats.update(|floats| {
            let id = floats.last().map_or(0, |last| last.id + 1);
            floats.push(Float { id, text: text.into(), class });
            floats.drain(..floats.len().saturating_sub(MOST_FLOATS));
        });
    }
}

/// Plays a round that the server has accepted. Were it refused here, the next door would resynchronise.
pub fn events_of(battle: &mut Battle, played: &PlayedRound) -> Vec<Event> {
    let mut events = Vec::new();
    battle.play(&played.orders, played.seed, &mut events).map(|()| events).unwrap_or_default()
}

pub fn log_line(event: &Event, lineup: &Lineup) -> Option<String> {
    Some(event.describe(lineup)).filter(|line| !line.is_empty())
}
