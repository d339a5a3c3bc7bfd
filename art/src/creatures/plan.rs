//! A row of a table in `art/plans/`: one layer of a body.

use serde::Deserialize;

use crate::figure::{Material, Palette};
use crate::raster::Rgb;
use crate::rig::Joints;

/// Rows of one name and depth are listed back to front.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct PlanRow {
    pub name: String,
    pub depth: Depth,
    /// The form's own, if empty.
    pub material: Option<Material>,
    pub tint: Tint,
    pub joints: Joints,
    /// It is drawn again, joints and all, as its mirror image about this x.
    pub mirror: Option<f32>,
    /// Gaps up to about this wide become grooves.
    pub grooves: Option<u8>,
    pub drawing: String,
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
