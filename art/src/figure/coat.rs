//! Fur and feathers: thousands of small strokes, each in the lit colour of its root.

use super::palette::Texel;
use super::relief::Relief;
use super::{Layer, Material, Surface};
use crate::raster::noise::{Scatter, value};
use crate::raster::{Point, distance, toward};

struct Coat {
    /// Strokes per pixel.
    density: f32,
    longest: f32,
    /// Nothing grows where the solid is thinner than this.
    thinnest: f32,
    /// How far strokes stray from the flow, in radians.
    ruffle: f32,
    feathered: bool,
}

const FUR: Coat = Coat { density: 0.16, longest: 17.0, thinnest: 4.0, ruffle: 1.1, feathered: false };
const PLUMAGE: Coat = Coat { density: 0.02, longest: 24.0, thinnest: 7.0, ruffle: 0.4, feathered: true };

struct Stroke {
    root: Point,
    angle: f32,
    length: f32,
    texel: Texel,
}

/// Covers the layer with its material's coat, if that has one.
pub(super) fn grow(layer: &mut Layer, relief: &Relief, surface: &Surface) {
    let coat = match surface.material {
        Material::Fur => FUR,
        Material::Feather => PLUMAGE,
        _ => return,
    };
    let corner = layer.place((0, 0));
    let face = surface.face.map_or((layer.bounds.width as f32, 0.0), |(x, y)| (x - corner.0, y - corner.1));
    let mut scatter = Scatter::new(surface.seed);
    let mut strokes = Vec::new();
    for at in relief.solid.positions() {
        if relief.ridges[at] < 0.9 || relief.height[at] < coat.thinnest || scatter.unit() > coat.density {
            continue;
        }
        let (x, y) = (at.0 as f32, at.1 as f32);
        let (reach, slope) = (distance((x, y), face) + 1.0, relief.mass.downhill(at));
        let flow = ((y - face.1) / reach + 0.5 + slope.1 * 0.44).atan2((x - face.0) / reach + slope.0 * 0.44);
        let full_length = (relief.height[at] * 0.6 + 3.0).min(coat.longest);
        strokes.push(Stroke {
            root: (x, y),
            angle: flow + (value(x / 11.0, y / 11.0) - 0.5) * coat.ruffle,
            length: full_length * scatter.between(0.6, 1.2) * (reach / 80.0).clamp(0.25, 1.0),
            texel: layer.texels[at].scaled(scatter.between(0.55, 1.05) + value(x / 7.0, y / 7.0) * 0.35),
        });
    }
    // Farthest first, so that each tip lies over the roots behind it.
    strokes.sort_by_cached_key(|stroke| -(distance(stroke.root, face) * 16.0) as i32);
    for stroke in &strokes {
        stroke.draw(layer, coat.feathered);
    }
}

impl Stroke {
    fn draw(&self, layer: &mut Layer, feathered: bool) {
        let widest = if feathered { self.length * 0.2 } else { 1.1 };
        let (tip, (sin, cos)) = (toward(self.root, self.angle, self.length), self.angle.sin_cos());
        let span = |from: f32, to: f32, limit: usize| {
            (from.min(to) - widest) as usize..((from.max(to) + widest + 2.0) as usize).min(limit)
        };
        for y in span(self.root.1, tip.1, layer.bounds.height) {
            for x in span(self.root.0, tip.0, layer.bounds.width) {
                let offset = (x as f32 - self.root.0, y as f32 - self.root.1);
                let along = (offset.0 * cos + offset.1 * sin) / self.length;
                let across = offset.1 * cos - offset.0 * sin;
                if !(0.0..=1.0).contains(&along) {
                    continue;
                }
                let taper = if feathered {
                    (1.0 - along.powi(3)).sqrt() * (along * 3.0 + 0.3).min(1.0)
                } else {
                    1.0 - along * 0.8
                };
                let cover = (widest * taper - across.abs() + 0.5).min(1.0) * 0.85 * (along * 5.0).min(1.0);
                if cover > 0.0 {
                    let gain = (0.55 + 0.85 * along) * if feathered && across > 0.0 { 0.7 } else { 1.0 };
                    let alpha = cover + layer.alpha[(x, y)] * (1.0 - cover);
                    layer.texels[(x, y)] = layer.texels[(x, y)].mix(self.texel.scaled(gain), cover / alpha);
                    layer.alpha[(x, y)] = alpha;
                }
            }
        }
    }
}
