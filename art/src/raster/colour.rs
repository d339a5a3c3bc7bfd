//! Linear light, and the tone curve that turns it into screen colours.

use std::ops::{Add, AddAssign, Mul, Sub};
use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use serde::Deserialize;

const GAMMA: f32 = 2.2;

/// Linear red, green and blue; brighter than 1 is allowed. A table writes it as `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub f32, pub f32, pub f32);

impl Rgb {
    pub const BLACK: Self = Self::grey(0.0);
    pub const WHITE: Self = Self::grey(1.0);

    pub const fn grey(level: f32) -> Self {
        Self(level, level, level)
    }

    /// The light of a screen colour such as `0xd9b871`.
    pub fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self(red.into(), green.into(), blue.into()).map(|channel| (channel / 255.0).powf(GAMMA))
    }

    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        Self(change(self.0), change(self.1), change(self.2))
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        self + (other - self) * amount
    }

    pub fn luminance(self) -> f32 {
        self.0 * 0.3 + self.1 * 0.55 + self.2 * 0.15
    }

    /// The brightest channel.
    pub fn peak(self) -> f32 {
        self.0.max(self.1).max(self.2)
    }

    /// Grey at 0, unchanged at 1.
    pub fn saturated(self, saturation: f32) -> Self {
        Self::grey(self.luminance()).mix(self, saturation)
    }

    /// Screen values from 0 to 1: a filmic curve that rolls highlights off, then gamma.
    pub fn toned(self) -> Self {
        self.map(|light| {
            let light = light.max(0.0);
            let filmic = light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
            filmic.min(1.0).powf(1.0 / GAMMA)
        })
    }

    /// The pixel for a colour that is already [toned](Self::toned).
    pub fn to_pixel(self, alpha: f32) -> [u8; 4] {
        [self.0, self.1, self.2, alpha].map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}

impl FromStr for Rgb {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let is_colour = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        ensure!(is_colour, "`{text}` is not a colour like #d9b871");
        Ok(Self::hex(u32::from_str_radix(digits, 16)?))
    }
}

impl TryFrom<String> for Rgb {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl Add for Rgb {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl AddAssign for Rgb {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Rgb {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1, self.2 - other.2)
    }
}

impl Mul for Rgb {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1, self.2 * other.2)
    }
}

impl Mul<f32> for Rgb {
    type Output = Self;

    fn mul(self, gain: f32) -> Self {
        self.map(|channel| channel * gain)
    }
}
