//! Playing one round: the order of turns, each unit's action, and the upkeep at its end.

mod cast;
mod signature;
mod statuses;
mod strike;
mod upkeep;

use super::field::Field;
use super::orders::named_seat;
use super::seat::Seats;
use super::state::{Initiative, State};
use super::{Action, Event, Lineup, Order, Orders, Reaim, Seat, Side, Sink, Skip};
use crate::dice::Dice;
use crate::effect::{Aim, Move, Trait};
use cast::Cast;

pub(super) struct Round<'a, S> {
    lineup: &'a Lineup,
    state: &'a mut State,
    dice: &'a mut Dice,
    sink: &'a mut S,
    /// Who has suffered a debuff during the current action.
    afflicted: Seats,
}

impl<'a, S: Sink> Round<'a, S> {
    pub fn new(lineup: &'a Lineup, state: &'a mut State, dice: &'a mut Dice, sink: &'a mut S) -> Self {
        Self { lineup, state, dice, sink, afflicted: Seats::NONE }
    }

    /// Takes each side's orders, already checked.
    pub fn play(mut self, orders: [&Orders; 2]) {
        let units = orders.map(|orders| orders.units);
        let order_of = |seat: Seat| units.as_flattened()[seat.index()];
        for seat in Seat::ALL {
            self.roll_initiative(seat, order_of(seat));
        }
        for seat in self.state.by_initiative() {
            if let Some(order) = order_of(seat)
                && self.state[seat].is_standing()
                && !self.is_decided()
            {
                self.take_turn(seat, order, orders[seat.side().index()].reaim);
            }
        }
        self.finish();
    }

    fn field(&self) -> Field<'_> {
        Field { lineup: self.lineup, state: self.state }
    }

    fn is_decided(&self) -> bool {
        Side::ALL.into_iter().any(|side| self.state.standing(side).is_empty())
    }

    fn roll_initiative(&mut self, seat: Seat, order: Option<Order>) {
        let draw = self.dice.below(1 << u16::BITS) as u16;
        let initiative = &mut self.state[seat].initiative;
        let is_ultimate = matches!(order, Some(Order::Ultimate { .. }));
        *initiative = if is_ultimate { Initiative::ULTIMATE } else { *initiative }.drawing(draw);
    }

    fn take_turn(&mut self, user: Seat, order: Order, reaim: Reaim) {
        match self.prepare(user, order, reaim) {
            Ok((action, cast)) => {
                self.spend(user, action, cast.used);
                self.sink.emit(Event::Acted { user, used: cast.source, target: cast.target });
                self.cast(&cast);
            }
            // An action that is denied costs neither its cooldown nor the ultimate.
            Err(cause) => self.sink.emit(Event::Skipped { seat: user, cause }),
        }
    }

    fn prepare(&mut self, user: Seat, order: Order, reaim: Reaim) -> Result<(Action, Cast<'a>), Skip> {
        if self.state[user].has(Trait::Bind) {
            return Err(Skip::Bound);
        }
        let action = order.action().ok_or(Skip::Waiting)?;
        let source = self.field().source_of(user, action).ok_or(Skip::Waiting)?;
        let used = self.lineup.move_at(source).ok_or(Skip::Waiting)?;
        let named = order.target().and_then(|position| named_seat(user, used, position));
        let named = named.filter(|&seat| self.state[seat].is_standing());
        let target = match used.aim() {
            Aim::Foe => Some(self.aim_at_foe(user, named, reaim).ok_or(Skip::NoTarget)?),
            Aim::Ally => named.or_else(|| self.field().neediest(self.field().allies(user))),
            Aim::Nobody => None,
        };
        Ok((action, Cast { user, source, used, target, echo: None }))
    }

    /// A taunt wins; a fallen target is replaced by the side's rule, and a vanished one by chance.
    fn aim_at_foe(&mut self, user: Seat, named: Option<Seat>, reaim: Reaim) -> Option<Seat> {
        let field = Field { lineup: self.lineup, state: self.state };
        // The fallen have no statuses.
        if let Some(taunter) =
            user.side().other().seats().into_iter().find(|&foe| field.unit(foe).has(Trait::Taunt))
        {
            return Some(taunter);
        }
        let target = named.or_else(|| field.pick_foe(field.foes(user), reaim, self.dice))?;
        if field.unit(target).has(Trait::Vanish) {
            field.visible(target.side()).draw(self.dice)
        } else {
            Some(target)
        }
    }

    fn spend(&mut self, user: Seat, action: Action, used: &Move) {
        let ready_round = self.state.round + u32::from(used.cooldown) + 1;
        let unit = &mut self.state[user];
        match action {
            Action::Move(slot) => unit.kit.rest(slot, ready_round),
            Action::Ultimate => unit.ultimate_spent = true,
        }
    }
}
