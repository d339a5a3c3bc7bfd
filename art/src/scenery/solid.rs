//! Turns a prop's silhouette into a backlit solid, with its shadow and its reflection.

use anyhow::Result;
use serde::Deserialize;

use super::plan::{Colours, Lake};
use super::stage::{Cover, FOCAL_LENGTH, HEIGHT, Stage, WIDTH, pixel};
use super::water;
use crate::raster::noise::{cells, fbm, hash, value};
use crate::raster::{Bounds, Field, Grid, Point, Rgb, Shape, distance, mix, smoothstep};

/// Ground that is nearer than this share of a prop's depth hides it.
const OCCLUSION: f32 = 0.9;
/// A shadow's length, as a share of its prop's height.
const SHADOW_LENGTH: f32 = 0.3;
/// Props take less fog than the land does, which keeps their silhouettes.
const PROP_FOG: f32 = 0.8;
const LAMPLIGHT: Rgb = Rgb(1.0, 0.42, 0.09);

/// What a layer of a prop is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fabric {
    Bark,
    Bone,
    Crystal,
    /// The bright side of a crystal.
    Facet,
    /// Licking flames in the accent colour.
    Fire,
    /// Light that outshines the sun.
    Flash,
    /// Living matter in the accent colour: coral, fungus, banners.
    Flesh,
    /// Light in the accent colour.
    Glow,
    Lamp,
    Leaf,
    Masonry,
    Rock,
    Shadow,
    /// The rock of a cave, which darkens away from its lit edges.
    Wall,
}

impl Fabric {
    /// Its colour, and the light that it gives off.
    fn colours(self, colours: &Colours) -> (Rgb, Rgb) {
        match self {
            Self::Bark => (colours.ground_dark * 0.3 + colours.rock * 0.35, Rgb::BLACK),
            Self::Bone => (Rgb(0.24, 0.21, 0.16), Rgb::BLACK),
            Self::Crystal => (colours.accent * 0.3, colours.accent * 0.045),
            Self::Facet => (colours.accent * 0.4, colours.accent.mix(colours.sun, 0.06) * 0.22),
            Self::Fire => (Rgb::BLACK, colours.accent * 1.3),
            Self::Flesh => (colours.accent.mix(colours.rock, 0.86), colours.accent * 0.012),
            Self::Flash => (Rgb::BLACK, colours.sun.mix(colours.accent, 0.5) * 3.5),
            Self::Glow => (Rgb::BLACK, colours.accent * 0.75),
            Self::Lamp => (Rgb::BLACK, LAMPLIGHT * 1.7),
            Self::Leaf => (colours.ground_dark.mix(colours.ground_light, 0.3), Rgb::BLACK),
            Self::Masonry | Self::Rock | Self::Wall => (colours.rock, Rgb::BLACK),
            Self::Shadow => (colours.rock * 0.06, Rgb::BLACK),
        }
    }

    /// Its bump and its shade at a point, all in units of its grain.
    fn texture(self, x: f32, y: f32) -> (f32, f32) {
        match self {
            Self::Wall => {
                let (bump, shade) = Self::Rock.texture(x * 0.55, y * 0.7);
                (bump * 1.7, shade * 1.5)
            }
            Self::Fire => (0.0, fbm(x * 2.4 + value(x * 1.5, y * 1.5) * 1.6, y * 0.8, 3)),
            Self::Crystal | Self::Facet => {
                let flaw = cells(x * 0.9 + y * 0.3, y * 0.4);
                (
                    flaw.centre * -0.6,
                    0.35 + 1.5 * flaw.shade * fbm(x, y * 0.4, 2) + 0.3 * smoothstep(0.08, 0.0, flaw.edge),
                )
            }
            Self::Rock => {
                let rough = fbm(x * 1.3, y * 1.1, 4);
                let block = cells(x / 2.6 + rough * 0.6, y / 3.8 + rough * 0.5);
                let bump = rough * 0.6 - block.centre * 1.3 + smoothstep(0.0, 0.1, block.edge) * 0.1;
                (bump, (0.5 + 0.6 * block.shade) * (0.5 + rough))
            }
            Self::Masonry => {
                let rough = fbm(x * 1.2, y * 0.7, 4);
                let course = (y + rough * 0.2).abs();
                let along = (x / 1.9 + hash(course as i32, 1)).abs();
                let inset = |at: f32| at.fract().min(1.0 - at.fract());
                let face = smoothstep(0.0, 0.14, inset(course).min(inset(along) * 1.9));
                let tint = 0.6 + 0.5 * hash(along as i32, course as i32);
                (face * 0.07 + rough * 0.3, tint * (0.55 + 0.45 * face) * (0.4 + 1.2 * rough))
            }
            Self::Bark => {
                let furrow = fbm(x * 2.6 + value(x, y * 0.6) * 1.5, y * 0.45, 3);
                (furrow * 0.5, 0.4 + 1.2 * furrow)
            }
            _ => {
                let mottle = fbm(x * 1.1, y * 0.7, 3);
                (mottle * 0.3, 0.3 + 1.4 * mottle)
            }
        }
    }
}

/// A prop in its place. Its layers are in the picture's pixels.
pub struct Solid {
    pub layers: Vec<(Shape, Fabric)>,
    pub bounds: Bounds,
    pub depth: f32,
    /// Where it meets the ground, unless it hangs or floats.
    pub foot: Option<Point>,
}

impl Solid {
    pub fn paint(&self, stage: &mut Stage) -> Result<()> {
        let Bounds { left, top, width, height } = self.bounds;
        for (index, (shape, fabric)) in self.layers.iter().enumerate() {
            let mask = shape.clone().moved((-(left as f32), -(top as f32))).mask(width, height)?;
            let Some(covered) = mask.bounds(|cover| cover > 0.0) else { continue };
            let window = covered.grown(24, &mask);
            let face = Face::new(mask.cropped(window), (left + window.left, top + window.top));
            if let Some(foot) = self.foot.filter(|_| index == 0) {
                face.cast_shadow(stage, foot);
            }
            self.paint_layer(stage, &face, *fabric);
        }
        Ok(())
    }

    fn paint_layer(&self, stage: &mut Stage, face: &Face, fabric: Fabric) {
        let unit = FOCAL_LENGTH / self.depth;
        let grain = (unit * 0.8).clamp(6.0, 30.0);
        let hidden =
            |stage: &Stage, at| face.mask[at] == 0.0 || stage.depth[face.place(at)] < self.depth * OCCLUSION;
        let texture = Grid::from_fn(face.mask.width(), face.mask.height(), |x, y| {
            let (column, row) = face.place((x, y));
            let sample = || fabric.texture(column as f32 / grain + self.depth, row as f32 / grain);
            (!hidden(stage, (x, y))).then(sample)
        });
        let (albedo, glow) = fabric.colours(stage.colours);
        let ground_row = stage.camera.row(0.0, self.depth);
        for y in 0..texture.height() {
            let row = face.place((0, y)).1 as f32;
            let fog = stage.fog(self.depth, (ground_row - row) / unit) * PROP_FOG;
            let rooted =
                self.foot.map_or(1.0, |foot| mix(0.45, 1.0, smoothstep(0.0, unit * 1.6, foot.1 - row)));
            for x in 0..texture.width() {
                let Some((bump, shade)) = texture[(x, y)] else { continue };
                let fall = |step| texture.near((x, y), step).map_or(0.0, |(next, _)| (bump - next) * grain);
                let (at, mut cover, bulge) = (face.place((x, y)), face.mask[(x, y)], face.slope((x, y)));
                let light = light(stage, at, (bulge.0 + fall((1, 0)), bulge.1 + fall((0, 1))));
                let mut shine = glow * (shade * rooted * rooted * (1.0 - fog * 0.8));
                let mut colour = (albedo * light * (shade * rooted)).mix(stage.air[at], fog);
                let inward = face.body[(x, y)];
                match fabric {
                    Fabric::Fire => {
                        let heat = smoothstep(0.75, 1.75, inward + shade * 1.1);
                        (cover, shine) = (cover * smoothstep(0.0, 0.3, heat), glow * (0.1 + heat * heat));
                    }
                    Fabric::Wall => colour = colour * mix(1.25, 0.55, smoothstep(0.6, 1.0, inward)),
                    _ => {}
                }
                colour += shine;
                stage.colour[at] = stage.colour[at].mix(colour, cover);
                stage.lamps[at] = stage.lamps[at].mix(shine, cover);
                if cover > 0.5 {
                    (stage.depth[at], stage.cover[at]) = (self.depth, Cover::Prop);
                }
                if stage.scene.lake == Some(Lake::Water) && self.foot.is_some() {
                    reflect(stage, (at.0 as f32, 2.0 * ground_row - row), colour, cover);
                }
            }
        }
    }
}

/// The light on a surface that falls away at `slope`: the sun from behind it, and the sky from above.
fn light(stage: &Stage, (x, y): (usize, usize), slope: Point) -> Rgb {
    let at = (x as f32, y as f32);
    let reach = distance(at, stage.sun) + 60.0;
    let to_sun = ((stage.sun.0 - at.0) / reach, (stage.sun.1 - at.1) / reach);
    let outward = 1.0 / (slope.0 * slope.0 + slope.1 * slope.1 + 1.0).sqrt();
    let facing = ((slope.0 * to_sun.0 + slope.1 * to_sun.1 + 0.2) * outward).max(0.0);
    let skyward = (0.55 - slope.1 * outward * 0.6).max(0.1);
    stage.colours.sun * (facing * facing * 1.6 + 0.09 * skyward) + stage.colours.fog * (1.5 * skyward)
}

fn reflect(stage: &mut Stage, image: Point, colour: Rgb, cover: f32) {
    let on_lake = |stage: &Stage, point| pixel(point).filter(|&at| stage.cover[at] == Cover::Lake);
    let Some(still) = on_lake(stage, image) else { return };
    let swell = water::ripple(stage, still);
    if let Some(at) = on_lake(stage, (image.0 + swell * 14.0, image.1)) {
        stage.colour[at] = stage.colour[at].mix(colour * water::REFLECTANCE, cover * (0.7 - swell * 0.5));
    }
}

/// One layer's mask, and the same softened into a rounded body.
struct Face {
    mask: Field,
    corner: (usize, usize),
    body: Field,
    rounding: f32,
}

impl Face {
    fn new(mask: Field, corner: (usize, usize)) -> Self {
        let area: f32 = mask.cells().iter().sum();
        let outline: f32 = mask.cells().windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
        let radius = ((area / outline.max(1.0) * 0.55) as usize).clamp(1, 30);
        Self { body: mask.box_blurred(radius, 2), rounding: radius as f32 * 4.5, mask, corner }
    }

    fn place(&self, (x, y): (usize, usize)) -> (usize, usize) {
        (self.corner.0 + x, self.corner.1 + y)
    }

    fn slope(&self, at: (usize, usize)) -> Point {
        let (across, down) = self.body.downhill(at);
        (across * self.rounding, down * self.rounding)
    }

    /// Lays the silhouette on the ground, toward the viewer and away from the sun.
    fn cast_shadow(&self, stage: &mut Stage, foot: Point) {
        let corner = (self.corner.0 as f32, self.corner.1 as f32);
        let (tallness, lean) = (foot.1 - corner.1, (foot.0 - stage.sun.0) / 1400.0);
        for y in (foot.1 - 6.0) as usize..((foot.1 + tallness * SHADOW_LENGTH) as usize).min(HEIGHT) {
            let up = ((y as f32 - foot.1) / SHADOW_LENGTH).max(2.0);
            let (left, strength) = (corner.0 + up * lean, 0.6 * (1.0 - up / tallness).max(0.0));
            for x in left as usize..((left + self.mask.width() as f32) as usize).min(WIDTH) {
                if matches!(stage.cover[(x, y)], Cover::Soil | Cover::Paving) {
                    let shade = self.body.sample((x as f32 - left, tallness - up));
                    let clarity = 1.0 - stage.fog(stage.depth[(x, y)], 0.0);
                    stage.colour[(x, y)] = stage.colour[(x, y)] * (1.0 - shade * strength * clarity);
                }
            }
        }
    }
}
