//! Stands a body on the ground, in the proportions of its age.
//!
//! A body is drawn in a glyph's square. A [`Pose`] takes it to the draft, where grafts are attached,
//! and a [`Frame`] takes the draft to the picture, so that nothing is cropped.

use anyhow::{Context, Result};

use super::{GROUND, SIZE};
use crate::raster::noise::value;
use crate::raster::{Bounds, Field, Grid, Point, Shape, distance};

const MIDDLE: f32 = SIZE as f32 / 2.0;
/// The room for a bare body in the draft.
const BODY_ROOM: (f32, f32) = (410.0, 380.0);
/// The least space between a figure and the picture's edge.
const CLEARANCE: f32 = 12.0;

/// The rectangle that a shape covers, even where it overflows the picture.
#[derive(Clone, Copy)]
pub struct Extent {
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
}

impl Extent {
    pub fn of(shape: Shape) -> Result<Self> {
        // Half size, with room for overflow on every side.
        let mask = shape.moved((MIDDLE, MIDDLE)).scaled(0.5).mask(SIZE, SIZE)?;
        let bounds = mask.bounds(|cover| cover > 0.3).context("the figure is empty")?;
        let unscaled = |pixel: usize| pixel as f32 * 2.0 - MIDDLE;
        let (left, right) = (unscaled(bounds.left), unscaled(bounds.right()));
        Ok(Self { left, right, top: unscaled(bounds.top), bottom: unscaled(bounds.bottom()) })
    }
}

/// A scaling and then a shift.
#[derive(Clone, Copy)]
pub struct Frame {
    scale: (f32, f32),
    shift: Point,
}

impl Frame {
    pub const DRAFT: Self = Self { scale: (1.0, 1.0), shift: (0.0, 0.0) };

    /// Scales about `anchor`, and puts that on the middle of the ground.
    fn standing(anchor: Point, scale: (f32, f32)) -> Self {
        Self { scale, shift: (MIDDLE - anchor.0 * scale.0, GROUND - anchor.1 * scale.1) }
    }

    /// Centres a draft's body and grafts, and shrinks them if they overflow.
    pub fn fitting(body: Bounds, grafts: Option<Extent>) -> Self {
        let (mut left, mut right, mut top) = (body.left as f32, body.right() as f32, body.top as f32);
        if let Some(grafts) = grafts {
            (left, right, top) = (left.min(grafts.left), right.max(grafts.right), top.min(grafts.top));
        }
        let feet = body.bottom() as f32;
        let zoom =
            (2.0 * (MIDDLE - CLEARANCE) / (right - left)).min((GROUND - CLEARANCE) / (feet - top)).min(1.0);
        Self::standing(((left + right) / 2.0, feet), (zoom, zoom))
    }

    /// How much it enlarges widths.
    pub fn zoom(self) -> f32 {
        self.scale.0.abs()
    }

    pub fn point(self, (x, y): Point) -> Point {
        (x * self.scale.0 + self.shift.0, y * self.scale.1 + self.shift.1)
    }

    fn undo(self, (x, y): Point) -> Point {
        ((x - self.shift.0) / self.scale.0, (y - self.shift.1) / self.scale.1)
    }

    pub fn shape(self, shape: Shape) -> Shape {
        shape.stretched(self.scale.0, self.scale.1).moved(self.shift)
    }
}

/// The proportions of an age.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub size: f32,
    /// Under 1 is squat.
    pub stature: f32,
    /// How much the head is magnified, from 0 up to but not including 1.
    pub big_head: f32,
}

pub struct Pose {
    frame: Frame,
    face: Point,
    big_head: f32,
}

impl Pose {
    pub fn new(body: Extent, face: Point, flipped: bool, build: Build) -> Self {
        let fit = (BODY_ROOM.0 / (body.right - body.left)).min(BODY_ROOM.1 / (body.bottom - body.top));
        let zoom = fit * build.size;
        let scale = (if flipped { -zoom } else { zoom }, zoom * build.stature);
        let frame = Frame::standing(((body.left + body.right) / 2.0, body.bottom), scale);
        Self { frame, face: frame.point(face), big_head: build.big_head }
    }

    /// Where a point of the body lies in the draft.
    pub fn point(&self, on_body: Point) -> Point {
        let plain = self.frame.point(on_body);
        // The magnification has no closed inverse, but this converges on it.
        (0..24).fold(plain, |guess, _| {
            let source = self.unmagnified(guess);
            (guess.0 + plain.0 - source.0, guess.1 + plain.1 - source.1)
        })
    }

    fn unmagnified(&self, point: Point) -> Point {
        let pull = 1.0 - self.big_head * (-distance(point, self.face).powi(2) / 9800.0).exp();
        (self.face.0 + (point.0 - self.face.0) * pull, self.face.1 + (point.1 - self.face.1) * pull)
    }

    /// Prepares to render the body's shapes through `frame`.
    pub fn lens(&self, frame: Frame) -> Lens {
        let sources = Grid::from_fn(SIZE, SIZE, |x, y| {
            let draft = frame.undo((x as f32, y as f32));
            let (x, y) = self.unmagnified(draft);
            // A little jitter hides the ruler and compasses that glyphs are drawn with.
            let jitter = |offset: f32| (value(draft.0 / 15.0 + offset, draft.1 / 15.0) - 0.5) * 3.5;
            frame.point((x + jitter(0.0), y + jitter(50.0)))
        });
        Lens { frames: [self.frame, frame], sources }
    }
}

pub struct Lens {
    frames: [Frame; 2],
    /// Where each pixel looks in the undistorted body.
    sources: Grid<Point>,
}

impl Lens {
    pub fn mask(&self, on_body: Shape) -> Result<Field> {
        let plain = self.frames.iter().fold(on_body, |shape, frame| frame.shape(shape)).mask(SIZE, SIZE)?;
        Ok(self.sources.map(|source| plain.sample(source)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overflowing_wings_shrink_a_figure_but_leave_it_on_the_ground() -> Result<()> {
        let body = Bounds { left: 200, top: 300, width: 100, height: 180 };
        let wings = Extent::of(Shape::path("M-150 -40H500V200H-150Z"))?;
        let frame = Frame::fitting(body, Some(wings));
        let (corner, feet) = (frame.point((-150.0, -40.0)), frame.point((250.0, 480.0)));
        assert!((corner.0 - CLEARANCE).abs() < 1.0 && corner.1 > CLEARANCE, "the corner is at {corner:?}");
        assert!((feet.1 - GROUND).abs() < 0.01);
        Ok(())
    }

    #[test]
    fn an_eye_follows_the_magnified_head() -> Result<()> {
        let body = Extent::of(Shape::circle((256.0, 256.0), 200.0))?;
        let pose = Pose::new(body, (256.0, 200.0), true, Build { size: 1.0, stature: 0.8, big_head: 0.4 });
        let socket = pose.lens(Frame::DRAFT).mask(Shape::circle((300.0, 200.0), 5.0))?;
        assert!(socket.sample(pose.point((300.0, 200.0))) > 0.9);
        Ok(())
    }
}
