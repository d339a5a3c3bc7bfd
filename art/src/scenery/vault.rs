//! A cave's walls and roof: ragged arches, one behind another, hung with stalactites.

use std::f32::consts::PI;

use super::growth::Growth;
use super::solid::{Fabric, Solid};
use super::stage::{BACK_DEPTH, FOCAL_LENGTH, GROUND_LEVEL, HEIGHT, MIDDLE, Stage, WIDTH};
use crate::raster::noise::{Scatter, fbm};
use crate::raster::{Bounds, Shape, mix};

/// Each arch's depth, and the half-width and the top row of its opening.
const ARCHES: [(f32, f32, f32); 5] = [
    (230.0, 330.0, 210.0),
    (160.0, 520.0, 160.0),
    (112.0, 720.0, 110.0),
    (78.0, 930.0, 60.0),
    (44.0, 1130.0, 0.0),
];

pub fn arches(stage: &Stage) -> Vec<Solid> {
    let mut scatter = Scatter::new(stage.scene.seed());
    ARCHES.into_iter().map(|(depth, span, crown)| arch(stage, depth, span, crown, &mut scatter)).collect()
}

fn arch(stage: &Stage, depth: f32, span: f32, crown: f32, scatter: &mut Scatter) -> Solid {
    const STEPS: usize = 220;
    const FAR_OUTSIDE: f32 = 3000.0;
    let unit = FOCAL_LENGTH / depth;
    let centre = mix(MIDDLE, stage.sun.0, (depth / 200.0).min(1.0).powi(2));
    let floor = stage.camera.row(GROUND_LEVEL - 1.5, depth);
    let crown = crown * stage.camera.horizon / 380.0 * scatter.between(0.6, 1.1);
    let (span, slant) = (span * scatter.between(0.88, 1.1), scatter.between(-0.3, 0.3));
    let rim = |along: f32| {
        let reach = 0.78 + 0.44 * fbm(along * 13.0 + depth, stage.offset, 5);
        let (rise, run) = (along * PI).sin_cos();
        (
            centre + (run * reach + rise * slant) * span,
            floor - rise.max(0.0).powf(0.6) * (floor - crown) * mix(1.0, reach, 0.6),
        )
    };
    let opening = (0..=STEPS).map(|step| rim(step as f32 / STEPS as f32));
    let outside = [(-FAR_OUTSIDE, floor), (-FAR_OUTSIDE, -10.0), (FAR_OUTSIDE, -10.0), (FAR_OUTSIDE, floor)];
    let mut rock = Shape::polygon(opening.chain(outside));
    for seed in 0..26 {
        let (x, y) = rim(scatter.between(0.14, 0.86));
        let length = (unit * 1.5 + unit * 9.0 * scatter.unit().powi(3)) / 100.0 + 0.25;
        let stalactite = Growth::Spire.shape(stage.scene.seed() + seed, 0.0);
        rock +=
            stalactite.stretched(length * scatter.between(0.8, 1.5), -length).moved((x, y - length * 22.0));
    }
    for seed in 0..8 {
        let side = (seed % 2) as f32;
        let x = rim(side).0 + (1.0 - 2.0 * side) * scatter.between(-1.0, 9.0) * unit;
        let size = unit * scatter.between(3.0, 9.0) / 100.0;
        rock += Growth::Spire.shape(seed, 0.0).stretched(size * 1.6, size).moved((x, floor));
    }
    if depth > BACK_DEPTH * 1.3 {
        let (x, y) = rim(0.5 + scatter.sign() * scatter.between(0.2, 0.3));
        let size = (floor - y) / 80.0;
        rock += Growth::Hoodoo
            .shape(depth as u32 + stage.scene.seed(), 0.0)
            .stretched(size * 0.6, size)
            .moved((x, floor));
    }
    let bounds = Bounds { left: 0, top: 0, width: WIDTH, height: (floor as usize + 20).min(HEIGHT) };
    Solid { layers: vec![(rock, Fabric::Wall)], bounds, depth, foot: None }
}
