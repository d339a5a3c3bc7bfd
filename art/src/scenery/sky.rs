//! The open sky: its gradient, stars, a moon, and clouds that are lit on their sunward edges.

use super::plan::Moon;
use super::stage::{HEIGHT, MIDDLE, Stage, WIDTH, glare};
use crate::raster::noise::{fbm, hash, value};
use crate::raster::{Point, Rgb, distance, smoothstep};

pub fn paint(stage: &mut Stage) {
    let (colours, horizon) = (stage.colours, stage.camera.horizon);
    for y in 0..(horizon as usize).min(HEIGHT) {
        let altitude = smoothstep(horizon * 0.85, horizon * -0.25, y as f32);
        let overhead = smoothstep(horizon, horizon * 0.55, y as f32);
        for x in 0..WIDTH {
            let at = (x as f32, y as f32);
            let glare = glare(stage.sun, at);
            let open = stage.air[(x, y)].mix(colours.sky * 1.6 + colours.sun * (glare * 0.6), altitude);
            let clear = with_moon(stage, at, open + Rgb::grey(star(stage, at) * altitude));
            let (cover, lining) = cloud(stage, at);
            let shade = (colours.fog * 0.55).mix(colours.sky * 0.7, altitude);
            let lit = shade + colours.sun * (lining * (glare * 1.3 + 0.025));
            stage.colour[(x, y)] = clear.mix(lit, cover * 0.9 * overhead);
        }
    }
}

/// Stars come out over a sky that has a moon and few clouds.
fn star(stage: &Stage, (x, y): Point) -> f32 {
    const SPACING: f32 = 19.0;
    if stage.scene.moon.is_none() {
        return 0.0;
    }
    let (column, row) = ((x / SPACING) as i32, (y / SPACING) as i32);
    let spot = |cell: i32, salt: i32| (cell as f32 + 0.1 + 0.8 * hash(column + salt, row)) * SPACING;
    let nearness = smoothstep(1.7, 0.3, distance((x, y), (spot(column, 300), spot(row, 700))));
    nearness * hash(column, row).powi(12) * (1.0 - stage.scene.clouds).max(0.0)
}

fn with_moon(stage: &Stage, at: Point, sky: Rgb) -> Rgb {
    let (Some(moon), Some(radius)) = (stage.scene.moon, stage.scene.moon_radius) else { return sky };
    let (sun, light) = (stage.sun, stage.colours.sun);
    let outside = distance(at, sun) - radius;
    if outside > radius * 2.0 {
        return sky;
    }
    let disc = smoothstep(1.5, -1.5, outside);
    let seas = smoothstep(0.3, 0.7, fbm(at.0 / radius * 2.4, at.1 / radius * 2.4, 5));
    // A large moon is dimmer, or it would drown whatever stands before it.
    let face = light * ((0.45 + 0.9 * seas) * (45.0 / radius).min(1.2));
    match moon {
        Moon::Full => sky + face * disc,
        Moon::Crescent => {
            let shadow = distance(at, (sun.0 - radius * 0.42, sun.1 - radius * 0.2));
            sky + face * (disc * smoothstep(radius * 0.9, radius * 1.02, shadow))
        }
        Moon::Eclipse => {
            let bearing =
                ((at.0 - sun.0) / (outside + radius + 1.0), (at.1 - sun.1) / (outside + radius + 1.0));
            let reach = radius * (0.04 + 0.4 * fbm(bearing.0 * 4.0, bearing.1 * 4.0, 4).powi(2));
            let corona = light.mix(stage.colours.accent, 0.5) * (1.6 * (-outside.max(0.0) / reach).exp());
            (sky + corona).mix(stage.colours.sky * 0.3, disc)
        }
    }
}

/// How thick the cloud is at a pixel, and how brightly its edge is lined.
fn cloud(stage: &Stage, (x, y): Point) -> (f32, f32) {
    let perspective = 1.0 / (stage.camera.horizon + 170.0 - y);
    let (across, away) = ((x - MIDDLE) * perspective * 1.15 + stage.offset, perspective * 1300.0);
    let swirl = value(across * 1.5, away * 1.5) * 0.45;
    let (across, away) = (across + swirl, away + swirl);
    let density = fbm(across, away, 6);
    let parting = stage
        .scene
        .moon_radius
        .map_or(0.0, |radius| smoothstep(radius * 2.0 + 120.0, 0.0, distance((x, y), stage.sun)));
    let threshold = 0.66 - 0.44 * stage.scene.clouds * (1.0 - parting * 0.85);
    let cover = smoothstep(threshold, threshold + 0.18, density);
    if cover == 0.0 || stage.scene.clouds == 0.0 {
        return (0.0, 0.0);
    }
    let sunward = fbm(across + (stage.sun.0 - x) * 0.00009, away + (stage.sun.1 - y) * 0.0003, 4);
    (cover, ((density - sunward) * 7.0 + 0.25).clamp(0.0, 1.0))
}
