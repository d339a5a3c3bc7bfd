//! Assembles one form: a line's body at one stage, with the grafts that it has grown by then.

use anyhow::{Context, Result};

use super::graft::Host;
use super::kit::{Depth, Kit, Part, Tint};
use super::line::{Facing, Growth, Holes, Line, Spot, Trunk};
use super::pose::{Build, Extent, Frame, Pose};
use super::silhouette::Silhouette;
use super::{GROUND, SIZE, radiance};
use crate::drawing::draw;
use crate::figure::{Aura, Canvas, Eye, Layer, Material, Palette, Surface};
use crate::glyphs::{GLYPH_SIZE, Glyphs};
use crate::raster::noise::{Scatter, seed_of};
use crate::raster::{Field, Image, Point, Shape, mix, smoothstep};

/// The brightness of whatever is on the body's far side.
const SHADE: f32 = 0.55;
/// Creatures are lit a little more than props, to stand out from dark backdrops.
const LIFT: f32 = 1.2;

/// What sets a stage apart from the others.
#[derive(Clone, Copy, Debug)]
struct Age {
    build: Build,
    /// How far the line's grafts have grown, in their order.
    growth: &'static [f32],
    /// How far the dark colour is washed toward the light one.
    pallor: f32,
    eye_size: f32,
    scowl: f32,
    veins: f32,
    embers: f32,
    aura: f32,
}

const AGES: [Age; 3] = [
    Age {
        build: Build { size: 0.92, stature: 0.82, big_head: 0.42 },
        growth: &[0.4],
        pallor: 0.06,
        eye_size: 1.35,
        scowl: 0.2,
        veins: 0.0,
        embers: 0.3,
        aura: 0.0,
    },
    Age {
        build: Build { size: 0.93, stature: 1.0, big_head: 0.1 },
        growth: &[0.75, 0.68],
        pallor: 0.02,
        eye_size: 1.0,
        scowl: 0.8,
        veins: 0.18,
        embers: 0.6,
        aura: 0.05,
    },
    Age {
        build: Build { size: 1.0, stature: 1.0, big_head: -0.05 },
        growth: &[1.0; 8],
        pallor: 0.0,
        eye_size: 1.0,
        scowl: 1.0,
        veins: 0.55,
        embers: 1.0,
        aura: 0.2,
    },
];

/// Everything that decides how a form looks.
#[derive(Debug)]
pub struct Form {
    line: Line,
    age: Age,
    plan: Vec<Part>,
    grafts: Vec<Graft>,
}

#[derive(Debug)]
struct Graft {
    growth: Growth,
    /// Up to 1 when full grown.
    maturity: f32,
    parts: Vec<Part>,
}

/// A shape and how to shade it.
struct Piece {
    shape: Shape,
    depth: Depth,
    surface: Surface,
    tint: Tint,
}

impl Form {
    pub fn new(line: &Line, stage: u8, kit: &Kit) -> Result<Self> {
        let age = usize::from(stage).checked_sub(1).and_then(|index| AGES.get(index));
        let age = *age.with_context(|| format!("its stage is {stage}, not 1, 2 or 3"))?;
        let plan = match &line.body.trunk {
            Trunk::Plan(name) => kit.plan(name)?,
            Trunk::Glyph(_) => Vec::new(),
        };
        let grown =
            line.features.iter().map(|feature| (feature, &1.0)).chain(line.grafts.iter().zip(age.growth));
        let grafts = grown
            .map(|(growth, &maturity)| {
                Ok(Graft { growth: growth.clone(), maturity, parts: kit.graft(&growth.graft)? })
            })
            .collect::<Result<_>>()?;
        Ok(Self { line: line.clone(), age, plan, grafts })
    }

    /// The form, and then its mutant.
    pub fn paint(&self, glyphs: &Glyphs) -> Result<[Image; 2]> {
        let body = self.body(glyphs)?;
        let outline = joined(&body);
        let flipped = self.line.facing == Facing::Left;
        let pose = Pose::new(Extent::of(outline.clone())?, self.face(), flipped, self.age.build);
        let silhouette = Silhouette::of(&pose.lens(Frame::DRAFT).mask(outline)?)?;
        let grafts = self.grafts(&pose, &silhouette, glyphs)?;
        let reach = (!grafts.is_empty()).then(|| Extent::of(joined(&grafts))).transpose()?;
        let frame = Frame::fitting(silhouette.bounds, reach);

        let (lens, face) = (pose.lens(frame), frame.point(pose.point(self.face())));
        let mut layers = Vec::new();
        for piece in &body {
            layers.push((piece, piece.layer(&lens.mask(piece.shape.clone())?, face)));
        }
        for piece in &grafts {
            let mask = above_ground(frame.shape(piece.shape.clone()).mask(SIZE, SIZE)?);
            layers.push((piece, piece.layer(&mask, face)));
        }
        layers.sort_by_key(|(piece, _)| piece.depth);

        Ok([self.line.palette, self.line.mutant_palette].map(|palette| {
            let dark = palette.dark.mix(palette.light, self.age.pallor);
            let palette = Palette { dark: dark * LIFT, light: palette.light * LIFT, ..palette };
            let mut canvas = Canvas::new(SIZE, SIZE);
            for (piece, layer) in &layers {
                canvas.paint(layer, piece.tint.apply(palette));
            }
            for spot in self.eyes() {
                let centre = frame.point(pose.point(spot.centre));
                let slant = if centre.0 > face.0 + 1.0 { -self.age.scowl } else { self.age.scowl };
                canvas.eye(
                    Eye { centre, radius: spot.size * self.age.eye_size * frame.zoom(), slant },
                    palette.glow,
                );
            }
            canvas.finish(Some(Aura { colour: palette.glow, strength: self.age.aura, seed: self.seed() }))
        }))
    }

    fn seed(&self) -> u32 {
        seed_of(&self.line.id)
    }

    /// The eyes, in the body's square. The table gives them in the head glyph's, if there is one.
    fn eyes(&self) -> impl Iterator<Item = Spot> {
        self.line.eyes.iter().map(|&eye| {
            let Some(head) = &self.line.head else { return eye };
            let on_body =
                |eye: f32, head_centre: f32| head_centre + (eye / GLYPH_SIZE - 0.5) * head.spot.size;
            let centre =
                (on_body(eye.centre.0, head.spot.centre.0), on_body(eye.centre.1, head.spot.centre.1));
            Spot { centre, ..eye }
        })
    }

    fn face(&self) -> Point {
        let share = 1.0 / self.line.eyes.len() as f32;
        self.eyes().fold((0.0, 0.0), |sum, eye| (sum.0 + eye.centre.0 * share, sum.1 + eye.centre.1 * share))
    }

    /// The line's own hide, or a plain surface of another material.
    fn surface(&self, material: Option<Material>) -> Surface {
        let plain = Surface { seed: self.seed(), ..Surface::of(material.unwrap_or(self.line.material)) };
        let is_coated = matches!(plain.material, Material::Fur | Material::Feather);
        let veins = self.age.veins * if is_coated { 0.25 } else { 1.0 };
        if material.is_some() { plain } else { Surface { marking: self.line.marking, veins, ..plain } }
    }

    /// The trunk and the head, in the body's square.
    fn body(&self, glyphs: &Glyphs) -> Result<Vec<Piece>> {
        let line = &self.line;
        let embers = line.embers * self.age.embers;
        let mut pieces = Vec::new();
        if let Trunk::Glyph(name) = &line.body.trunk {
            let fill = line.holes == Holes::Filled;
            let surface = Surface { close: line.close.into(), fill, embers, ..self.surface(None) };
            pieces.push(Piece { shape: glyphs.get(name)?, depth: Depth::Body, surface, tint: Tint::Own });
        }
        for part in &self.plan {
            pieces.push(self.piece(part, draw(&part.drawing, glyphs)?, part.depth == Depth::Far));
        }
        if let Some(name) = &line.body.head {
            let head = line.head.as_ref().context("its Body has a head glyph, but its Head is empty")?;
            let shape = glyphs.centred(name, head.spot.size)?.moved(head.spot.centre);
            // A dark backing shows through the glyph's holes, as sockets and jaws.
            let hollow = Surface { close: 3, fill: true, embers, ..Surface::of(Material::Cloth) };
            pieces.push(Piece {
                shape: shape.clone(),
                depth: Depth::Body,
                surface: hollow,
                tint: Tint::Black,
            });
            let surface = self.surface(Some(head.material));
            pieces.push(Piece { shape, depth: Depth::Body, surface, tint: head.tint });
        }
        Ok(pieces)
    }

    /// The grafts, in the draft.
    fn grafts(&self, pose: &Pose, body: &Silhouette, glyphs: &Glyphs) -> Result<Vec<Piece>> {
        let face = pose.point(self.face());
        let eye_spread = self.eyes().map(|eye| (pose.point(eye.centre).0 - face.0).abs()).fold(0.0, f32::max);
        let host = Host { body, face, eye_spread, frontal: self.line.facing == Facing::Front };
        let mut pieces = Vec::new();
        for Graft { growth, maturity, parts } in &self.grafts {
            let mount =
                parts[0].mount.with_context(|| format!("the graft `{}` has no Mount", growth.graft))?;
            let count = (f32::from(parts[0].count.unwrap_or(1)) * mix(0.5, 1.0, *maturity)).ceil() as usize;
            let mut scatter = Scatter::new(self.seed() + seed_of(&growth.graft));
            let sites =
                host.sites(mount, growth.anchor.map(|anchor| pose.point(anchor)), count, &mut scatter);
            for far in [true, false] {
                for part in parts {
                    let drawn = draw(&part.drawing, glyphs)?;
                    let copies = sites.iter().filter(|site| site.far == far);
                    let shape: Shape =
                        copies.map(|site| site.place(drawn.clone(), growth.scale * maturity)).sum();
                    pieces.extend((!shape.is_empty()).then(|| self.piece(part, shape, far)));
                }
            }
        }
        Ok(pieces)
    }

    fn piece(&self, part: &Part, shape: Shape, far: bool) -> Piece {
        let surface = Surface { brightness: if far { SHADE } else { 1.0 }, ..self.surface(part.material) };
        // The far copy of a graft is hidden by the body, wherever the near one is.
        let depth = if far && part.depth == Depth::Front { Depth::Behind } else { part.depth };
        Piece { shape, depth, surface, tint: part.tint }
    }
}

impl Piece {
    fn layer(&self, mask: &Field, face: Point) -> Layer {
        match self.tint {
            Tint::Light => radiance::shining(mask, self.surface.brightness),
            Tint::Fire => radiance::burning(mask, self.surface.brightness.sqrt(), self.surface.seed),
            Tint::Mist => radiance::misty(mask, self.surface.brightness.sqrt(), self.surface.seed),
            _ => Layer::sculpt(mask, &Surface { face: Some(face), ..self.surface }),
        }
    }
}

/// Fades out whatever sinks into the ground, before the picture's edge can cut it.
fn above_ground(mut mask: Field) -> Field {
    for y in GROUND as usize..SIZE {
        let fade = smoothstep(GROUND + 10.0, GROUND, y as f32);
        mask.row_mut(y).iter_mut().for_each(|cover| *cover *= fade);
    }
    mask
}

fn joined(pieces: &[Piece]) -> Shape {
    pieces.iter().map(|piece| piece.shape.clone()).sum()
}
