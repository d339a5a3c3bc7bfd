//! How enemies choose. They never use an ultimate.

use std::cmp::Reverse;

use super::is_debuff;
use crate::battle::ceiling::MoveBound;
use crate::battle::field::Field;
use crate::battle::hand::Hand;
use crate::battle::kit::MAX_SLOTS;
use crate::battle::seat::Seats;
use crate::battle::{Action, Order, Orders, Reaim, Seat, Side, Tactics};
use crate::dice::Dice;
use crate::effect::{Move, Trait};

pub(in crate::battle) fn tactics(field: Field<'_>, side: Side, tactics: Tactics, dice: &mut Dice) -> Orders {
    let foes = field.visible(side.other());
    let prey = prey_among(field, tactics, foes);
    let units = field.for_each_standing(side, |user| {
        let hand = field.hand(user);
        match tactics {
            Tactics::Random => at_random(field, user, hand, dice),
            _ => EnemyPicker { field, user, foes, tactics, prey }.choose(hand, dice),
        }
    });
    Orders { units, reaim: Reaim::FirstLiving }
}

fn at_random(field: Field<'_>, user: Seat, hand: Hand<'_>, dice: &mut Dice) -> Order {
    let Some((slot, used)) = hand.draw(dice) else { return Order::Wait };
    Order::new(Action::Move(slot), field.targets(user, used.aim()).draw(dice))
}

/// An enemy of tier 1 or above.
struct EnemyPicker<'a> {
    field: Field<'a>,
    user: Seat,
    /// Those that it can see.
    foes: Seats,
    tactics: Tactics,
    /// The one of those that the whole side goes for.
    prey: Option<Seat>,
}

impl EnemyPicker<'_> {
    fn choose(&self, mut hand: Hand<'_>, dice: &mut Dice) -> Order {
        let Self { field, user, prey, .. } = *self;
        if self.tactics >= Tactics::Tier2 {
            if let Some(order) = self.sure_kill(hand.attacks()).or_else(|| self.anti_attack(hand.attacks())) {
                return order;
            }
            hand = hand.only(|kit| !kit.heavy).or(hand);
        }
        if self.tactics >= Tactics::Tier3 {
            let is_new =
                |used: &Move| field.applies_anew(user, used, field.usual_target(user, used, prey), is_debuff);
            hand = hand.only(|kit| kit.debuffs).such_that(is_new).or(hand);
        }
        hand.draw(dice).map_or(Order::Wait, |choice| field.usual_order(user, choice, prey))
    }

    /// The attack of lowest cooldown that kills a foe even at the lowest roll.
    #[inline(never)]
    fn sure_kill(&self, attacks: Hand<'_>) -> Option<Order> {
        let field = self.field;
        let lowest_roll = 1.0 - field.physics().roll_spread;
        let (mut doomed, mut any) = ([Seats::NONE; MAX_SLOTS], false);
        let (ceiling_on, bound) = (field.ceilings(self.user, lowest_roll), field.unit(self.user).kit.bound);
        for foe in self.foes.iter() {
            let (ceiling, hp) = (ceiling_on(foe), field.unit(foe).hp);
            let estimate = |used| field.estimate(self.user, used, foe, lowest_roll);
            debug_assert!(attacks.iter().all(|(_, used)| {
                [bound, MoveBound::of(used)].into_iter().all(|bound| !ceiling.is_below(bound, estimate(used)))
            }));
            if ceiling.is_below(bound, hp) || field.unit(foe).has(Trait::Survive) || field.cannot_fall(foe) {
                continue;
            }
            for (slot, used) in attacks.iter() {
                if !ceiling.is_below(MoveBound::of(used), hp) && estimate(used) >= hp {
                    (doomed[usize::from(slot)], any) = (doomed[usize::from(slot)].with(foe), true);
                }
            }
        }
        if !any {
            return None;
        }
        let kills = attacks.iter().filter_map(|choice @ (slot, _)| {
            Some((choice, prey_among(field, self.tactics, doomed[usize::from(slot)])?))
        });
        let (choice, victim) = kills.min_by_key(|((_, used), _)| used.cooldown)?;
        Some(field.usual_order(self.user, choice, Some(victim)))
    }

    fn anti_attack(&self, attacks: Hand<'_>) -> Option<Order> {
        attacks.only(|kit| kit.antis).iter().find_map(|choice @ (_, used)| {
            let victim =
                prey_among(self.field, self.tactics, self.field.of_type(self.foes, used.anti?.types()))?;
            Some(self.field.usual_order(self.user, choice, Some(victim)))
        })
    }
}

#[inline]
fn prey_among(field: Field<'_>, tactics: Tactics, foes: Seats) -> Option<Seat> {
    if tactics < Tactics::Tier3 {
        return field.lowest_hp(foes);
    }
    foes.iter().min_by_key(|&foe| (Reverse(field.unit(foe).profile.supporting_moves), field.unit(foe).hp))
}
