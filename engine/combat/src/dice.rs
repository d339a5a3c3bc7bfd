//! Seeded randomness. The sampling is our own, so that no library upgrade can change a roll.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::units::{ByGrade, ByRarity, Grade, ParseError, Rarity, serde_as_text};

/// What a stream of rolls grows from. It travels as hex, since JavaScript would round the number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seed(pub u64);

impl std::fmt::Display for Seed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl std::str::FromStr for Seed {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        u64::from_str_radix(text, 16).map(Self).map_err(|_| ParseError::new(text, "a seed in hex"))
    }
}

serde_as_text!(Seed);

/// A reproducible stream of rolls.
#[derive(Debug, Clone)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: Seed) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// One of the independent streams under a secret key. Its rolls reveal nothing of the key.
    pub fn keyed(key: [u8; 32], stream: u64) -> Self {
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(stream);
        Self(rng)
    }

    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64())
    }

    /// Uniform in `0..1`.
    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    /// Uniform in `0..bound`, or 0 when the range is empty. The bias is below `bound / 2^32`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.below(options.len()))
    }

    /// An index drawn in proportion to its weight, or 0 when every weight is zero.
    pub fn weighted(&mut self, weights: &[f64]) -> usize {
        let mut left = self.unit() * weights.iter().sum::<f64>();
        let mut last_possible = 0;
        for (index, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            if left < weight {
                return index;
            }
            left -= weight;
            last_possible = index;
        }
        last_possible
    }
}

impl<T: Copy + Into<f64>> ByGrade<T> {
    /// Draws a grade in proportion to its value.
    pub fn draw(&self, dice: &mut Dice) -> Grade {
        Grade::ALL[dice.weighted(&self.0.map(Into::into))]
    }
}

impl<T: Copy + Into<f64>> ByRarity<T> {
    /// Draws a rarity in proportion to its value.
    pub fn draw(&self, dice: &mut Dice) -> Rarity {
        Rarity::ALL[dice.weighted(&self.0.map(Into::into))]
    }
}
