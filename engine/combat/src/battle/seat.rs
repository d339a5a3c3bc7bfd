//! The six places of a battle.

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::units::ParseError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Home,
    Away,
}

impl Side {
    pub const ALL: [Self; 2] = [Self::Home, Self::Away];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn other(self) -> Self {
        match self {
            Self::Home => Self::Away,
            Self::Away => Self::Home,
        }
    }

    /// The hero or boss, then the first and second active.
    pub const fn seats(self) -> [Seat; 3] {
        let [hero, first, second, boss, third, fourth] = Seat::ALL;
        match self {
            Self::Home => [hero, first, second],
            Self::Away => [boss, third, fourth],
        }
    }

    /// The hero or boss.
    pub const fn leader(self) -> Seat {
        self.seats()[0]
    }
}

/// A side and a position on it. It is stored as its [`Seat::index`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Seat(Number);

/// An enum, so that indexing by a seat needs no bounds check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Number {
    Zero,
    One,
    Two,
    Three,
    Four,
    Five,
}

impl Seat {
    pub const ALL: [Self; 6] = [
        Self(Number::Zero),
        Self(Number::One),
        Self(Number::Two),
        Self(Number::Three),
        Self(Number::Four),
        Self(Number::Five),
    ];

    pub fn new(side: Side, position: usize) -> Option<Self> {
        Self::ALL.as_chunks::<3>().0[side.index()].get(position).copied()
    }

    /// The position in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn side(self) -> Side {
        if self.index() < 3 { Side::Home } else { Side::Away }
    }

    /// 0 to 2 within its side, as an order names its target.
    pub const fn position(self) -> u8 {
        self.0 as u8 - 3 * self.side() as u8
    }

    pub const fn is_leader(self) -> bool {
        self.position() == 0
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat.0 as Self
    }
}

impl TryFrom<u8> for Seat {
    type Error = ParseError;

    fn try_from(index: u8) -> Result<Self, ParseError> {
        let seat = Self::ALL.get(usize::from(index)).copied();
        seat.ok_or_else(|| ParseError::new(&index.to_string(), "a seat from 0 to 5"))
    }
}

/// A set of seats, in seat order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Seats(u8);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn of(side: Side) -> Self {
        Self(0b111 << side.leader().index())
    }

    pub fn one(seat: Seat) -> Self {
        Self(1 << seat.index())
    }

    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | Self::one(seat).0)
    }

    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !Self::one(seat).0)
    }

    pub fn contains(self, seat: Seat) -> bool {
        self.0 & Self::one(seat).0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        let mut left = self;
        std::iter::from_fn(move || left.first().inspect(|_| left.0 &= left.0 - 1))
    }

    pub fn first(self) -> Option<Seat> {
        // Every loop over seats asks this, and one load beats counting zeros.
        const FIRST: [Seat; 256] = {
            let (mut table, mut bits) = ([Seat::ALL[0]; 256], 1_usize);
            while bits < 1 << Seat::ALL.len() {
                table[bits] = Seat::ALL[bits.trailing_zeros() as usize];
                bits += 1;
            }
            table
        };
        (!self.is_empty()).then(|| FIRST[usize::from(self.0)])
    }

    pub fn such_that(self, mut keep: impl FnMut(Seat) -> bool) -> Self {
        Self(self.iter().fold(0, |kept, seat| kept | u8::from(keep(seat)) << seat.index()))
    }

    /// Itself, or `fallback` if it is empty.
    pub fn or(self, fallback: Self) -> Self {
        if self.is_empty() { fallback } else { self }
    }

    pub fn draw(self, dice: &mut Dice) -> Option<Seat> {
        self.iter().nth(dice.below(self.len() as usize))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}
