//! Develops the stage into a picture: lamplight, shafts of sun, bloom, vignette and the tone curve.

use super::stage::{HEIGHT, MIDDLE, Stage, WIDTH};
use crate::raster::noise::{fbm, hash};
use crate::raster::{Field, Grid, Image, Rgb, distance, mix, smoothstep};

/// Scenes stay dim and dull, so that figures stand out of them.
const EXPOSURE: f32 = 0.86;
const SATURATION: f32 = 0.7;
const VIGNETTE: f32 = 0.74;
/// How strongly a lamp lights what is around it.
const SPILL: f32 = 40.0;
const BLOOM_THRESHOLD: f32 = 0.2;
/// Light that spreads is worked out on a grid this many times coarser than the picture.
const COARSE: usize = 4;

pub fn develop(stage: &Stage) -> Image {
    let coarse = shrunk(&stage.colour);
    let lamps = shrunk(&stage.lamps);
    let spill = lamps.blurred(20);
    let bloom = coarse.map(|colour| colour.map(|light| (light - BLOOM_THRESHOLD).max(0.0))).blurred(7);
    let halo = lamps.blurred(3).zip(&spill, |near, far| near * 0.45 + far * 0.22);
    let veil = bloom
        .zip(&halo, |bloom, halo| bloom * 0.5 + halo)
        .zip(&shafts(stage, &coarse), |veil, shaft| veil + stage.colours.sun * (shaft * 0.55));
    Image::from_fn(WIDTH, HEIGHT, |x, y| {
        let lamplight = enlarged(&spill, x, y).saturated(0.7).map(|light| 1.0 + (light * SPILL).min(1.0));
        let off_centre = distance((0.0, 0.0), ((x as f32 - MIDDLE) / MIDDLE, (y as f32 - 520.0) / 640.0));
        let exposure = EXPOSURE * (1.0 - VIGNETTE * smoothstep(0.5, 1.4, off_centre));
        // Lamps keep their full colour.
        let glow = stage.lamps[(x, y)];
        let lit = (stage.colour[(x, y)] - glow).map(|light| light.max(0.0));
        let light = lit.saturated(SATURATION) * lamplight + glow + enlarged(&veil, x, y);
        (light * exposure).toned().to_pixel(1.0)
    })
}

fn shrunk(picture: &Grid<Rgb>) -> Grid<Rgb> {
    let mut coarse = Grid::filled(WIDTH / COARSE, HEIGHT / COARSE, Rgb::BLACK);
    for (x, y) in picture.positions() {
        coarse[(x / COARSE, y / COARSE)] += picture[(x, y)] * (1.0 / (COARSE * COARSE) as f32);
    }
    coarse
}

/// The value of a coarse grid under a pixel of the picture.
fn enlarged(coarse: &Grid<Rgb>, x: usize, y: usize) -> Rgb {
    let (cell, share) = ((x / COARSE, y / COARSE), |at: usize| (at % COARSE) as f32 / COARSE as f32);
    let row = |down| coarse.near(cell, (0, down)).mix(coarse.near(cell, (1, down)), share(x));
    row(0).mix(row(1), share(y))
}

/// Rays that fall from the sun through whatever gaps lie between it and each point.
fn shafts(stage: &Stage, coarse: &Grid<Rgb>) -> Field {
    const TAPS: usize = 28;
    let sun = (stage.sun.0 / COARSE as f32, stage.sun.1 / COARSE as f32);
    let bright = coarse.map(|colour| (colour.1 - stage.colours.fog.1).clamp(0.0, 0.6));
    let rays = Field::from_fn(bright.width(), bright.height(), |column, row| {
        let (x, y, jitter) = (column as f32, row as f32, hash(column as i32, row as i32));
        let tap = |index: usize| {
            let along = (index as f32 + jitter) / TAPS as f32;
            bright.near((mix(x, sun.0, along) as usize, mix(y, sun.1, along) as usize), (0, 0))
        };
        let gathered = (0..TAPS).map(tap).sum::<f32>() / TAPS as f32;
        let streak = 0.3 + 1.9 * fbm((y - sun.1).atan2(x - sun.0) * 7.0 + 40.0, stage.offset, 3).powi(2);
        gathered * streak * smoothstep(-25.0, 45.0, y - sun.1) * (-distance((x, y), sun) / 190.0).exp()
    });
    rays.blurred(1)
}
