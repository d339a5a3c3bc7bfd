//! Figures that move: their layers are baked as parts on one sheet, each with the joints it hangs from.

mod joint;
mod packing;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::figure::{Aura, Canvas, Eye, Layer, Palette};
use crate::raster::{Bounds, Field, Image, Point};
pub use joint::{Chain, Joint, Joints, Motion};
use packing::pack;

/// The side of a figure, in pixels.
pub const SIZE: usize = 512;
/// The height on which every figure stands.
pub const GROUND: f32 = 492.0;
/// A browser composites each part by itself, and a battle shows six figures.
const MOST_PARTS: usize = 12;
/// An aura has no edges to keep sharp.
const AURA_RESOLUTION: f32 = 0.25;

/// Where the game finds a figure's parts. `public/art/rigs.json` holds one for each figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rig {
    /// The sheet's width and height.
    sheet: [usize; 2],
    /// Back to front.
    parts: Vec<Placement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Placement {
    /// Left, top, width and height on the sheet.
    from: [usize; 4],
    /// The same, in the figure's square.
    to: [usize; 4],
    /// Each joint's motion and pivot, and which way it turns to rise: 1 is clockwise, -1 is not.
    joints: Vec<(Motion, i16, i16, i8)>,
}

/// A lit layer in its colours.
pub struct Coat {
    pub layer: Layer,
    pub palette: Palette,
    pub chain: Chain,
}

/// A figure in one set of colours.
pub struct Puppet {
    /// Back to front.
    pub coats: Vec<Coat>,
    pub eyes: Vec<Eye>,
    /// The eyes glow in its colour.
    pub aura: Aura,
}

/// A part by itself, in the figure's square.
struct Cel {
    chain: Chain,
    image: Image,
    resolution: f32,
}

impl Puppet {
    /// The figure at rest, in one picture.
    pub fn portrait(&self) -> Image {
        let mut canvas = Canvas::new(SIZE, SIZE);
        self.coats.iter().for_each(|coat| canvas.paint(&coat.layer, coat.palette));
        self.eyes.iter().for_each(|&eye| canvas.eye(eye, self.aura.colour));
        canvas.finish(Some(self.aura))
    }

    /// For each coat, the part that it belongs to. A coat joins an earlier one of its chain unless
    /// another part lies between them.
    fn grouping(&self) -> Vec<usize> {
        let mut parts: Vec<usize> = Vec::new();
        for coat in &self.coats {
            let earlier = || self.coats.iter().zip(&parts);
            let covered = earlier().filter(|(other, _)| other.layer.overlaps(&coat.layer));
            let lowest = covered.map(|(_, &part)| part).max().unwrap_or(0);
            let fellow = earlier().rfind(|&(other, &part)| other.chain == coat.chain && part >= lowest);
            let next = parts.iter().max().map_or(0, |last| last + 1);
            parts.push(fellow.map_or(next, |(_, &part)| part));
        }
        parts
    }

    fn cels(&self, grouping: &[usize]) -> Vec<Cel> {
        let mut parts: Vec<(&Chain, Canvas)> = Vec::new();
        let mut covered = Field::filled(SIZE, SIZE, 0.0);
        for (coat, &part) in self.coats.iter().zip(grouping) {
            if part == parts.len() {
                parts.push((&coat.chain, Canvas::new(SIZE, SIZE)));
            }
            let canvas = &mut parts[part].1;
            canvas.carry_shadow(&coat.layer, &covered);
            canvas.paint(&coat.layer, coat.palette);
            covered = covered.zip(canvas.cover(), f32::max);
        }
        for &eye in &self.eyes {
            let socket = self.coats.iter().rposition(|coat| coat.layer.covers(eye.centre));
            let part = socket.map_or(parts.len() - 1, |coat| grouping[coat]);
            parts[part].1.eye(eye, self.aura.colour);
        }
        let aura = (self.aura.strength > 0.0).then(|| Cel {
            chain: Chain(vec![Joint { motion: Motion::Flicker, pivot: (SIZE as f32 / 2.0, GROUND) }]),
            image: self.aura.around(&covered),
            resolution: AURA_RESOLUTION,
        });
        let cel = |(chain, canvas): (&Chain, Canvas)| Cel {
            chain: chain.clone(),
            image: canvas.finish(None),
            resolution: 1.0,
        };
        aura.into_iter().chain(parts.into_iter().map(cel)).collect()
    }
}

/// One sheet for each of a figure's `variants`, and the rig that they share. `resolution` is the
/// sheet's pixels for each of the figure's.
pub fn sheets(variants: &[Puppet], resolution: f32) -> Result<(Vec<Image>, Rig)> {
    ensure!(variants.iter().all(|puppet| !puppet.coats.is_empty()), "it has nothing to paint");
    let grouping = variants[0].grouping();
    let cels: Vec<Vec<Cel>> = variants.iter().map(|puppet| puppet.cels(&grouping)).collect();
    let extent = |part: usize| {
        let seen = cels.iter().filter_map(|cels| cels[part].image.bounds(|pixel| pixel[3] > 3));
        Some((part, seen.reduce(Bounds::joined)?.grown(2, &cels[0][part].image)))
    };
    let parts: Vec<(usize, Bounds)> = (0..cels[0].len()).filter_map(extent).collect();
    ensure!(parts.len() <= MOST_PARTS, "it has {} parts, and {MOST_PARTS} is the most", parts.len());

    let sizes = parts.iter().map(|&(part, bounds)| {
        let scaled = |side: usize| (side as f32 * resolution * cels[0][part].resolution).ceil() as usize;
        (scaled(bounds.width), scaled(bounds.height))
    });
    let (places, (width, height)) = pack(&sizes.collect::<Vec<_>>());
    let sheet = |cels: &Vec<Cel>| {
        let mut sheet = Image::filled(width, height, [0; 4]);
        for (&(part, bounds), place) in parts.iter().zip(&places) {
            let picture = cels[part].image.cropped(bounds).resized(place.width, place.height);
            sheet.draw(&picture, place.left, place.top);
        }
        sheet
    };
    let placement = |(&(part, bounds), &place): (&(usize, Bounds), &Bounds)| Placement {
        from: place.into(),
        to: bounds.into(),
        joints: cels[0][part].chain.0.iter().map(|&joint| placed(joint, &cels[0])).collect(),
    };
    let rig = Rig { sheet: [width, height], parts: parts.iter().zip(&places).map(placement).collect() };
    Ok((cels.iter().map(sheet).collect(), rig))
}

/// A joint rises clockwise if most of what hangs from it lies to its left.
fn placed(joint: Joint, cels: &[Cel]) -> (Motion, i16, i16, i8) {
    let (x, y): Point = joint.pivot;
    let hanging = cels.iter().filter(|cel| cel.chain.0.contains(&joint));
    let moment = |image: &Image| -> f32 {
        image.positions().map(|at| (at.0 as f32 - x) * f32::from(image[at][3])).sum()
    };
    let leans_left = hanging.map(|cel| moment(&cel.image)).sum::<f32>() < 0.0;
    (joint.motion, x.round() as i16, y.round() as i16, if leans_left { 1 } else { -1 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::{Material, Surface};
    use crate::raster::{Rgb, Shape};

    fn ball(centre: Point, joints: &str) -> Result<Coat> {
        let mask = Shape::circle(centre, 40.0).mask(SIZE, SIZE)?;
        Ok(Coat {
            layer: Layer::sculpt(&mask, &Surface::of(Material::Metal)),
            palette: Palette::hex(0x404040, 0xa0a0a0, 0xff0000),
            chain: joints.parse::<Joints>()?.resolve(&mut Vec::new())?,
        })
    }

    fn puppet(coats: Vec<Coat>) -> Puppet {
        Puppet { coats, eyes: Vec::new(), aura: Aura { colour: Rgb::BLACK, strength: 0.0, seed: 0 } }
    }

    #[test]
    fn layers_share_a_part_unless_a_moving_one_lies_between_them() -> Result<()> {
        let (trunk, wing) = (ball((200.0, 200.0), "")?, ball((250.0, 200.0), "wing@220,200")?);
        let (apart, over) = (ball((200.0, 400.0), "")?, ball((290.0, 200.0), "")?);
        assert_eq!(puppet(vec![trunk, wing, apart, over]).grouping(), [0, 1, 0, 2]);
        Ok(())
    }

    #[test]
    fn wings_on_either_side_rise_toward_each_other() -> Result<()> {
        let wings = vec![ball((150.0, 200.0), "wing@200,200")?, ball((350.0, 200.0), "wing@300,200")?];
        let (_, rig) = sheets(&[puppet(wings)], 0.5)?;
        let joints: Vec<_> = rig.parts.iter().map(|part| part.joints[0]).collect();
        assert_eq!(joints, [(Motion::Wing, 200, 200, 1), (Motion::Wing, 300, 200, -1)]);
        Ok(())
    }
}
