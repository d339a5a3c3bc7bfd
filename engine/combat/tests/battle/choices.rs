//! The choices that a lineup is built from. proptest shrinks them toward each list's first option.

use combat::dice::{Dice, Seed};
use proptest::prelude::{Strategy, any};

/// About as many as one lineup takes.
const TAPE_LENGTH: usize = 500;

/// A tape of fractions, and dice for when it runs out.
pub struct Choices {
    tape: Vec<u8>,
    pub dice: Dice,
}

impl Choices {
    pub fn arbitrary() -> impl Strategy<Value = (Vec<u8>, u64)> {
        (proptest::collection::vec(any::<u8>(), TAPE_LENGTH), any::<u64>())
    }

    pub fn new((tape, seed): (Vec<u8>, u64)) -> Self {
        Self { tape, dice: Dice::new(Seed(seed)) }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.tape.pop().map_or_else(|| self.dice.below(count), |byte| usize::from(byte) * count / 256)
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.tape
            .pop()
            .map_or_else(|| self.dice.chance(chance), |byte| f64::from(byte) / 256.0 >= 1.0 - chance)
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }
}
