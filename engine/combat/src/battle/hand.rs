//! The moves that a unit can use this round.

use super::field::Field;
use super::kit::{Kit, Slots};
use super::{Lineup, Seat};
use crate::dice::Dice;
use crate::effect::Move;

/// A move, and the slot that an order calls it by.
pub(super) type Choice<'a> = (u8, &'a Move);

#[derive(Clone, Copy)]
pub(super) struct Hand<'a> {
    lineup: &'a Lineup,
    kit: &'a Kit,
    slots: Slots,
}

impl<'a> Field<'a> {
    pub fn hand(self, seat: Seat) -> Hand<'a> {
        let kit = &self.unit(seat).kit;
        Hand { lineup: self.lineup, kit, slots: kit.ready(self.state.round) }
    }
}

impl<'a> Hand<'a> {
    /// Those that are also in the set that `sort` picks from the kit.
    pub fn only(self, sort: impl FnOnce(&Kit) -> Slots) -> Self {
        Self { slots: self.slots & sort(self.kit), ..self }
    }

    pub fn attacks(self) -> Self {
        self.only(|kit| kit.attacks)
    }

    /// Those of Power 0.
    pub fn supports(self) -> Self {
        self.only(|kit| !kit.attacks)
    }

    pub fn such_that(self, keep: impl Fn(&Move) -> bool) -> Self {
        let mut slots = Slots::default();
        self.iter().for_each(|(slot, used)| slots.add_if(slot, keep(used)));
        Self { slots, ..self }
    }

    /// Itself, or `fallback` if it is empty.
    pub fn or(self, fallback: Self) -> Self {
        if self.is_empty() { fallback } else { self }
    }

    pub fn is_empty(self) -> bool {
        self.slots.is_empty()
    }

    pub fn has_several(self) -> bool {
        self.slots.has_several()
    }

    /// In slot order.
    pub fn iter(self) -> impl Iterator<Item = Choice<'a>> {
        self.slots.iter().filter_map(move |slot| self.choice(slot))
    }

    pub fn iter_backwards(self) -> impl Iterator<Item = Choice<'a>> {
        self.slots.iter_backwards().filter_map(move |slot| self.choice(slot))
    }

    pub fn draw(self, dice: &mut Dice) -> Option<Choice<'a>> {
        self.choice(self.slots.iter().nth(dice.below(self.slots.len()))?)
    }

    fn choice(self, slot: u8) -> Option<Choice<'a>> {
        Some((slot, self.lineup.move_at(self.kit.held_at(slot))?))
    }
}
