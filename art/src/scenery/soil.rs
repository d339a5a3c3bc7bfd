//! What the ground looks like at one spot: turf, sand, snow or rock, and whatever is paved over it.

use std::f32::consts::TAU;

use super::plan::{Ground, Paving};
use super::stage::{Camera, Cover, Stage};
use crate::raster::noise::{cells, fbm, hash, value};
use crate::raster::{Rgb, distance, mix, smoothstep};

/// Past this depth, stones and ripples are smaller than a pixel.
const DETAIL_DEPTH: f32 = 125.0;
const ARENA_DEPTH: f32 = 44.0;
const ARENA_RADIUS: f32 = 26.0;
/// The width of one ring of the arena's flagstones.
const COURSE: f32 = 2.0;
/// The courses that are inlaid with runes.
const RUNE_COURSES: [i32; 2] = [4, 9];

#[derive(Clone, Copy)]
pub struct Spot {
    pub across: f32,
    pub depth: f32,
    /// 1 on the level, falling toward 0 on a cliff.
    pub flatness: f32,
    pub sunlight: f32,
}

pub struct Patch {
    pub colour: Rgb,
    pub glow: Rgb,
    pub cover: Cover,
}

/// A surface before it is lit.
struct Texture {
    albedo: Rgb,
    glow: f32,
}

pub fn patch(stage: &Stage, spot: Spot) -> Patch {
    let Spot { across, depth, .. } = spot;
    let colours = stage.colours;
    let paved = paved(stage, spot);
    let mut texture = if paved < 1.0 { bare(stage, spot) } else { Texture { albedo: Rgb::BLACK, glow: 0.0 } };
    if paved > 0.0 {
        let paving = match stage.scene.paving {
            Some(Paving::Arena) => flagstones(stage, spot),
            _ => Texture { albedo: colours.rock * cobbles(across, depth, 1.25).0, glow: 0.0 },
        };
        texture.albedo = texture.albedo.mix(paving.albedo, paved);
        texture.glow = mix(texture.glow, paving.glow, paved);
    }
    let dapple = smoothstep(0.36, 0.66, fbm(across / 15.0 + 3.0, depth / 12.0 + stage.offset, 2));
    let spotlight = (-(across * across / 420.0 + (depth - 34.0).powi(2) / 300.0)).exp();
    let mottling =
        if paved == 0.0 && matches!(stage.scene.ground, Ground::Sand | Ground::Snow) { 0.35 } else { 0.9 };
    let light = colours.sun.saturated(0.8) * (spot.sunlight * 2.1 * (0.4 + 0.7 * dapple + 0.8 * spotlight))
        + colours.fog * 1.1;
    Patch {
        colour: texture.albedo * light * (1.0 + mottling * (fbm(across * 3.0, depth * 3.0, 4) - 0.5)),
        glow: colours.accent * texture.glow,
        cover: if paved > 0.35 { Cover::Paving } else { Cover::Soil },
    }
}

/// From 0 on open ground to 1 on paving.
fn paved(stage: &Stage, Spot { across, depth, .. }: Spot) -> f32 {
    let Some(paving) = stage.scene.paving.filter(|_| depth < DETAIL_DEPTH) else { return 0.0 };
    let ragged = (fbm(across * 0.6, depth * 0.6, 3) - 0.5) * 4.0;
    match paving {
        Paving::Path => {
            let sunward = Camera::across(stage.sun.0, depth) * smoothstep(15.0, 70.0, depth);
            let course = sunward + (depth / 7.0 + stage.offset).sin() * 3.5;
            0.92 * smoothstep(2.8, 1.4, (across - course).abs() + ragged)
        }
        Paving::Arena => {
            smoothstep(0.5, -0.5, distance((across, depth), (0.0, ARENA_DEPTH)) + ragged - ARENA_RADIUS)
        }
    }
}

fn bare(stage: &Stage, Spot { across, depth, flatness, .. }: Spot) -> Texture {
    let (colours, ground) = (stage.colours, stage.scene.ground);
    let patchiness = smoothstep(0.3, 0.7, fbm(across / 4.0 + 7.0, depth / 4.0, 4));
    let cliff = match ground {
        Ground::Sand => 0.0,
        Ground::Snow => smoothstep(0.72, 0.56, flatness),
        _ => smoothstep(0.86, 0.7, flatness),
    };
    let earth = colours.ground_dark.mix(colours.ground_light, patchiness).mix(colours.rock, cliff);
    let detail = smoothstep(DETAIL_DEPTH, DETAIL_DEPTH * 0.6, depth);
    let dull = |albedo| Texture { albedo, glow: 0.0 };
    if detail == 0.0 || ground == Ground::Turf {
        return dull(earth);
    }
    let outcrop = fbm(across / 6.0 + stage.offset, depth / 6.0, 3);
    match ground {
        Ground::Sand => {
            let ripple = (depth * 7.0 + across * 2.2 + fbm(across * 0.3, depth * 0.2, 3) * 22.0).sin();
            let strength = 0.3 * smoothstep(0.35, 0.6, outcrop) * smoothstep(62.0, 25.0, depth);
            dull(
                earth.mix(colours.ground_light, 0.4)
                    * ((1.0 + ripple * strength) * gravel(across, depth, 0.05)),
            )
        }
        Ground::Snow => {
            let stones = colours.rock * (1.1 * cobbles(across, depth, 0.9).0);
            let thaw = smoothstep(0.56, 0.7, outcrop + (fbm(across * 2.0, depth * 2.0, 3) - 0.5) * 0.3);
            dull(
                earth.mix(colours.ground_light, 0.5).mix(stones, thaw * detail) * gravel(across, depth, 0.02),
            )
        }
        _ => {
            let (shade, crack) = cobbles(across, depth, 0.62);
            let broken = (0.2 + 0.75 * smoothstep(0.3, 0.55, outcrop)) * detail;
            let heat = if ground == Ground::Seams { smoothstep(0.52, 0.8, outcrop) * detail } else { 0.0 };
            Texture {
                albedo: earth.mix(colours.rock, 0.45) * mix(0.9 * gravel(across, depth, 0.3), shade, broken),
                glow: crack * heat * 0.5,
            }
        }
    }
}

/// The shade of grit, and of loose pebbles that cover about `share` of it.
fn gravel(across: f32, depth: f32, share: f32) -> f32 {
    let pebble = |depth: f32| {
        let cell = cells(across * 2.2, depth * 1.5);
        let size = 0.36 * (1.0 - cell.shade / share).max(0.0).sqrt();
        smoothstep(size, size - 0.08, cell.centre)
    };
    // Lit from behind, a pebble is bright on its far side and throws a shadow from its near one.
    let relief = 1.0 + pebble(depth) * 0.9 - pebble(depth + 0.12) * 0.85;
    relief * (0.82 + 0.36 * value(across * 18.0, depth * 11.0))
}

/// The shade of worn stones, `density` to the unit, and how deep in a crack between them the spot is.
fn cobbles(across: f32, depth: f32, density: f32) -> (f32, f32) {
    let x = across * density + fbm(across * 2.0, depth * 2.0, 2) * 0.4;
    let y = depth * density + fbm(depth * 2.0, across * 2.0, 2) * 0.3;
    let stone = cells(x, y);
    let (top, beyond) = (smoothstep(0.0, 0.2, stone.edge), smoothstep(0.0, 0.2, cells(x, y + 0.07).edge));
    let shade = (0.2 + 0.7 * top + (top - beyond) * 1.2).max(0.08) * (0.55 + 0.9 * stone.shade);
    (shade * (0.7 + 0.6 * value(across * 16.0, depth * 16.0)), smoothstep(0.07, 0.0, stone.edge))
}

/// Rings of cracked flagstones, some of them inlaid with glowing runes.
fn flagstones(stage: &Stage, Spot { across, depth, .. }: Spot) -> Texture {
    let wear = fbm(across * 1.5, depth * 1.5, 3);
    let rings = (distance((across, depth), (0.0, ARENA_DEPTH)) + wear * 0.16) / COURSE;
    let (course, outward) = (rings as i32, rings.fract());
    let bearing = (depth - ARENA_DEPTH).atan2(across) / TAU + 1.0 + hash(course, 3);
    let stones = 3 + course * 4;
    let around = bearing * stones as f32;
    let joint = outward.min(1.0 - outward).min(around.fract().min(1.0 - around.fract()) * 1.5);
    let weathering =
        mix(1.0, cobbles(across, depth, 0.5).0, smoothstep(0.4, 0.7, value(across / 4.0, depth / 4.0)) * 0.8);
    let tint = 0.55 + 0.6 * hash(course, around as i32 % stones);
    let stone = stage.colours.rock * (tint * weathering * (0.12 + 0.88 * smoothstep(0.01, 0.08, joint)));
    if !RUNE_COURSES.contains(&course) {
        return Texture { albedo: stone, glow: 0.0 };
    }
    let border = smoothstep(0.05, 0.015, ((outward - 0.5).abs() - 0.4).abs());
    let sign = rune(around * 2.0, (outward - 0.24) / 0.52);
    Texture { albedo: stone * 0.6, glow: border.max(sign) * (0.015 + 0.36 * wear * wear) }
}

/// A line of runes, one to each whole number of `along`; `up` runs from 0 to 1 over their height.
fn rune(along: f32, up: f32) -> f32 {
    let (letter, across) = (along as i32, (along.fract() - 0.2) / 0.6);
    if !(0.0..1.0).contains(&across) || !(0.0..1.0).contains(&up) {
        return 0.0;
    }
    let strokes = [across - 0.1, across - 0.9, across - up, across + up - 1.0, up - 0.5];
    let written = (0..).zip(strokes).filter(|&(stroke, _)| hash(letter, stroke) > 0.5);
    written.map(|(_, offset)| smoothstep(0.13, 0.05, offset.abs())).fold(0.0, f32::max)
}
