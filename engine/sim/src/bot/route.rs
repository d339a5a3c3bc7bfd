//! Where the bot fights next.

use engine::account::Spot;
use engine::door::Travel;
use engine::refusal::Refusal;
use engine::units::Floor;

use super::{Backend, BattleRecord, Bot, Reason};

/// The losses on one wild floor after which the bot feels stuck.
const LOSSES_BORNE: u32 = 4;
/// The battles that it then farms for.
const FARMING_SPELL: u32 = 20;
/// Farming moves a floor down after a loss, and back up after this many straight wins.
const WINS_TO_RETURN: u32 = 5;

/// What the bot remembers of its troubles with the highest open floor.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Setbacks {
    frontier: Option<Floor>,
    losses: u32,
    farming_left: u32,
    /// How many floors below its first choice it farms.
    retreat: u32,
    farming_wins: u32,
}

impl Setbacks {
    pub fn has_lost(&self) -> bool {
        self.losses > 0
    }

    pub fn note(&mut self, record: BattleRecord) {
        if record.reason == Reason::Progress {
            self.losses += u32::from(!record.won);
            if !record.won && self.losses.is_multiple_of(LOSSES_BORNE) {
                self.farming_left = FARMING_SPELL;
            }
            return;
        }
        self.farming_left = self.farming_left.saturating_sub(1);
        self.farming_wins = if record.won { self.farming_wins + 1 } else { 0 };
        if !record.won {
            self.retreat += 1;
        } else if self.farming_wins.is_multiple_of(WINS_TO_RETURN) {
            self.retreat = self.retreat.saturating_sub(1);
        }
    }
}

impl<G: Backend> Bot<'_, G> {
    /// A boss is challenged whenever there is a key: the bot does not wait to be sure of it.
    pub(super) fn next_floor(&mut self) -> Result<(Floor, Reason), Refusal> {
        let frontier = self.account()?.climb.open.floor(self.codex);
        if self.setbacks.frontier != Some(frontier) {
            self.setbacks = Setbacks { frontier: Some(frontier), ..Setbacks::default() };
        }
        let floors = &self.codex.floors;
        let below = frontier.previous().unwrap_or(frontier);
        let farm = |first_choice: Floor| {
            let number = i64::from(first_choice.get()) - i64::from(self.setbacks.retreat);
            floors.nearest_wild(Floor::clamped(number))
        };
        Ok(match self.training_ground()? {
            Some(ground) => (farm(ground.min(below)), Reason::Training),
            None if floors.row(frontier).is_boss && self.account()?.key_count(frontier) == 0 => {
                let lowest = floors.approach(frontier).first().map_or(below, |row| row.floor);
                (farm(below).max(lowest), Reason::Keys)
            }
            None if self.setbacks.farming_left > 0 => (farm(below), Reason::Strength),
            None => (frontier, Reason::Progress),
        })
    }

    pub(super) fn go_to(&mut self, spot: Spot) -> Result<(), Refusal> {
        let climb = &self.account()?.climb;
        if climb.spot != spot {
            // A new floor may open a new system.
            self.has_news |= spot > Spot::Floor(climb.best);
            self.open(Travel { floor: spot })?;
        }
        Ok(())
    }
}
