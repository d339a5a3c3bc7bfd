//! The drawing tools under every picture. SVG only ever gives white masks; light and colour are
//! worked out here, in linear RGB.

mod colour;
mod field;
mod grid;
mod image;
pub mod noise;
mod shape;

pub use colour::Rgb;
pub use field::Field;
pub use grid::{Bounds, Grid};
pub use image::Image;
pub use shape::{Limb, Shape};

/// A place in pixels: x runs right and y runs down, so positive angles turn clockwise.
pub type Point = (f32, f32);

/// `from` at 0, `to` at 1.
pub fn mix(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

/// Eases from 0 at `start` to 1 at `end`. `end` may be the smaller.
pub fn smoothstep(start: f32, end: f32, value: f32) -> f32 {
    let along = ((value - start) / (end - start)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

/// The point `distance` away from `from` at `angle` radians.
pub fn toward(from: Point, angle: f32, distance: f32) -> Point {
    (from.0 + angle.cos() * distance, from.1 + angle.sin() * distance)
}

pub fn distance(from: Point, to: Point) -> f32 {
    ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt()
}
