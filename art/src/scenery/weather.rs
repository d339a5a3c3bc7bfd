//! What hangs in the air: banks of mist, and whatever drifts or falls.

use serde::Deserialize;

use super::stage::{GROUND_LEVEL, HEIGHT, Stage, WIDTH, pixel};
use crate::raster::noise::{Scatter, fbm};
use crate::raster::{Point, Rgb, distance, smoothstep};

const MIST_DEPTHS: [f32; 3] = [150.0, 104.0, 74.0];
const MIST_STRENGTH: f32 = 0.36;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weather {
    Bubbles,
    Dust,
    Embers,
    Motes,
    Rain,
    Snow,
}

/// One kind of speck.
struct Specks {
    count: usize,
    largest: f32,
    /// How far the largest one smears.
    trail: Point,
    light: Rgb,
    hollow: bool,
}

pub fn paint(stage: &mut Stage) {
    for depth in MIST_DEPTHS {
        mist(stage, depth);
    }
    let (sun, accent) = (stage.colours.sun, stage.colours.accent);
    let specks = |count, largest, trail, light| Specks { count, largest, trail, light, hollow: false };
    let specks = match stage.scene.weather {
        Weather::Bubbles => Specks { hollow: true, ..specks(110, 9.0, (0.0, 0.0), sun * 0.1) },
        Weather::Dust => specks(260, 2.2, (9.0, 1.0), sun * 0.08),
        Weather::Embers => specks(170, 2.8, (4.0, -11.0), accent * 0.9),
        Weather::Motes => specks(70, 3.2, (0.0, 0.0), accent * 0.9),
        Weather::Rain => specks(900, 1.3, (-14.0, 52.0), sun * 0.022),
        Weather::Snow => specks(700, 2.8, (-7.0, 5.0), sun * 0.2),
    };
    let mut scatter = Scatter::new(stage.scene.seed() + 1);
    for _ in 0..specks.count {
        let centre = (scatter.unit() * WIDTH as f32, scatter.unit() * HEIGHT as f32);
        speck(stage, &specks, centre, 0.35 + 0.65 * scatter.unit().powi(3));
    }
}

fn mist(stage: &mut Stage, depth: f32) {
    let thickness = 3800.0 / depth;
    let middle = stage.camera.row(GROUND_LEVEL, depth) - thickness * 0.4;
    for y in (middle - thickness * 2.0) as usize..((middle + thickness * 2.0) as usize).min(HEIGHT) {
        let density = MIST_STRENGTH * (-((y as f32 - middle) / thickness).powi(2) * 1.4).exp();
        for x in 0..WIDTH {
            let behind = smoothstep(depth * 0.6, depth, stage.depth[(x, y)]);
            let wisp = smoothstep(0.3, 0.8, fbm(x as f32 / 260.0 + depth + stage.offset, y as f32 / 38.0, 4));
            stage.colour[(x, y)] =
                stage.colour[(x, y)].mix(stage.air[(x, y)] * 1.25, density * wisp * behind);
        }
    }
}

/// `nearness` scales its size and its light.
fn speck(stage: &mut Stage, kind: &Specks, centre: Point, nearness: f32) {
    let (radius, trail) = (kind.largest * nearness + 0.5, (kind.trail.0 * nearness, kind.trail.1 * nearness));
    let reach = |smear: f32| (smear.min(0.0) - radius - 1.0) as i32..=(smear.max(0.0) + radius + 1.0) as i32;
    let smear = (trail.0 * trail.0 + trail.1 * trail.1).max(1.0);
    for offset in reach(trail.1).flat_map(|y| reach(trail.0).map(move |x| (x as f32, y as f32))) {
        let Some(at) = pixel((centre.0 + offset.0, centre.1 + offset.1)) else { continue };
        let along = ((offset.0 * trail.0 + offset.1 * trail.1) / smear).clamp(0.0, 1.0);
        let gap = distance(offset, (trail.0 * along, trail.1 * along));
        let cover = if kind.hollow {
            smoothstep(1.4, 0.0, (gap - radius + 0.5).abs())
        } else {
            smoothstep(radius, 0.0, gap)
        };
        stage.colour[at] += kind.light * (cover * nearness);
    }
}
