//! Fits a body, drawn in a square of its own, into the picture, and stands it on the ground.

use anyhow::{Context, Result};

use crate::raster::noise::value;
use crate::raster::{Field, Grid, Point, Shape};
use crate::rig::{GROUND, SIZE};

const MIDDLE: f32 = SIZE as f32 / 2.0;

pub struct Pose {
    pub zoom: f32,
    shift: Point,
    /// Where each pixel looks. A little jitter hides the ruler and compasses that bodies are drawn with.
    sources: Grid<Point>,
}

impl Pose {
    /// `room` is the width and height that the body may fill.
    pub fn new(body: Shape, room: (f32, f32)) -> Result<Self> {
        // Half size, with room for overflow on every side.
        let survey = body.moved((MIDDLE, MIDDLE)).scaled(0.5).mask(SIZE, SIZE)?;
        let bounds = survey.bounds(|cover| cover > 0.3).context("the figure is empty")?;
        let unscaled = |pixel: usize| pixel as f32 * 2.0 - MIDDLE;
        let zoom = (room.0 / bounds.width as f32).min(room.1 / bounds.height as f32) / 2.0;
        let centre = unscaled(bounds.left).midpoint(unscaled(bounds.right()));
        let sources = Grid::from_fn(SIZE, SIZE, |x, y| {
            let (x, y) = (x as f32, y as f32);
            let jitter = |offset: f32| (value(x / 15.0 + offset, y / 15.0) - 0.5) * 3.5;
            (x + jitter(0.0), y + jitter(50.0))
        });
        Ok(Self { zoom, shift: (MIDDLE - centre * zoom, GROUND - unscaled(bounds.bottom()) * zoom), sources })
    }

    /// Where a point of the body lies in the picture.
    pub fn point(&self, (x, y): Point) -> Point {
        (x * self.zoom + self.shift.0, y * self.zoom + self.shift.1)
    }

    pub fn mask(&self, on_body: Shape) -> Result<Field> {
        let plain = on_body.scaled(self.zoom).moved(self.shift).mask(SIZE, SIZE)?;
        Ok(self.sources.map(|source| plain.sample(source)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_that_overflows_its_square_is_shrunk_centred_and_stood_on_the_ground() -> Result<()> {
        let pose = Pose::new(Shape::path("M-150 -40H650V200H-150Z"), (400.0, 400.0))?;
        let (left, ground) = pose.point((-150.0, 200.0));
        assert!((left - 56.0).abs() < 1.0 && (ground - GROUND).abs() < 1.0, "it is at {left}, {ground}");
        assert!(pose.mask(Shape::circle((600.0, 0.0), 12.0))?.sample(pose.point((600.0, 0.0))) > 0.9);
        Ok(())
    }
}
