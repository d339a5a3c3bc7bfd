//! Percentages, held as whole hundredths so that they add, compare and print exactly.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::units::{ParseError, round};

/// A signed percentage. `{}` prints `12.5%` and `{:+}` prints `+12.5%`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Percent(i32);

impl Percent {
    pub const ZERO: Self = Self(0);
    pub const WHOLE: Self = Self(10_000);
    const LIMIT: i32 = 10 * Self::WHOLE.0;

    pub const fn from_hundredths(hundredths: i32) -> Self {
        Self(hundredths)
    }

    pub const fn hundredths(self) -> i32 {
        self.0
    }

    /// 0.06 for 6%.
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE.0)
    }

    /// The multiplier that it stands for: 1.06 for +6%.
    pub fn factor(self) -> f64 {
        // Every hit waits on several of these, and a division takes four times as long.
        (f64::from(Self::WHOLE.0) + f64::from(self.0)) * f64::from(Self::WHOLE.0).recip()
    }

    /// Keeps the sign and stays within what a cell can hold, whatever the factor.
    pub fn scaled(self, factor: f64) -> Self {
        let size = round(f64::from(self.0.abs()) * factor).clamp(1, Self::LIMIT as u32);
        Self(self.0.signum() * size as i32)
    }

    /// The figure on a card: one decimal at most, and no sign.
    pub(crate) fn size_text(self) -> String {
        Self((self.0.abs() + 5) / 10 * 10).to_string()
    }

    /// The figure on a card, with its sign.
    pub(crate) fn signed_text(self) -> String {
        format!("{}{}", if self.0 < 0 { '−' } else { '+' }, self.size_text())
    }
}

impl std::ops::Add for Percent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl std::ops::Sub for Percent {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl std::ops::Mul<u32> for Percent {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times as i32))
    }
}

impl std::iter::Sum for Percent {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, std::ops::Add::add)
    }
}

impl Display for Percent {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0 < 0 {
            f.write_str("-")?;
        } else if f.sign_plus() {
            f.write_str("+")?;
        }
        match (self.0.abs() / 100, self.0.abs() % 100) {
            (whole, 0) => write!(f, "{whole}%"),
            (whole, part) if part % 10 == 0 => write!(f, "{whole}.{}%", part / 10),
            (whole, part) => write!(f, "{whole}.{part:02}%"),
        }
    }
}

impl FromStr for Percent {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_hundredths(text)
            .filter(|hundredths| (1..=Self::LIMIT).contains(&hundredths.abs()))
            .map(Self)
            .ok_or_else(|| ParseError::new(text, "a percentage such as 12.5%, not 0% and at most 1000%"))
    }
}

fn read_hundredths(text: &str) -> Option<i32> {
    let number = text.strip_suffix('%')?;
    let (sign, number) = match number.strip_prefix(['-', '−']) {
        Some(rest) => (-1, rest),
        None => (1, number.strip_prefix('+').unwrap_or(number)),
    };
    let (whole, decimals) = number.split_once('.').unwrap_or((number, "0"));
    let digits = |part: &str| {
        let value = part.parse::<u16>().ok()?;
        part.bytes().all(|byte| byte.is_ascii_digit()).then_some(i32::from(value))
    };
    let part = match decimals.len() {
        1 => digits(decimals)? * 10,
        2 => digits(decimals)?,
        _ => return None,
    };
    Some(sign * (digits(whole)? * 100 + part))
}
