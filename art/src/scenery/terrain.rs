//! The lie of the land, and its painting in slices from near to far.

use super::plan::{Ground, Paving, Roof, Skyline};
use super::soil::{self, Spot};
use super::stage::{BACK_DEPTH, Camera, Cover, FOCAL_LENGTH, GROUND_LEVEL, HEIGHT, MIDDLE, Stage, WIDTH};
use crate::raster::noise::{fbm, value};
use crate::raster::{mix, smoothstep};

const NEAREST: f32 = 12.0;
const FARTHEST: f32 = 900.0;
const FARTHEST_UNDER_A_VAULT: f32 = 420.0;
const FAR_SHORE: f32 = 380.0;
/// Heights are sampled at every this many columns, and blended between.
const STRIDE: usize = 2;

/// The height of the land, `across` to the right of the camera and `depth` in front of it.
pub fn height(stage: &Stage, across: f32, depth: f32) -> f32 {
    let scene = stage.scene;
    let levelled =
        if scene.paving == Some(Paving::Arena) { 0.25 * smoothstep(70.0, 100.0, depth) } else { 1.0 };
    let roll = (fbm(across / 16.0 + stage.offset, depth / 16.0, 4) - 0.5) * 3.2;
    let mut land = GROUND_LEVEL + roll * levelled * mix(1.0, 0.45, smoothstep(40.0, BACK_DEPTH, depth));
    if depth < BACK_DEPTH && !matches!(scene.ground, Ground::Sand | Ground::Snow) {
        land += (fbm(across * 0.9, depth * 0.9, 2) - 0.5) * 0.22 * levelled;
    }
    let mut foothills = 100.0;
    if scene.lake.is_some() {
        let coast = depth - fbm(across / 14.0 + stage.offset, depth / 20.0, 3) * 26.0;
        let sunk = smoothstep(BACK_DEPTH - 9.0, BACK_DEPTH + 12.0, coast);
        land -= 4.0 * sunk * smoothstep(FAR_SHORE * 1.3, FAR_SHORE, depth + across.abs() * 0.9);
        foothills = FAR_SHORE;
    }
    let rise = smoothstep(foothills, foothills + 320.0, depth + across.abs() * 0.9);
    if let Some((skyline, tallest)) = scene.skyline.zip(scene.skyline_height).filter(|_| rise > 0.0) {
        // The range dips under the sun, to let the light through.
        let pass = 0.3 + 0.7 * smoothstep(0.0, 260.0, (across - Camera::across(stage.sun.0, depth)).abs());
        land += rise * tallest * pass * profile(skyline, across / 150.0 + stage.offset, depth / 150.0);
    }
    land
}

fn profile(skyline: Skyline, x: f32, y: f32) -> f32 {
    match skyline {
        Skyline::Hills => fbm(x, y, 5).powi(2) * 1.6,
        Skyline::Peaks => ridges(x, y, 7),
        Skyline::Dunes => ridges(x * 1.3 + value(x * 2.0, y * 2.0) * 0.5, y * 1.8, 2),
        Skyline::Mesas => {
            let plateau = fbm(x * 1.6, y * 1.6, 5);
            0.3 * smoothstep(0.35, 0.56, plateau)
                + 0.45 * smoothstep(0.54, 0.58, plateau)
                + 0.12 * ridges(x * 5.0, y * 5.0, 4)
        }
    }
}

/// Creased noise, whose finer octaves gather along the crests.
fn ridges(mut x: f32, mut y: f32, octaves: u32) -> f32 {
    let (mut sum, mut strength, mut crest) = (0.0, 0.5, 1.0);
    for _ in 0..octaves {
        let crease = (1.0 - (2.0 * value(x, y) - 1.0).abs()).powi(2);
        sum += strength * crease * crest;
        crest = (crease * 1.6).min(1.0);
        (x, y) = (1.6 * x + 1.2 * y + 7.0, 1.6 * y - 1.2 * x);
        strength *= 0.5;
    }
    sum
}

/// The heights under every column, and one more, at one depth.
fn slice(stage: &Stage, depth: f32) -> Vec<f32> {
    let sample = |index: usize| height(stage, Camera::across((index * STRIDE) as f32, depth), depth);
    let samples: Vec<f32> = (0..WIDTH / STRIDE + 2).map(sample).collect();
    (0..=WIDTH)
        .map(|x| mix(samples[x / STRIDE], samples[x / STRIDE + 1], (x % STRIDE) as f32 / STRIDE as f32))
        .collect()
}

pub fn paint(stage: &mut Stage) {
    let farthest = if stage.scene.roof == Roof::Vault { FARTHEST_UNDER_A_VAULT } else { FARTHEST };
    let sun_side = 0.7_f32.copysign(stage.sun.0 - MIDDLE);
    let mut painted_from = vec![HEIGHT; WIDTH];
    let (mut depth, mut nearer) = (NEAREST, slice(stage, NEAREST));
    while depth < farthest {
        let step = depth * mix(0.002, 0.0045, smoothstep(25.0, 110.0, depth));
        depth += step;
        let heights = slice(stage, depth);
        for (x, painted) in painted_from.iter_mut().enumerate() {
            let flooded = stage.scene.lake.is_some() && heights[x] < 0.0 && depth > BACK_DEPTH - 8.0;
            let height = if flooded { 0.0 } else { heights[x] };
            let top = stage.camera.row(height, depth).ceil() as usize;
            if top >= *painted {
                continue;
            }
            let slope =
                ((heights[x] - heights[x + 1]) * FOCAL_LENGTH / depth, (nearer[x] - heights[x]) / step);
            let flatness = 1.0 / (slope.0 * slope.0 + slope.1 * slope.1 + 1.0).sqrt();
            let sunlight = ((slope.0 * sun_side + 0.42 + slope.1 * 0.55) * flatness).max(0.0);
            let spot = Spot { across: Camera::across(x as f32, depth), depth, flatness, sunlight };
            let patch = soil::patch(stage, spot);
            let fog = stage.fog(depth, height);
            for y in top..*painted {
                stage.colour[(x, y)] = (patch.colour + patch.glow).mix(stage.air[(x, y)], fog);
                stage.depth[(x, y)] = depth;
                stage.cover[(x, y)] = if flooded { Cover::Lake } else { patch.cover };
                stage.lamps[(x, y)] = patch.glow * (1.0 - fog);
            }
            *painted = top;
        }
        nearer = heights;
    }
}
