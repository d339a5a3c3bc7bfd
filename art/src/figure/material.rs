//! What a surface is made of, and what is painted on it.

use serde::Deserialize;

use crate::raster::noise::{cells, fbm, value};
use crate::raster::{Point, smoothstep};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Material {
    Bark,
    Bone,
    Chitin,
    Cloth,
    Crystal,
    Feather,
    Flame,
    Fur,
    /// Cloth that shines at its edges and fades downward.
    Ghost,
    /// The web of a wing or a fin.
    Membrane,
    Metal,
    Scale,
    Skin,
    Slime,
    Stone,
}

/// A material's texture at one pixel.
pub(super) struct Grain {
    /// Added to the height, in pixels.
    pub bump: f32,
    /// Multiplies the colour.
    pub albedo: f32,
    pub emission: f32,
}

impl Material {
    /// The strength and the tightness of its highlight.
    pub(super) fn gloss(self) -> (f32, i32) {
        match self {
            Self::Bark | Self::Stone => (0.08, 10),
            Self::Bone => (0.4, 24),
            Self::Chitin => (1.1, 50),
            Self::Cloth | Self::Flame | Self::Fur | Self::Ghost => (0.04, 7),
            Self::Crystal => (1.6, 30),
            Self::Feather | Self::Membrane => (0.15, 14),
            Self::Metal => (1.3, 22),
            Self::Scale => (0.55, 30),
            Self::Skin => (0.8, 60),
            Self::Slime => (1.8, 90),
        }
    }

    /// The texture at `(x, y)`, where the solid is `height` thick.
    pub(super) fn grain(self, (x, y): Point, height: f32) -> Grain {
        let lumps = (fbm(x / 34.0, y / 34.0, 2) - 0.5) * height.min(22.0) * 0.55;
        let dull = |bump, albedo| Grain { bump, albedo, emission: 0.0 };
        match self {
            Self::Fur | Self::Feather => dull(lumps, 1.0),
            Self::Bark => {
                let plate = cells(x / 11.0 + value(x / 20.0, y / 26.0) * 1.2, y / 52.0);
                let bump = smoothstep(0.0, 0.4, plate.edge) * 2.6 + fbm(x / 3.0, y / 9.0, 2) * 1.4;
                dull(lumps + bump, 0.35 + 0.5 * smoothstep(0.0, 0.2, plate.edge) + 0.35 * plate.shade)
            }
            Self::Bone | Self::Membrane => {
                dull(lumps * 0.3 + fbm(x / 4.0, y / 4.0, 2) * 1.1, 0.6 + 0.7 * fbm(x / 9.0, y / 9.0, 3))
            }
            Self::Chitin => {
                let plate = cells(x / 30.0, y / 15.0);
                let bump = smoothstep(0.0, 0.3, plate.edge) * 1.5 + value(x / 2.5, y / 2.5) * 0.35;
                dull(lumps + bump, 0.55 + 0.5 * smoothstep(0.0, 0.15, plate.edge))
            }
            Self::Cloth | Self::Ghost => {
                let fold = fbm((x + value(x / 40.0, y / 40.0) * 26.0) / 10.0, y / 85.0, 3);
                dull(lumps + fold * height.min(10.0), 0.4 + 1.1 * fold)
            }
            Self::Crystal => {
                let facet = cells(x / 14.0, y / 30.0);
                Grain { bump: facet.centre * -5.0, albedo: 1.0, emission: 0.12 + 0.6 * facet.shade.powi(2) }
            }
            Self::Flame => {
                let tongue = fbm((x + value(x / 22.0, y / 30.0) * 30.0) / 13.0, y / 44.0, 3);
                let heat = smoothstep(0.3, 0.85, tongue + 0.22 * smoothstep(16.0, 2.0, height));
                Grain { bump: lumps + tongue * 4.0, albedo: 0.7, emission: 0.04 + heat * heat * 1.1 }
            }
            Self::Metal => {
                dull(lumps * 0.3 + fbm(x / 5.0, y / 5.0, 3) * 0.4, 0.5 + fbm(x / 14.0, y / 14.0, 4))
            }
            Self::Scale => {
                let scale = cells(x / 8.5, y / 7.1);
                let albedo = 0.55 + 0.3 * smoothstep(0.0, 0.2, scale.edge) + 0.4 * scale.shade;
                dull(lumps + smoothstep(0.0, 0.5, scale.edge) * 1.3, albedo)
            }
            Self::Skin => {
                let pore = cells(x / 11.0, y / 9.2);
                let wart = smoothstep(0.42, 0.05, pore.centre) * f32::from(pore.shade > 0.45);
                dull(lumps + wart * 2.0, 0.8 + 0.5 * wart)
            }
            Self::Slime => {
                let pocket = cells(x / 19.0, y / 19.0);
                let bubble = smoothstep(0.36, 0.18, pocket.centre) * f32::from(pocket.shade > 0.62);
                let emission = 0.015 + bubble * 0.14;
                Grain { bump: lumps * 1.5 + bubble * 1.2, albedo: 0.85, emission }
            }
            Self::Stone => {
                let block =
                    cells(x / 27.0 + value(x / 7.0, y / 7.0) * 0.3, y / 27.0 + value(y / 7.0, x / 7.0) * 0.3);
                let bump = smoothstep(0.0, 0.16, block.edge) * 2.2 - block.centre * 5.0;
                let albedo = 0.35 + 0.45 * smoothstep(0.0, 0.07, block.edge) + 0.4 * block.shade;
                dull(lumps + bump + fbm(x / 5.0, y / 5.0, 3) * 2.4, albedo)
            }
        }
    }
}

/// A pattern in the palette's dark and light colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Marking {
    Bands,
    Patches,
    Rings,
    Spots,
    Stripes,
}

impl Marking {
    /// How far the pattern pushes `(x, y)` toward the light colour; negative is toward the dark.
    pub(super) fn pallor(self, (x, y): Point) -> f32 {
        let wobble = value(x / 12.0, y / 12.0);
        match self {
            Self::Bands => 0.05 + 0.4 * (((x * 0.5 + y + wobble * 6.0) / 6.5).sin() * 3.0).clamp(-1.0, 1.0),
            Self::Patches => smoothstep(0.47, 0.53, fbm(x / 52.0, y / 44.0, 3)) * 0.8 - 0.35,
            Self::Rings => {
                let from_ring = (cells(x / 30.0, y / 27.0).centre + wobble * 0.1 - 0.36).abs();
                smoothstep(0.12, 0.05, from_ring) * 0.75 - 0.15
            }
            Self::Spots => {
                0.18 - smoothstep(0.46, 0.34, cells(x / 19.0, y / 17.0).centre + wobble * 0.1) * 0.8
            }
            Self::Stripes => 0.15 - smoothstep(0.5, 0.6, value((x + wobble * 9.0) / 9.0, y / 70.0)) * 0.7,
        }
    }
}
