//! One form: its row of `codex/figures.csv` and its plan, lit once and coloured as it is and as a Mutant.

use anyhow::{Context, Error, Result, bail, ensure};
use serde::Deserialize;

use super::plan::{Depth, PlanRow, Tint};
use super::pose::Pose;
use super::radiance;
use crate::drawing::{draw, numbers};
use crate::figure::{Aura, Eye, Layer, Marking, Material, Palette, Surface};
use crate::glyphs::Glyphs;
use crate::raster::noise::seed_of;
use crate::raster::{Field, Point, Shape};
use crate::rig::{Chain, Coat, Puppet};

/// The brightness of whatever is on the body's far side.
const SHADE: f32 = 0.55;
/// Creatures are lit a little more than props, to stand out from dark backdrops.
const LIFT: f32 = 1.2;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct FigureRow {
    #[serde(rename = "Line_ID")]
    pub line: String,
    pub stage: u8,
    /// The name of its plan.
    body: String,
    material: Material,
    palette: Palette,
    #[serde(rename = "Mutant_Palette")]
    mutant_palette: Palette,
    marking: Option<Marking>,
    eyes: Eyes,
    /// How brightly its grooves glow.
    embers: f32,
}

/// The centre and radius of each, written `x,y,radius`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Eyes(Vec<(Point, f32)>);

impl TryFrom<String> for Eyes {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        match numbers(&text)?.as_chunks() {
            (eyes @ [_, ..], []) if eyes.iter().all(|&[_, _, radius]| radius > 0.0) => {
                Ok(Self(eyes.iter().map(|&[x, y, radius]| ((x, y), radius)).collect()))
            }
            _ => bail!("`{text}` is not one or more eyes of x,y,radius"),
        }
    }
}

/// What every form of a stage has in common.
#[derive(Clone, Copy, Debug)]
pub struct Age {
    /// The width and height that the body may fill.
    room: (f32, f32),
    /// Of its sheet of parts, which is as sharp as a battle shows it.
    pub resolution: f32,
    scowl: f32,
    aura: f32,
    veins: f32,
}

const AGES: [Age; 3] = [
    Age { room: (380.0, 350.0), resolution: 0.6, scowl: 0.45, aura: 0.0, veins: 0.0 },
    Age { room: (420.0, 400.0), resolution: 0.73, scowl: 0.8, aura: 0.0, veins: 0.18 },
    Age { room: (470.0, 450.0), resolution: 0.86, scowl: 1.0, aura: 0.14, veins: 0.55 },
];

/// Everything that decides how a form looks.
#[derive(Debug)]
pub struct Form {
    row: FigureRow,
    pub age: Age,
    plan: Vec<PlanRow>,
}

impl Form {
    pub fn new(row: &FigureRow, plans: &[PlanRow]) -> Result<Self> {
        let age = usize::from(row.stage).checked_sub(1).and_then(|index| AGES.get(index));
        let age = *age.with_context(|| format!("its stage is {}, not 1, 2 or 3", row.stage))?;
        let is_its_own = |layer: &PlanRow| layer.name == row.body;
        let mut runs = plans.chunk_by(|one, next| one.name == next.name).filter(|run| is_its_own(&run[0]));
        let plan = runs.next().with_context(|| format!("art/plans has nothing named `{}`", row.body))?;
        ensure!(runs.next().is_none(), "art/plans has two plans named `{}`", row.body);
        Ok(Self { row: row.clone(), age, plan: plan.to_vec() })
    }

    /// The form, and then its Mutant.
    pub fn puppets(&self, glyphs: &Glyphs) -> Result<[Puppet; 2]> {
        let pieces = self.pieces(glyphs)?;
        let pose = Pose::new(pieces.iter().map(|(_, shape, _)| shape.clone()).sum(), self.age.room)?;
        let Eyes(eyes) = &self.row.eyes;
        let mean =
            |along: fn(Point) -> f32| eyes.iter().map(|eye| along(eye.0)).sum::<f32>() / eyes.len() as f32;
        let face = pose.point((mean(|centre| centre.0), mean(|centre| centre.1)));

        let mut layers = Vec::new();
        for (row, shape, chain) in pieces {
            layers.push((
                row.tint,
                self.light(row, &pose.mask(shape)?, face),
                chain.moved(|pivot| pose.point(pivot)),
            ));
        }
        let eye = |&(centre, radius): &(Point, f32)| {
            let centre = pose.point(centre);
            let slant = if centre.0 > face.0 + 1.0 { -self.age.scowl } else { self.age.scowl };
            Eye { centre, radius, slant }
        };
        Ok([self.row.palette, self.row.mutant_palette].map(|palette| {
            let palette = Palette { dark: palette.dark * LIFT, light: palette.light * LIFT, ..palette };
            let coat = |(tint, layer, chain): (Tint, Layer, Chain)| Coat {
                layer,
                palette: tint.apply(palette),
                chain,
            };
            Puppet {
                coats: layers.iter().cloned().map(coat).collect(),
                eyes: eyes.iter().map(eye).collect(),
                aura: Aura { colour: palette.glow, strength: self.age.aura, seed: seed_of(&self.row.line) },
            }
        }))
    }

    /// Each layer's shape and joints, in the body's square and from back to front.
    fn pieces(&self, glyphs: &Glyphs) -> Result<Vec<(&PlanRow, Shape, Chain)>> {
        let (mut pieces, mut joints) = (Vec::new(), Vec::new());
        for row in &self.plan {
            let (shape, chain) = (draw(&row.drawing, glyphs)?, row.joints.resolve(&mut joints)?);
            if let Some(axis) = row.mirror {
                pieces.push((row, shape.clone().mirrored(axis), chain.moved(|(x, y)| (2.0 * axis - x, y))));
            }
            pieces.push((row, shape, chain));
        }
        pieces.sort_by_key(|(row, ..)| row.depth);
        Ok(pieces)
    }

    fn light(&self, row: &PlanRow, mask: &Field, face: Point) -> Layer {
        let (brightness, seed) = (if row.depth == Depth::Far { SHADE } else { 1.0 }, seed_of(&self.row.line));
        match row.tint {
            Tint::Light => radiance::shining(mask, brightness),
            Tint::Fire => radiance::burning(mask, brightness.sqrt(), seed),
            Tint::Mist => radiance::misty(mask, brightness.sqrt(), seed),
            _ => Layer::sculpt(mask, &Surface { brightness, seed, face: Some(face), ..self.surface(row) }),
        }
    }

    /// The form's own hide, or a plain surface of another material.
    fn surface(&self, row: &PlanRow) -> Surface {
        let plain = Surface {
            close: row.grooves.unwrap_or(0).into(),
            embers: if row.grooves.is_some() { self.row.embers } else { 0.0 },
            ..Surface::of(row.material.unwrap_or(self.row.material))
        };
        let is_coated = matches!(plain.material, Material::Fur | Material::Feather);
        let veins = self.age.veins * if is_coated { 0.25 } else { 1.0 };
        if row.material.is_some() { plain } else { Surface { marking: self.row.marking, veins, ..plain } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn malformed_eyes_are_quoted_in_the_error() {
        for text in ["", "1,2", "1,2,0", "1,2,3 4"] {
            let error = Eyes::try_from(text.to_owned()).expect_err("they are malformed");
            assert_eq!(error.to_string(), format!("`{text}` is not one or more eyes of x,y,radius"));
        }
    }
}
