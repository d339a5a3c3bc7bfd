//! One lit solid of a figure.

use super::palette::Texel;
use super::relief::Relief;
use super::{Marking, Material, coat, light};
use crate::raster::noise::{fbm, value};
use crate::raster::{Bounds, Field, Grid, Point, Rgb, distance, smoothstep};

/// Room around a mask for its fur and its shadow.
const MARGIN: usize = 28;
/// Less cover than this is only a fringe.
const SEEN: f32 = 0.3;

/// How a mask is turned into a solid. Start from [`Surface::of`].
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub material: Material,
    pub marking: Option<Marking>,
    /// Shifts the texture, so that two layers differ.
    pub seed: u32,
    /// Gaps up to about this wide become grooves: 5 for a large glyph, 0 for a drawn shape.
    pub close: usize,
    /// Under 1 for layers that stand further back.
    pub brightness: f32,
    /// The strength of glowing veins.
    pub veins: f32,
    /// The strength of the glow from inside the grooves.
    pub embers: f32,
    /// The colour is lighter here, and fur flows away from here.
    pub face: Option<Point>,
}

impl Surface {
    pub const fn of(material: Material) -> Self {
        Self {
            material,
            marking: None,
            seed: 0,
            close: 0,
            brightness: 1.0,
            veins: 0.0,
            embers: 0.0,
            face: None,
        }
    }
}

/// A solid, lit but not yet coloured. It keeps only the part of the canvas that it touches.
#[derive(Clone)]
pub struct Layer {
    pub(super) bounds: Bounds,
    pub(super) texels: Grid<Texel>,
    pub(super) alpha: Field,
    /// How much of the glow colour blooms from each pixel.
    pub(super) emission: Field,
    /// How much it darkens the layers behind it.
    pub(super) shadow: Field,
}

impl Layer {
    /// Inflates and lights `mask`, which has the size of the canvas.
    pub fn sculpt(mask: &Field, surface: &Surface) -> Self {
        let Some(covered) = mask.bounds(|cover| cover > 0.01) else { return Self::blank(Bounds::default()) };
        let mut layer = Self::blank(covered.grown(MARGIN, mask));
        let relief = Relief::new(mask.cropped(layer.bounds), surface.close);
        let (bumped, albedo) = layer.texture(&relief, surface);
        for at in relief.solid.positions().filter(|&at| relief.solid[at] > 0.01) {
            let descent = ((layer.place(at).1 - covered.top as f32) / covered.height as f32).clamp(0.0, 1.0);
            let lighting = light::at(&relief, &bumped, at, descent, surface.material);
            let (mut glow, mut alpha) = (layer.emission[at], relief.solid[at]);
            if surface.material == Material::Ghost {
                glow += lighting.grazing.powi(2) * 0.35 + descent * descent * 0.25 * albedo[at];
                alpha *= (1.9 - descent * 1.7 + (albedo[at] - 1.0) * 1.2).clamp(0.0, 1.0);
            }
            let texel =
                lighting.texel(albedo[at], layer.pallor(&relief, at, surface)).scaled(surface.brightness);
            layer.texels[at] = Texel { glow: texel.glow + glow, ..texel };
            layer.alpha[at] = alpha;
        }
        coat::grow(&mut layer, &relief, surface);
        let soft = layer.alpha.blurred(4);
        layer.shadow = Field::from_fn(soft.width(), soft.height(), |x, y| 0.7 * soft.near((x, y), (3, -4)));
        layer
    }

    /// Pure light in the shape of `mask`: a halo, a rune, a spark.
    pub fn glowing(mask: &Field, strength: f32) -> Self {
        let bounds = mask.bounds(|cover| cover > 0.01).unwrap_or_default();
        let alpha = mask.cropped(bounds);
        let texels = alpha.map(|_| Texel { glow: strength / 0.6, ..Texel::default() });
        Self { texels, emission: alpha.map(|_| strength), alpha, ..Self::blank(bounds) }
    }

    /// Light that is faint and sheer where `heat` is near 0, and white-hot where it is 1.
    pub fn incandescent(heat: &Field) -> Self {
        let bounds = heat.bounds(|heat| heat > 0.01).unwrap_or_default();
        let heat = heat.cropped(bounds);
        let texel = |heat: f32| Texel {
            glow: 0.25 + 1.2 * heat * heat,
            sheen: Rgb(0.3, 0.26, 0.14) * heat.powi(5),
            ..Texel::default()
        };
        let alpha = heat.map(|heat| smoothstep(0.03, 0.6, heat));
        Self { texels: heat.map(texel), emission: heat.map(|heat| 0.3 * heat), alpha, ..Self::blank(bounds) }
    }

    /// Whether it can be seen at this point of the canvas.
    pub fn covers(&self, (x, y): Point) -> bool {
        let (x, y) = (x - self.bounds.left as f32, y - self.bounds.top as f32);
        let within = |along: f32, side: usize| (0.0..side as f32).contains(&along);
        within(x, self.bounds.width)
            && within(y, self.bounds.height)
            && self.alpha[(x as usize, y as usize)] > SEEN
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.bounds.shared(other.bounds).is_some_and(|shared| {
            let row = |y: usize| (shared.left..shared.right()).map(move |x| (x as f32, y as f32));
            (shared.top..shared.bottom()).flat_map(row).any(|at| self.covers(at) && other.covers(at))
        })
    }

    fn blank(bounds: Bounds) -> Self {
        let empty = Field::filled(bounds.width, bounds.height, 0.0);
        let texels = empty.map(|_| Texel::default());
        Self { bounds, texels, alpha: empty.clone(), emission: empty.clone(), shadow: empty }
    }

    /// Where one of the layer's pixels lies on the canvas.
    pub(super) fn place(&self, (x, y): (usize, usize)) -> Point {
        ((self.bounds.left + x) as f32, (self.bounds.top + y) as f32)
    }

    /// Where a pixel reads its texture: shifted by the height, so that patterns wrap around the solid.
    fn wrapped(&self, relief: &Relief, at: (usize, usize), seed: u32) -> Point {
        let ((x, y), height) = (self.place(at), relief.height[at]);
        (x + (seed % 997) as f32 * 37.0 + height * 0.35, y + height * 0.55)
    }

    /// Sets the emission, and returns the height with the material's bumps, and the albedo.
    fn texture(&mut self, relief: &Relief, surface: &Surface) -> (Field, Field) {
        let (mut bumped, mut albedo) = (relief.height.clone(), relief.height.map(|_| 1.0));
        for at in relief.solid.positions().filter(|&at| relief.solid[at] > 0.01) {
            let ((x, y), height) = (self.wrapped(relief, at, surface.seed), relief.height[at]);
            let grain = surface.material.grain((x, y), height);
            bumped[at] += grain.bump;
            albedo[at] = grain.albedo;
            self.emission[at] = grain.emission;
            if surface.veins > 0.0 {
                let vein = smoothstep(0.022, 0.002, (fbm(x / 42.0 + 9.0, y / 42.0, 3) - 0.5).abs());
                let patch = smoothstep(0.46, 0.66, value(x / 60.0 + 3.0, y / 60.0));
                self.emission[at] += surface.veins * vein * patch * smoothstep(8.0, 20.0, height);
            }
            let groove = (relief.solid[at] - relief.ridges[at]) * surface.embers;
            if groove > 0.0 {
                let flicker = smoothstep(0.35, 0.8, fbm(x / 22.0, y / 22.0, 3));
                self.emission[at] += 1.4 * groove * flicker * smoothstep(8.0, 24.0, height);
            }
        }
        (bumped, albedo)
    }

    /// From 0 for the palette's dark colour to 1 for its light one: bellies, faces and thin bone are pale.
    fn pallor(&self, relief: &Relief, at: (usize, usize), surface: &Surface) -> f32 {
        if surface.material == Material::Bone {
            return 0.4 + 0.6 * smoothstep(9.0, 2.0, relief.height[at]);
        }
        let (x, y) = self.wrapped(relief, at, surface.seed);
        let belly = relief.height.downhill(at).1 * 0.32;
        let mottle = fbm(x / 38.0, y / 38.0, 4) - 0.5;
        let pattern = surface.marking.map_or(mottle, |marking| marking.pallor((x, y)) + mottle * 0.5);
        let face = surface.face.map_or(0.0, |face| (-distance(face, self.place(at)).powi(2) / 3600.0).exp());
        smoothstep(0.25, 0.85, 0.42 + belly + pattern + 0.16 * face)
    }
}
