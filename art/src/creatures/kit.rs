//! The parts that creatures are assembled from: `art/plans.csv` and `art/grafts.csv`.

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::figure::{Material, Palette};
use crate::raster::Rgb;
use crate::studio::Studio;

pub struct Kit {
    plans: Vec<Part>,
    grafts: Vec<Part>,
}

/// One layer of a body plan or of a graft. Rows of one name are listed back to front.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Part {
    name: String,
    /// Where a graft attaches. Its first row says so for all.
    #[serde(default)]
    pub mount: Option<Mount>,
    /// How many copies a scattering mount makes.
    #[serde(default)]
    pub count: Option<u8>,
    pub depth: Depth,
    /// The line's own, if empty.
    pub material: Option<Material>,
    pub tint: Tint,
    pub drawing: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mount {
    /// A pair on the head.
    Brow,
    /// One on top of the head.
    Crown,
    /// One between the eyes.
    Face,
    /// A pair on the trunk.
    Shoulders,
    /// One in the middle of the trunk.
    Heart,
    /// One on the ground under the trunk.
    Feet,
    /// Many along the back, pointing away from it.
    Spine,
    /// Many along the back, upright.
    Back,
    /// Many hanging from the underside.
    Belly,
    /// Many on the flank.
    Hide,
    /// Many floating around.
    Air,
    /// Many along the ground.
    Ground,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    /// Behind everything else.
    Distant,
    Behind,
    /// A body's far limbs, in its shade.
    Far,
    Body,
    Front,
}

/// How a part is coloured: from the line's palette, or in a substance's own colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tint {
    Own,
    Dark,
    Pale,
    /// Dyed in the glow colour.
    Vivid,
    /// Not a solid but pure light.
    Light,
    /// Light that flickers and frays.
    Fire,
    /// Light that drifts, faint and soft.
    Mist,
    Black,
    Flesh,
    Gold,
    Iron,
    Ivory,
    Leaf,
    Rock,
    Wood,
}

impl Tint {
    pub fn apply(self, own: Palette) -> Palette {
        let substance = |dark, light| (Rgb::hex(dark), Rgb::hex(light));
        let (dark, light) = match self {
            Self::Own | Self::Light | Self::Fire | Self::Mist => (own.dark, own.light),
            Self::Dark => (own.dark * 0.6, own.dark.mix(own.light, 0.15)),
            Self::Pale => (own.dark.mix(own.light, 0.55), own.light * 1.15),
            Self::Vivid => (own.dark.mix(own.glow, 0.06), own.light.mix(own.glow, 0.7) * 0.5),
            Self::Black => substance(0x060408, 0x120a10),
            Self::Flesh => substance(0x40101a, 0x94363e),
            Self::Gold => substance(0x5a3e14, 0xc09a44),
            Self::Iron => substance(0x40444e, 0x969ca4),
            Self::Ivory => substance(0x3a2e22, 0xb4a488),
            Self::Leaf => substance(0x2c4a20, 0x76964a),
            Self::Rock => substance(0x56525a, 0xa0988c),
            Self::Wood => substance(0x523c26, 0x98744a),
        };
        Palette { dark, light, ..own }
    }
}

impl Kit {
    pub fn load(studio: &Studio) -> Result<Self> {
        Ok(Self { plans: studio.read("art/plans.csv")?, grafts: studio.read("art/grafts.csv")? })
    }

    pub fn plan(&self, name: &str) -> Result<Vec<Part>> {
        named(&self.plans, name, "plans.csv")
    }

    pub fn graft(&self, name: &str) -> Result<Vec<Part>> {
        named(&self.grafts, name, "grafts.csv")
    }
}

fn named(table: &[Part], name: &str, file: &str) -> Result<Vec<Part>> {
    let parts: Vec<Part> = table.iter().filter(|part| part.name == name).cloned().collect();
    ensure!(!parts.is_empty(), "art/{file} has nothing named `{name}`");
    Ok(parts)
}
