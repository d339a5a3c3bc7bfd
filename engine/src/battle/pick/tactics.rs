//! How enemies choose. They never use an ultimate.

use std::cmp::Reverse;

use super::{Hand, is_debuff};
use crate::battle::field::Field;
use crate::battle::seat::Seats;
use crate::battle::state::MAX_SLOTS;
use crate::battle::{Action, Order, Orders, Reaim, Seat, Side, Tactics};
use crate::dice::Dice;
use crate::effect::{Move, Trait};

pub(in crate::battle) fn tactics(field: Field<'_>, side: Side, tactics: Tactics, dice: &mut Dice) -> Orders {
    let foes = field.visible(side.other());
    let prey = prey_among(field, tactics, foes);
    let units = field.for_each_standing(side, |user| {
        let mut hand = Hand::new();
        field.deal(user, &mut hand);
        match tactics {
            Tactics::Random => at_random(field, user, &hand, dice),
            _ => Hunter { field, user, foes, tactics, prey }.choose(&mut hand, dice),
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
    /// The one of those that the whole side goes for.
    prey: Option<Seat>,
}

impl Hunter<'_> {
    fn choose(&self, hand: &mut Hand<'_>, dice: &mut Dice) -> Order {
        let (field, prey) = (self.field, self.prey);
        if self.tactics >= Tactics::Tier2 {
            if let Some(order) = self.sure_kill(hand).or_else(|| self.anti_attack(hand)) {
                return order;
            }
            prefer(hand, |used| !field.physics().is_heavy(used.cooldown));
        }
        if self.tactics >= Tactics::Tier3 {
            prefer(hand, |used| {
                used.has_debuff()
                    && field.applies_anew(
                        self.user,
                        used,
                        field.usual_target(self.user, used, prey),
                        is_debuff,
                    )
            });
        }
        dice.pick(hand).map_or(Order::Wait, |&choice| field.usual_order(self.user, choice, prey))
    }

    /// The attack of lowest cooldown that kills a foe even at the lowest roll.
    fn sure_kill(&self, hand: &Hand<'_>) -> Option<Order> {
        let field = self.field;
        let lowest_roll = 1.0 - field.physics().roll_spread;
        let mortal =
            self.foes.such_that(|foe| !field.unit(foe).has(Trait::Survive) && !field.cannot_fall(foe));
        let mut doomed = [Seats::NONE; MAX_SLOTS];
        for foe in mortal.iter() {
            let matchup = field.matchup(self.user, foe, false);
            for (&(_, used), doomed) in hand.iter().zip(&mut doomed) {
                if used.is_attack() && field.estimate_in(&matchup, used, lowest_roll) >= field.unit(foe).hp {
                    *doomed = doomed.with(foe);
                }
            }
        }
        let kills = hand
            .iter()
            .zip(doomed)
            .filter_map(|(&choice, doomed)| Some((choice, prey_among(field, self.tactics, doomed)?)));
        let (choice, victim) = kills.min_by_key(|((_, used), _)| used.cooldown)?;
        Some(field.usual_order(self.user, choice, Some(victim)))
    }

    fn anti_attack(&self, hand: &Hand<'_>) -> Option<Order> {
        hand.iter().filter(|(_, used)| used.is_attack()).find_map(|&(slot, used)| {
            let victim =
                prey_among(self.field, self.tactics, self.field.of_type(self.foes, used.anti?.types()))?;
            Some(self.field.usual_order(self.user, (slot, used), Some(victim)))
        })
    }
}

#[inline]
fn prey_among(field: Field<'_>, tactics: Tactics, foes: Seats) -> Option<Seat> {
    if tactics < Tactics::Tier3 {
        return field.lowest_hp(foes);
    }
    foes.iter().min_by_key(|&foe| {
        let moves = field.fighter(foe).moves.iter();
        let supporting = moves.filter(|known| !known.is_attack() || known.has_debuff());
        (Reverse(supporting.count()), field.unit(foe).hp)
    })
}

/// Keeps only the moves that pass the test, unless none does.
fn prefer(hand: &mut Hand<'_>, test: impl Fn(&Move) -> bool) {
    if hand.iter().any(|(_, used)| test(used)) {
        hand.retain(|(_, used)| test(used));
    }
}
