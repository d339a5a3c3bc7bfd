//! Finds the places on a posed body where grafts can grow.

use anyhow::{Context, Result};

use crate::raster::{Bounds, Field, Point, distance, toward};

/// A blurred mask is above this only in solid flesh, not in whiskers and claws.
const FLESH: f32 = 0.62;

pub struct Silhouette {
    flesh: Field,
    soft: Field,
    pub bounds: Bounds,
    /// The centre of its mass.
    pub heart: Point,
}

impl Silhouette {
    pub fn of(mask: &Field) -> Result<Self> {
        let flesh = mask.blurred(5);
        let inside = flesh.positions().filter(|&at| flesh[at] > FLESH);
        let (area, across, down) = inside.fold((0, 0, 0), |sum, (x, y)| (sum.0 + 1, sum.1 + x, sum.2 + y));
        let bounds = mask.bounds(|cover| cover > 0.5).filter(|_| area > 0).context("the body is too thin")?;
        let heart = (across as f32 / area as f32, down as f32 / area as f32);
        Ok(Self { soft: mask.blurred(10), flesh, bounds, heart })
    }

    /// The highest and lowest flesh in a column.
    fn column(&self, x: usize) -> Option<(Point, Point)> {
        let mut rows = (self.bounds.top..self.bounds.bottom()).filter(|&y| self.flesh[(x, y)] > FLESH);
        let top = rows.next()?;
        Some(((x as f32, top as f32), (x as f32, rows.next_back().unwrap_or(top) as f32)))
    }

    /// The upper outline, from left to right.
    pub fn back(&self) -> impl Iterator<Item = Point> {
        (self.bounds.left..self.bounds.right()).filter_map(|x| Some(self.column(x)?.0))
    }

    /// The lower outline, from left to right.
    pub fn belly(&self) -> impl Iterator<Item = Point> {
        (self.bounds.left..self.bounds.right()).filter_map(|x| Some(self.column(x)?.1))
    }

    /// How far the outline at `point` leans from facing straight up, in radians.
    pub fn lean(&self, point: Point) -> f32 {
        let (across, down) = self.soft.downhill((point.0 as usize, point.1 as usize));
        if down < 0.0 { across.atan2(-down) } else { 0.0 }
    }

    /// Whether `point` is well inside the body.
    pub fn holds(&self, point: Point) -> bool {
        self.soft.sample(point) > 0.8
    }

    /// The last flesh on a ray from the heart, or the heart if there is none.
    pub fn rim(&self, angle: f32) -> Point {
        let ray = (0..self.flesh.width()).step_by(4).map(|reach| toward(self.heart, angle, reach as f32));
        ray.rev().find(|&point| self.flesh.sample(point) > FLESH).unwrap_or(self.heart)
    }

    /// The top of the head whose eyes are at `face`.
    pub fn scalp(&self, face: Point) -> Point {
        let upward = (10..90).map(|rise| (face.0, face.1 - rise as f32));
        upward.take_while(|&point| self.soft.sample(point) > 0.42).last().unwrap_or((face.0, face.1 - 10.0))
    }
}

/// `count` points at even distances along an outline. Its cliffs count for little.
pub fn spread(outline: &[Point], count: usize) -> Vec<Point> {
    let steps = || outline.windows(2).map(|ends| (ends[1], distance(ends[0], ends[1]).min(4.0)));
    let gap = steps().map(|(_, length)| length).sum::<f32>() / count as f32;
    let mut owed = gap / 2.0;
    let due = steps().filter(|(_, length)| {
        owed -= length;
        let is_due = owed < 0.0;
        owed += if is_due { gap } else { 0.0 };
        is_due
    });
    due.map(|(point, _)| point).collect()
}
