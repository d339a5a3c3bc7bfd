//! The three colours of a figure, and light that waits for them.

use std::str::FromStr;

use anyhow::{Error, Result, bail};
use serde::Deserialize;

use crate::raster::{Rgb, mix};

/// A table writes it as three colours with spaces between: `#33303a #9c8c78 #ff7a2a`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Palette {
    /// The back and the markings; a lightness of 15 to 22% suits it.
    pub dark: Rgb,
    /// The belly and the face; dull, with a lightness of 40 to 65%.
    pub light: Rgb,
    /// Eyes, veins and aura; vivid.
    pub glow: Rgb,
}

impl Palette {
    pub fn hex(dark: u32, light: u32, glow: u32) -> Self {
        Self { dark: Rgb::hex(dark), light: Rgb::hex(light), glow: Rgb::hex(glow) }
    }
}

impl FromStr for Palette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [dark, light, glow] => {
                Ok(Self { dark: dark.parse()?, light: light.parse()?, glow: glow.parse()? })
            }
            _ => bail!("`{text}` is not a palette of three colours: dark, light and glow"),
        }
    }
}

impl TryFrom<String> for Palette {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

/// A lit pixel, as the amount of each palette colour that it sends to the eye.
#[derive(Clone, Copy, Default)]
pub(super) struct Texel {
    pub dark: Rgb,
    pub light: Rgb,
    pub glow: f32,
    /// Highlights, which keep the lamps' colour on any palette.
    pub sheen: Rgb,
}

impl Texel {
    pub fn colour(&self, palette: Palette) -> Rgb {
        self.dark * palette.dark + self.light * palette.light + palette.glow * self.glow + self.sheen
    }

    pub fn scaled(self, gain: f32) -> Self {
        Self::default().mix(self, gain)
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self {
            dark: self.dark.mix(other.dark, amount),
            light: self.light.mix(other.light, amount),
            glow: mix(self.glow, other.glow, amount),
            sheen: self.sheen.mix(other.sheen, amount),
        }
    }
}
