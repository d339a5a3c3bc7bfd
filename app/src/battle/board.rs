//! What the scene draws of a battle.

use engine::account::PlayedRound;
use engine::battle::{Battle, Chip, Event, Lineup, Seat};
use engine::codex::{Colour, Flourish, Stance, Visual};
use engine::units::Stage;
use leptos::prelude::*;

use super::effects::Flare;

/// The most floating labels that one unit shows at once.
const MOST_FLOATS: usize = 5;
/// Enough for an area move of many hits. Older effects have long since faded.
const MOST_FLARES: usize = 20;

#[derive(Clone, Copy)]
pub struct Board {
    units: [UnitView; 6],
    /// Who is acting, and the name of the move.
    pub caption: RwSignal<Option<(Seat, String)>>,
    pub flares: RwSignal<Vec<(u32, Flare)>>,
    /// Whose ultimate is being announced.
    pub ultimate: RwSignal<Option<Seat>>,
    /// How many times the screen has shaken.
    pub tremors: RwSignal<u32>,
    /// Every line so far, by round.
    pub log: RwSignal<Vec<Vec<String>>>,
}

#[derive(Clone, Copy)]
pub struct UnitView {
    pub hp: RwSignal<u32>,
    pub chips: RwSignal<Vec<Chip>>,
    /// Its latest pose, and a count that lets the same one play twice running.
    pub pose: RwSignal<Option<(u32, Pose)>>,
    /// How many times it has been hurt, and the tint of the latest if that is not blood.
    pub wounds: RwSignal<(u32, Option<Colour>)>,
    pub floats: RwSignal<Vec<(u32, Float)>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    pub stance: Stance,
    /// How far a dash or a leap carries it.
    pub stride: (f64, f64),
}

/// A number or word that rises from a unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Float {
    pub text: String,
    pub tag: Option<&'static str>,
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
            pose: RwSignal::default(),
            wounds: RwSignal::default(),
            floats: RwSignal::default(),
        };
        Self {
            units: Seat::ALL.map(unit),
            caption: RwSignal::default(),
            flares: RwSignal::default(),
            ultimate: RwSignal::default(),
            tremors: RwSignal::default(),
            log: RwSignal::new(log.collect()),
        }
    }

    pub fn unit(self, seat: Seat) -> UnitView {
        self.units[seat.index()]
    }

    pub fn flare(self, flare: Flare) {
        self.flares.update(|flares| enqueue(flares, flare, MOST_FLARES));
    }

    pub fn flourish(self, flourish: Flourish, from: Seat, on: Seat) {
        self.flare(Flare {
            visual: Visual::Flourish(flourish),
            version: Stage::MIN,
            from,
            on,
            ultimate: false,
        });
    }

    pub fn shake(self) {
        self.tremors.update(|count| *count += 1);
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
    pub fn is_standing(self) -> bool {
        self.hp.get_untracked() > 0
    }

    pub fn strike_pose(self, pose: Pose) {
        self.pose.update(|latest| *latest = Some((latest.map_or(0, |(count, _)| count + 1), pose)));
    }

    pub fn wound(self, hp: u32, tint: Option<Colour>) {
        self.hp.set(hp);
        self.wounds.update(|wounds| *wounds = (wounds.0 + 1, tint));
    }

    pub fn float(self, text: impl Into<String>, tag: Option<&'static str>, class: &'static str) {
        self.floats.update(|floats| enqueue(floats, Float { text: text.into(), tag, class }, MOST_FLOATS));
    }
}

/// Adds an item under the next ID, and keeps only the newest `most`.
fn enqueue<T>(queue: &mut Vec<(u32, T)>, item: T, most: usize) {
    queue.push((queue.last().map_or(0, |(id, _)| id + 1), item));
    queue.drain(..queue.len().saturating_sub(most));
}

/// Plays a round that the server has accepted. Were it refused here, the next door would resynchronise.
pub fn events_of(battle: &mut Battle, played: &PlayedRound) -> Vec<Event> {
    let mut events = Vec::new();
    battle.play(&played.orders, played.seed, &mut events).map(|()| events).unwrap_or_default()
}

pub fn log_line(event: &Event, lineup: &Lineup) -> Option<String> {
    Some(event.describe(lineup)).filter(|line| !line.is_empty())
}
