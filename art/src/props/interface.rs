//! What windows are made of: slate, parchment and gilt ornaments.

use anyhow::Result;

use super::{CANVAS, Wardrobe};
use crate::baker::{Fingerprint, Job, Output};
use crate::raster::noise::{fbm, value};
use crate::raster::{Image, Rgb, smoothstep};
use crate::studio::Studio;

const VERSION: u32 = 1;
/// Pieces of `pieces.csv`, and the side that each is saved at.
const ORNAMENTS: [(&str, usize); 2] = [("corner", 256), ("crest", 384)];
const ORNAMENT_QUALITY: u8 = 80;

pub fn jobs(studio: &Studio) -> Result<Vec<Job<'_>>> {
    let wardrobe = Wardrobe::open(studio)?;
    let mut jobs = vec![texture("slate", 90, slate), texture("parchment", 75, parchment)];
    for (name, side) in ORNAMENTS {
        let ornament = wardrobe.assemble(name, "", Rgb::BLACK)?;
        let outputs = vec![Output::new(format!("ui/{name}.webp"), ORNAMENT_QUALITY)];
        jobs.push(Job::new(format!("ui/{name}"), Fingerprint::of(VERSION, &ornament), outputs, move || {
            Ok(vec![ornament.paint(CANVAS, None)?.resized(side, side)])
        }));
    }
    Ok(jobs)
}

fn texture(name: &str, quality: u8, paint: fn() -> Image) -> Job<'static> {
    let outputs = vec![Output::new(format!("ui/{name}.webp"), quality)];
    Job::new(format!("ui/{name}"), Fingerprint::of(VERSION, &name), outputs, move || Ok(vec![paint()]))
}

/// Dark grained stone, mirrored about its middle so that it tiles.
fn slate() -> Image {
    const SIDE: usize = 700;
    const COLOUR: Rgb = Rgb(25.0 / 255.0, 21.0 / 255.0, 24.0 / 255.0);
    Image::from_fn(SIDE, SIDE, |x, y| {
        let (x, y) = (x.abs_diff(SIDE / 2) as f32, y.abs_diff(SIDE / 2) as f32);
        let grain = fbm(x / 5.0, y / 5.0, 2) - fbm((x + 1.0) / 5.0, (y + 1.0) / 5.0, 2);
        (COLOUR * (0.6 + 0.6 * fbm(x / 60.0, y / 60.0, 6) + 0.9 * grain)).to_pixel(1.0)
    })
}

/// A stained sheet with torn, scorched edges.
fn parchment() -> Image {
    const WIDTH: usize = 900;
    const HEIGHT: usize = 250;
    const COLOUR: Rgb = Rgb(208.0 / 255.0, 184.0 / 255.0, 138.0 / 255.0);
    Image::from_fn(WIDTH, HEIGHT, |x, y| {
        let border = x.min(y).min(WIDTH - x).min(HEIGHT - y) as f32;
        let (x, y) = (x as f32, y as f32);
        let inset = border - 3.0 - fbm(x / 22.0, y / 22.0, 4) * 15.0;
        let scorch = 0.3 + 0.7 * smoothstep(-4.0, 26.0, inset);
        let light =
            scorch * (0.72 + 0.4 * fbm(x / 70.0, y / 55.0, 6)) * (0.95 + 0.1 * value(x / 1.5, y / 4.0));
        (COLOUR * Rgb(light.powf(0.8), light, light.powf(1.3))).to_pixel(smoothstep(0.0, 1.5, inset))
    })
}
