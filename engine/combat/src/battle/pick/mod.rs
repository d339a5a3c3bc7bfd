//! The two pickers: a player's autoplay and the enemies' tactics. Both give only legal orders.

mod autoplay;
mod counterplay;
mod tactics;
mod worth;

pub use autoplay::{Autoplay, Targeting, UltimateTiming};
pub(super) use {autoplay::autoplay, tactics::tactics};

use super::field::Field;
use super::hand::Choice;
use super::{Action, Order, Seat, Side, StatusKey};
use crate::effect::{Act, Aim, Move, Trait, Verb};

impl Field<'_> {
    fn for_each_standing(self, side: Side, mut choose: impl FnMut(Seat) -> Order) -> [Option<Order>; 3] {
        let mut orders = [None; 3];
        for seat in self.state.standing(side).iter().filter(|&seat| self.unit(seat).is_standing()) {
            orders[usize::from(seat.position())] = Some(choose(seat));
        }
        orders
    }

    /// Whom to name for a move: that foe, or the ally with the lowest share of its HP.
    fn usual_target(self, user: Seat, used: &Move, foe: Option<Seat>) -> Option<Seat> {
        match used.aim() {
            Aim::Foe => foe,
            Aim::Ally => self.neediest(self.allies(user)),
            Aim::Nobody => None,
        }
    }

    fn usual_order(self, user: Seat, (slot, used): Choice<'_>, foe: Option<Seat>) -> Order {
        Order::new(Action::Move(slot), self.usual_target(user, used, foe))
    }

    /// Whether the unit has adapted to the clause's debuff, or has already spent what its buff is for.
    fn is_proof_against(self, seat: Seat, verb: &Verb) -> bool {
        match verb {
            Verb::Buff(spec) => self.unit(seat).has_survived && spec.traits.has(Trait::Survive),
            Verb::Debuff(name, _) => seat.is_leader() && self.state[seat.side()].adapted_to.contains(name),
            _ => false,
        }
    }

    /// Whether the clause's buff or debuff would be new to the unit, or add a stack.
    fn lacks(self, seat: Seat, used: &Move, verb: &Verb) -> bool {
        let (key, spec) = match verb {
            _ if self.is_proof_against(seat, verb) => return false,
            Verb::Buff(spec) if !spec.is_burden() => (StatusKey::of_buff(used, spec), spec),
            Verb::Debuff(name, spec) => (StatusKey::Debuff(*name), spec),
            _ => return false,
        };
        self.unit(seat).status(key).is_none_or(|running| running.stacks < spec.max_stacks)
    }

    /// Whether one of the move's clauses that `counts` would give a status to a unit that lacks it.
    fn applies_anew(
        self,
        user: Seat,
        used: &Move,
        target: Option<Seat>,
        counts: impl Fn(&Act) -> bool,
    ) -> bool {
        used.effect.acts().any(|act| counts(act) && self.gives_anew(user, used, act, target))
    }

    #[inline]
    fn gives_anew(self, user: Seat, used: &Move, act: &Act, target: Option<Seat>) -> bool {
        self.recipients(user, used, act, target).iter().any(|seat| self.lacks(seat, used, &act.verb))
    }
}

fn is_debuff(act: &Act) -> bool {
    matches!(act.verb, Verb::Debuff(..))
}

fn is_buff(act: &Act) -> bool {
    matches!(&act.verb, Verb::Buff(spec) if !spec.is_burden())
}
