//! Lakes: water that mirrors the sky and the far shore, or lava under a drifting crust.

use super::plan::Lake;
use super::stage::{Camera, Cover, HEIGHT, Stage, WIDTH};
use crate::raster::noise::{cells, fbm};
use crate::raster::{Rgb, smoothstep};

/// The share of light that water sends back.
pub const REFLECTANCE: f32 = 0.7;

pub fn paint(stage: &mut Stage) {
    let Some(lake) = stage.scene.lake else { return };
    for x in 0..WIDTH {
        let Some(far_shore) = (0..HEIGHT).find(|&y| stage.cover[(x, y)] == Cover::Lake) else { continue };
        for y in far_shore..HEIGHT {
            if stage.cover[(x, y)] == Cover::Lake {
                stage.colour[(x, y)] = match lake {
                    Lake::Water => water(stage, (x, y), far_shore),
                    Lake::Lava => lava(stage, (x, y)),
                };
            }
        }
    }
}

/// The swell at a pixel of the lake, from -0.5 to 0.5.
pub fn ripple(stage: &Stage, (x, y): (usize, usize)) -> f32 {
    let below = (y as f32 - stage.camera.horizon).max(0.0) + 60.0;
    fbm(Camera::across(x as f32, 9000.0 / below), 95.0 * below.ln(), 3) - 0.5
}

fn water(stage: &Stage, (x, y): (usize, usize), far_shore: usize) -> Rgb {
    let swell = ripple(stage, (x, y));
    let column = ((x as f32 + swell * 30.0) as usize).min(WIDTH - 1);
    let row = ((2.0 * far_shore as f32 - y as f32 + swell * 50.0) as usize).min(far_shore.saturating_sub(1));
    let glitter =
        smoothstep(0.05, 0.3, swell) * (0.012 + 0.7 * (-(x as f32 - stage.sun.0).abs() / 90.0).exp());
    let lapping =
        (1..6).filter(|&step| stage.cover.near((x, y), (0, step * 2)) != Cover::Lake).count() as f32;
    let foam = lapping * 0.02 * smoothstep(-0.1, 0.2, swell);
    stage.colour[(column, row)] * (REFLECTANCE * (1.0 + swell * 0.7))
        + stage.colours.sky * 0.4
        + stage.colours.sun * (glitter + foam)
}

fn lava(stage: &mut Stage, (x, y): (usize, usize)) -> Rgb {
    let depth = stage.depth[(x, y)];
    let across = Camera::across(x as f32, depth);
    let drift = fbm(across / 9.0, depth / 14.0, 4);
    let crust = cells(across / 5.0 + drift * 2.0, depth / 9.0 + drift * 2.0);
    let heat = smoothstep(0.3, 0.0, crust.edge) * 0.6 + smoothstep(0.45, 0.75, drift);
    let glow = stage.colours.accent * (0.012 + heat * heat * 0.55);
    let fog = stage.fog(depth, 0.0) * 0.7;
    stage.lamps[(x, y)] = glow * 0.25;
    glow.mix(stage.air[(x, y)], fog)
}
