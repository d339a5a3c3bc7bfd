//! The lamps that every figure stands under: a warm key from the upper right, a cold rim from the left.

use super::Material;
use super::palette::Texel;
use super::relief::Relief;
use crate::raster::{Field, Rgb, mix};

type Direction = (f32, f32, f32);

const TO_KEY: Direction = (0.5, -0.66, 0.56);
/// Halfway between the key and the viewer: a surface that faces this way shows the highlight.
const TO_HIGHLIGHT: Direction = (0.283, -0.374, 0.883);
const TO_RIM: Direction = (-0.85, -0.4, 0.0);

const KEY: Rgb = Rgb(2.3, 2.0, 1.6);
const HIGHLIGHT: Rgb = Rgb(1.0, 0.93, 0.8);
const AMBIENT: Rgb = Rgb(0.07, 0.1, 0.16);
const RIM: Rgb = Rgb(0.354, 0.56, 1.0);

/// The light that reaches one pixel.
pub(super) struct Lighting {
    diffuse: f32,
    specular: f32,
    rim: f32,
    /// The figure's own glow, thrown back by the ground.
    bounce: f32,
    /// Under 1 in creases and grooves.
    openness: f32,
    /// 0 where the surface faces the viewer, 1 where it turns away.
    pub grazing: f32,
}

/// Lights a pixel. `descent` runs from 0 at the top of the layer to 1 at its dimmer foot.
pub(super) fn at(
    relief: &Relief,
    bumped: &Field,
    at: (usize, usize),
    descent: f32,
    material: Material,
) -> Lighting {
    let slope = bumped.downhill(at);
    let outward = 1.0 / (slope.0 * slope.0 + slope.1 * slope.1 + 1.0).sqrt();
    let facing = |lamp: Direction| (slope.0 * lamp.0 + slope.1 * lamp.1 + lamp.2) * outward;
    let grazing = (1.0 - outward).max(0.0);
    let exposure = key_exposure(&relief.height, at);
    let (gloss, tightness) = material.gloss();
    let crease = (1.0 + (relief.height[at] - relief.mass[at]) * 0.11).clamp(0.2, 1.15);
    Lighting {
        diffuse: (facing(TO_KEY) * 0.9 + 0.1).max(0.0).powf(1.6) * exposure * mix(1.15, 0.42, descent),
        specular: facing(TO_HIGHLIGHT).max(0.0).powi(tightness) * gloss * exposure * mix(1.0, 0.3, descent),
        rim: grazing.powf(1.7) * facing(TO_RIM).max(0.0) * 2.2 * mix(1.2, 0.4, descent),
        bounce: (slope.1 * outward).max(0.0) * grazing * 0.16,
        openness: crease * mix(0.12, 1.0, relief.ridges[at]),
        grazing,
    }
}

/// Marches toward the key to see whether the solid shades itself.
fn key_exposure(height: &Field, at: (usize, usize)) -> f32 {
    let overhang = |step: isize| height.near(at, (step * 3, step * -4)) - height[at] - step as f32 * 3.0;
    1.0 - 0.8 * ((1..9).map(overhang).fold(0.0, f32::max) / 7.0).min(1.0)
}

impl Lighting {
    pub fn texel(&self, albedo: f32, pallor: f32) -> Texel {
        let rim = RIM * self.rim;
        let scattered = (KEY * self.diffuse + AMBIENT + rim) * albedo;
        let highlight = HIGHLIGHT * (self.specular * albedo);
        Texel {
            dark: scattered * (1.0 - pallor),
            light: scattered * pallor + highlight,
            glow: self.bounce,
            sheen: highlight * 0.35 + rim * 0.2,
        }
        .scaled(self.openness)
    }
}
