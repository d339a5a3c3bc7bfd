//! How enemies choose. They never use an ultimate.

use std::cmp::Reverse;

use super::{Hand, is_debuff};
use crate::battle::field::Field;
use crate::battle::seat::Seats;
use crate::battle::{Action, Order, Orders, Reaim, Seat, Side, Tactics};
use crate::dice::Dice;
use crate::effect::{Move, Trait};

pub(in crate::battle) fn tactics(field: Field<'_>, side: Side, tactics: Tactics, dice: &mut Dice) -> Orders {
    let foes = field.visible(side.other());
    let units = field.for_each_standing(side, |user| {
        let hand: Hand<'_> = field.ready_moves(user).collect();
        match tactics {
            Tactics::Random => at_random(field, user, &hand, dice),
            _ => Hunter { field, user, foes, tactics }.choose(hand, dice),
        }
    });
    Orders { units, reaim: Reaim::FirstLiving }
}

fn at_random(field: Field<'_>, user: Seat, hand: &Hand<'_>, dice: &mut Dice) -> Order {
    let Some(&(slot, used)) = dice.pick(hand) else { return Order::Wait };
    Order::new(Action::Move(slot), field.targets(user, used.aim()).draw(dice))
}

/// An enemy of tier 1 or above.
struct Hunter<'a> {
    field: Field<'a>,
    user: Seat,
    /// Those that it can see.
    foes: Seats,
    tactics: Tactics,
}

impl Hunter<'_> {
    fn choose(&self, mut hand: Hand<'_>, dice: &mut Dice) -> Order {
        let (field, prey) = (self.field, self.prey(self.foes));
        if self.tactics >= Tactics::Tier2 {
            if let Some(order) = self.sure_kill(&hand).or_else(|| self.anti_attack(&hand)) {
                return order;
            }
            prefer(&mut hand, |used| !field.physics().is_heavy(used.cooldown));
        }
        if self.tactics >= Tactics::Tier3 {
            prefer(&mut hand, |used| {
                field.applies_anew(self.user, used, field.usual_target(self.user, used, prey), is_debuff)
            });
        }
        dice.pick(&hand).map_or(Order::Wait, |&choice| field.usual_order(self.user, choice, prey))
    }

    fn prey(&self, among: Seats) -> Option<Seat> {
        if self.tactics < Tactics::Tier3 {
            return self.field.lowest_hp(among);
        }
        among.iter().min_by_key(|&foe| {
            let moves = self.field.fighter(foe).moves.iter();
            let supporting = moves.filter(|known| !known.is_attack() || known.effect.acts().any(is_debuff));
            (Reverse(supporting.count()), self.field.unit(foe).hp)
        })
    }

    /// The attack of lowest cooldown that kills a foe even at the lowest roll.
    fn sure_kill(&self, hand: &Hand<'_>) -> Option<Order> {
        let field = self.field;
        let lowest_roll = 1.0 - field.physics().roll_spread;
        let mortal =
            self.foes.such_that(|foe| !field.unit(foe).has(Trait::Survive) && !field.cannot_fall(foe));
        let kills = hand.iter().filter_map(|&(slot, used)| {
            let doomed = mortal
                .such_that(|foe| field.estimate(self.user, used, foe, lowest_roll) >= field.unit(foe).hp);
            Some(((slot, used), self.prey(doomed)?))
        });
        let (choice, victim) = kills.min_by_key(|((_, used), _)| used.cooldown)?;
        Some(field.usual_order(self.user, choice, Some(victim)))
    }

    fn anti_attack(&self, hand: &Hand<'_>) -> Option<Order> {
        hand.iter().filter(|(_, used)| used.is_attack()).find_map(|&(slot, used)| {
            let victim = self.prey(self.field.of_type(self.foes, used.anti?.types()))?;
            Some(self.field.usual_order(self.user, (slot, used), Some(victim)))
        })
    }
}

/// Keeps only the moves that pass the test, unless none does.
fn prefer(hand: &mut Hand<'_>, test: impl Fn(&Move) -> bool) {
    if hand.iter().any(|(_, used)| test(used)) {
        hand.retain(|(_, used)| test(used));
    }
}
