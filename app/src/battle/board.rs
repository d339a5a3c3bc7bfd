//! What the scene draws of a battle.

use engine::battle::{Chip, LogLine, Seat};
use engine::codex::{Colour, Stance};
use engine::replay::BoardState;
use leptos::prelude::*;

use super::effects::MoveEffect;

/// The most floating labels that one unit shows at once.
const MOST_FLOATS: usize = 5;
/// Enough for an area move of many hits. Older effects have long since faded.
const MOST_FLARES: usize = 20;

#[derive(Clone, Copy)]
pub struct Board {
    units: [UnitView; 6],
    pub round: RwSignal<u32>,
    /// Who acts first, and who next.
    pub order: RwSignal<Vec<Seat>>,
    /// Who is acting, and the name of the move.
    pub caption: RwSignal<Option<(Seat, String)>>,
    pub flares: RwSignal<Vec<(u32, MoveEffect)>>,
    /// Whose ultimate is being announced.
    pub ultimate: RwSignal<Option<Seat>>,
    /// How many times the screen has shaken.
    pub tremors: RwSignal<u32>,
    /// Every line so far, by round.
    pub log: RwSignal<Vec<Vec<LogLine>>>,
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
    pub tag: Option<String>,
    pub class: &'static str,
}

impl Board {
    pub fn new(state: &BoardState) -> Self {
        let unit = |_| UnitView {
            hp: RwSignal::default(),
            chips: RwSignal::default(),
            pose: RwSignal::default(),
            wounds: RwSignal::default(),
            floats: RwSignal::default(),
        };
        let board = Self {
            units: Seat::ALL.map(unit),
            round: RwSignal::default(),
            order: RwSignal::default(),
            caption: RwSignal::default(),
            flares: RwSignal::default(),
            ultimate: RwSignal::default(),
            tremors: RwSignal::default(),
            log: RwSignal::default(),
        };
        board.settle(state);
        board
    }

    /// Starts over from this state, whatever was being shown.
    pub fn reset(self, state: &BoardState) {
        self.ultimate.set(None);
        self.log.set(Vec::new());
        self.settle(state);
    }

    pub fn unit(self, seat: Seat) -> UnitView {
        self.units[seat.index()]
    }

    pub fn flare(self, flare: MoveEffect) {
        self.flares.update(|flares| enqueue(flares, flare, MOST_FLARES));
    }

    pub fn shake(self) {
        self.tremors.update(|count| *count += 1);
    }

    /// Catches up with what events do not report, such as durations counting down.
    pub fn settle(self, state: &BoardState) {
        self.caption.set(None);
        self.round.set(state.round);
        self.order.set(state.order.clone());
        for (unit, (hp, chips)) in self.units.iter().zip(&state.units) {
            unit.hp.set(*hp);
            unit.chips.set(chips.clone());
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

    pub fn float(self, text: impl Into<String>, tag: Option<String>, class: &'static str) {
        self.floats.update(|floats| enqueue(floats, Float { text: text.into(), tag, class }, MOST_FLOATS));
    }
}

/// Adds an item under the next ID, and keeps only the newest `most`.
fn enqueue<T>(queue: &mut Vec<(u32, T)>, item: T, most: usize) {
    queue.push((queue.last().map_or(0, |(id, _)| id + 1), item));
    queue.drain(..queue.len().saturating_sub(most));
}
