//! Repeating the last orders with one press.

use std::cell::Cell;

use engine::battle::{Orders, Side};
use engine::recording::Turn;
use leptos::prelude::*;

use super::BattleState;

thread_local! {
    /// The first orders of the latest battle, which the first round of the next repeats.
    static LAST_OPENING: Cell<Option<Orders>> = const { Cell::new(None) };
}

impl BattleState {
    /// Adds a round that has been played to the scene's history.
    pub(super) fn note_turn(self, turn: Turn) {
        if self.turns.read_value().is_empty() {
            LAST_OPENING.set(self.own_orders(&turn));
        }
        self.turns.write_value().push(turn);
    }

    pub(super) fn can_repeat(self) -> bool {
        self.plan.get().repeat(&self.battle.read(), &self.past_orders())
    }

    /// Locks in as well, unless a unit is left without an order.
    pub(super) fn repeat_orders(self) {
        self.edit_plan(|plan, battle| _ = plan.repeat(battle, &self.past_orders()));
        self.lock_in();
    }

    /// The newest first.
    fn past_orders(self) -> Vec<Orders> {
        let turns = self.turns.read_value();
        let opening = LAST_OPENING.get().filter(|_| turns.is_empty());
        turns.iter().rev().filter_map(|turn| self.own_orders(turn)).chain(opening).collect()
    }

    fn own_orders(self, turn: &Turn) -> Option<Orders> {
        match self.side {
            Side::Home => Some(turn.home),
            Side::Away => turn.away,
        }
    }
}
