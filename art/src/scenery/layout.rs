//! Puts a scene's props in their places.

use anyhow::Result;

use super::plan::{Anchor, Form, Placement, Prop};
use super::solid::Solid;
use super::stage::{Camera, FOCAL_LENGTH, HEIGHT, MIDDLE, Stage, WIDTH};
use super::terrain;
use crate::raster::noise::{Scatter, seed_of};
use crate::raster::{Bounds, Shape};

/// How tall a prop is drawn in the codex.
const DRAWN_HEIGHT: f32 = 100.0;

pub fn arrange(stage: &Stage) -> Result<Vec<Solid>> {
    let mut solids = Vec::new();
    for (placement, prop) in &stage.plan.props {
        // Seeded by the row itself, so that editing one row moves nothing else.
        let row_seed = seed_of(&format!("{}{:?}", placement.prop, placement.depth));
        for index in 0..placement.count {
            let seed = (stage.scene.seed() * 1000 + row_seed) * 1000 + index as u32;
            solids.extend(place(stage, placement, prop, index, seed)?);
        }
    }
    Ok(solids)
}

/// One copy of a prop, unless it falls outside the picture.
fn place(
    stage: &Stage,
    placement: &Placement,
    prop: &Prop,
    index: usize,
    seed: u32,
) -> Result<Option<Solid>> {
    let mut scatter = Scatter::new(seed);
    let depth = placement.depth.pick(index, &mut scatter).max(1.0);
    let x = placement.across.pick(index, &mut scatter) / 100.0 * WIDTH as f32;
    let tallness = placement.height.pick(index, &mut scatter) * FOCAL_LENGTH / depth;
    let y = match placement.anchor {
        Some(Anchor::Roof) => -6.0,
        Some(Anchor::Air) => stage.camera.horizon * scatter.between(0.4, 0.95),
        None => {
            let land = terrain::height(stage, Camera::across(x, depth), depth);
            stage.camera.row(if stage.scene.lake.is_some() { land.max(0.0) } else { land }, depth)
        }
    };
    let drawn = prop.iter().map(|(form, fabric)| match form {
        Form::Drawn(shape) => (shape.clone(), *fabric),
        Form::Grown(growth) => (growth.shape(seed, tallness), *fabric),
    });
    let drawn: Vec<_> = drawn.collect();
    // Props are drawn facing right, and turned to face the middle of the picture.
    let scale = tallness / DRAWN_HEIGHT;
    let stretch = (
        if x > MIDDLE { -scale } else { scale },
        if matches!(placement.anchor, Some(Anchor::Roof)) { -scale } else { scale },
    );
    let layers: Vec<_> = drawn
        .into_iter()
        .map(|(shape, fabric)| (shape.stretched(stretch.0, stretch.1).moved((x, y)), fabric))
        .collect();
    let bounds = survey(layers.iter().map(|(shape, _)| shape.clone()).sum())?;
    Ok(bounds.map(|bounds| Solid {
        layers,
        bounds,
        depth,
        foot: placement.anchor.is_none().then_some((x, y)),
    }))
}

/// The part of the picture that a shape touches, found on a small copy.
fn survey(shape: Shape) -> Result<Option<Bounds>> {
    const SHRINK: usize = 12;
    let small = shape.scaled(1.0 / SHRINK as f32).mask(WIDTH / SHRINK, HEIGHT / SHRINK)?;
    Ok(small.bounds(|cover| cover > 0.0).map(|bounds| {
        let Bounds { left, top, width, height } = bounds.grown(2, &small);
        Bounds { left: left * SHRINK, top: top * SHRINK, width: width * SHRINK, height: height * SHRINK }
    }))
}
