//! What a player may tell a unit to do, and the one judge of it.

use serde::{Deserialize, Serialize};

use super::field::Field;
use super::{Seat, Side};
use crate::effect::{Aim, Move};

/// `slot` and `target` count from 0. `target` is a position on the side that the move aims at;
/// without one, the re-aim rule picks a foe, and the ally with the lowest share of HP is helped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Order {
    Move {
        slot: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<u8>,
    },
    Ultimate {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<u8>,
    },
    /// Only for a unit with no ready move.
    Wait,
}

/// An order without its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Move(u8),
    Ultimate,
}

/// One side's orders for one round.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orders {
    /// `None` for a downed unit.
    pub units: [Option<Order>; 3],
    #[serde(default)]
    pub reaim: Reaim,
}

/// Where a hostile move goes when its target has fallen earlier in the round.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reaim {
    #[default]
    FirstLiving,
    Lowest,
    Highest,
    Random,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UltimateState {
    /// The unit has none.
    Absent,
    Ready,
    /// It is an echo, and the unit has no support move.
    NothingToEcho,
    Spent,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum IllegalOrder {
    #[error("The battle is over.")]
    BattleOver,
    #[error("{name} {fault}.")]
    Unit { seat: Seat, name: String, fault: OrderFault },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum OrderFault {
    #[error("needs an order")]
    Missing,
    #[error("is down and takes no orders")]
    Down,
    #[error("has no move in slot {0}")]
    NoSuchMove(u8),
    #[error("cannot use that move for {} more {}", .0, if *.0 == 1 { "round" } else { "rounds" })]
    Cooling(u8),
    #[error("cannot wait while a move is ready")]
    MustAct,
    #[error("has no ultimate")]
    NoUltimate,
    #[error("has already used its ultimate")]
    UltimateSpent,
    #[error("has no support move to echo")]
    NothingToEcho,
    #[error("cannot aim at position {0}: there are only 0, 1 and 2")]
    NoSuchTarget(u8),
    #[error("cannot aim at a unit that is down")]
    TargetDown,
    #[error("cannot aim at a unit that has vanished")]
    TargetVanished,
}

impl Order {
    pub fn new(action: Action, target: Option<Seat>) -> Self {
        let target = target.map(Seat::position);
        match action {
            Action::Move(slot) => Self::Move { slot, target },
            Action::Ultimate => Self::Ultimate { target },
        }
    }

    /// `None` for waiting.
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Move { slot, .. } => Some(Action::Move(slot)),
            Self::Ultimate { .. } => Some(Action::Ultimate),
            Self::Wait => None,
        }
    }

    pub fn target(self) -> Option<u8> {
        match self {
            Self::Move { target, .. } | Self::Ultimate { target } => target,
            Self::Wait => None,
        }
    }
}

/// The seat that an order's `target` names. A move that aims at nobody ignores it.
pub(super) fn named_seat(user: Seat, used: &Move, position: u8) -> Option<Seat> {
    let side = if used.aim() == Aim::Foe { user.side().other() } else { user.side() };
    Seat::new(side, position.into())
}

impl Field<'_> {
    pub fn ultimate_state(self, seat: Seat) -> UltimateState {
        let fighter = self.fighter(seat);
        match &fighter.ultimate {
            None => UltimateState::Absent,
            Some(_) if self.unit(seat).ultimate_spent => UltimateState::Spent,
            Some(ultimate) if ultimate.echoes() && !fighter.moves.iter().any(|known| known.is_support()) => {
                UltimateState::NothingToEcho
            }
            Some(_) => UltimateState::Ready,
        }
    }

    pub fn check(self, side: Side, orders: &Orders) -> Result<(), IllegalOrder> {
        if self.state.winner.is_some() {
            return Err(IllegalOrder::BattleOver);
        }
        side.seats().into_iter().zip(orders.units).try_for_each(|(seat, order)| {
            self.judge(seat, order).map_err(|fault| IllegalOrder::Unit {
                seat,
                name: self.fighter(seat).name.clone(),
                fault,
            })
        })
    }

    pub fn legal_orders(self, seat: Seat) -> Vec<Order> {
        let slots = 0..self.unit(seat).kit.len();
        let mut orders = Vec::new();
        for action in slots.map(Action::Move).chain([Action::Ultimate]) {
            let Some(used) = self.move_for(seat, action) else { continue };
            let targets = self.targets(seat, used.aim());
            orders.extend(targets.iter().map(|target| Order::new(action, Some(target))));
            orders.extend(targets.is_empty().then(|| Order::new(action, None)));
        }
        orders.push(Order::Wait);
        orders.retain(|&order| self.state.winner.is_none() && self.judge(seat, Some(order)).is_ok());
        orders
    }

    fn judge(self, seat: Seat, order: Option<Order>) -> Result<(), OrderFault> {
        let order = match (order, self.unit(seat).is_standing()) {
            (Some(order), true) => order,
            (Some(_), false) => return Err(OrderFault::Down),
            (None, true) => return Err(OrderFault::Missing),
            (None, false) => return Ok(()),
        };
        let Some(action) = order.action() else {
            return if self.hand(seat).is_empty() { Ok(()) } else { Err(OrderFault::MustAct) };
        };
        self.judge_action(seat, action)?;
        match (self.move_for(seat, action), order.target()) {
            (Some(used), Some(position)) => self.judge_target(seat, used, position),
            _ => Ok(()),
        }
    }

    fn judge_action(self, seat: Seat, action: Action) -> Result<(), OrderFault> {
        match action {
            Action::Move(slot) => match self.unit(seat).kit.cooldown_left(slot, self.state.round) {
                None => Err(OrderFault::NoSuchMove(slot)),
                Some(0) => Ok(()),
                Some(rounds) => Err(OrderFault::Cooling(rounds)),
            },
            Action::Ultimate => match self.ultimate_state(seat) {
                UltimateState::Ready => Ok(()),
                UltimateState::Absent => Err(OrderFault::NoUltimate),
                UltimateState::NothingToEcho => Err(OrderFault::NothingToEcho),
                UltimateState::Spent => Err(OrderFault::UltimateSpent),
            },
        }
    }

    fn judge_target(self, user: Seat, used: &Move, position: u8) -> Result<(), OrderFault> {
        let target = named_seat(user, used, position).ok_or(OrderFault::NoSuchTarget(position))?;
        match used.aim() {
            Aim::Nobody => Ok(()),
            _ if !self.unit(target).is_standing() => Err(OrderFault::TargetDown),
            aim if !self.targets(user, aim).contains(target) => Err(OrderFault::TargetVanished),
            _ => Ok(()),
        }
    }
}
