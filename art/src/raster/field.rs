//! Grids of numbers (masks, heights, depths), and the blur that they share with grids of colours.

use std::ops::{Add, Mul, Sub};

use super::{Grid, Point, mix};

pub type Field = Grid<f32>;

impl Field {
    /// The value between pixels; 0 outside the field.
    pub fn sample(&self, (x, y): Point) -> f32 {
        let (column, row) = (x as usize, y as usize);
        if x < 0.0 || y < 0.0 || column >= self.width() - 1 || row >= self.height() - 1 {
            return 0.0;
        }
        let across = |row| mix(self[(column, row)], self[(column + 1, row)], x - column as f32);
        mix(across(row), across(row + 1), y - row as f32)
    }

    /// How fast the field falls, per pixel, to the right and downward.
    pub fn downhill(&self, at: (usize, usize)) -> Point {
        let fall = |x: isize, y: isize| (self.near(at, (-x, -y)) - self.near(at, (x, y))) / 2.0;
        (fall(1, 0), fall(0, 1))
    }
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Grid<T> {
    /// Nearly a Gaussian blur. Rounding can leave values a hair under zero: clamp before `powf`.
    pub fn blurred(&self, radius: usize) -> Self {
        self.box_blurred(radius, 3)
    }

    pub fn box_blurred(&self, radius: usize, passes: usize) -> Self {
        let (mut result, mut scratch) = (self.clone(), self.clone());
        if !self.cells().is_empty() {
            for _ in 0..passes {
                result.average_across(radius, &mut scratch);
                scratch.average_down(radius, &mut result);
            }
        }
        result
    }

    fn average_across(&self, radius: usize, into: &mut Self) {
        let (share, last) = (1.0 / (2 * radius + 1) as f32, self.width() - 1);
        for y in 0..self.height() {
            let row = self.row(y);
            let mut sum = (0..=radius).fold(row[0] * radius as f32, |sum, x| sum + row[x.min(last)]);
            for (x, cell) in into.row_mut(y).iter_mut().enumerate() {
                *cell = sum * share;
                sum = sum + (row[(x + radius + 1).min(last)] - row[x.saturating_sub(radius)]);
            }
        }
    }

    /// Keeps a running sum for every column at once, so that memory is read in order.
    fn average_down(&self, radius: usize, into: &mut Self) {
        let (share, last) = (1.0 / (2 * radius + 1) as f32, self.height() - 1);
        let mut sums: Vec<T> = self.row(0).iter().map(|&cell| cell * radius as f32).collect();
        for y in 0..=radius {
            for (sum, &cell) in sums.iter_mut().zip(self.row(y.min(last))) {
                *sum = *sum + cell;
            }
        }
        for y in 0..self.height() {
            let edges = self.row((y + radius + 1).min(last)).iter().zip(self.row(y.saturating_sub(radius)));
            for ((cell, sum), (&entering, &leaving)) in into.row_mut(y).iter_mut().zip(&mut sums).zip(edges) {
                *cell = *sum * share;
                *sum = *sum + (entering - leaving);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blur_spreads_a_dot_evenly_and_keeps_its_weight() {
        let mut dot = Field::filled(31, 31, 0.0);
        dot[(15, 15)] = 1.0;
        let blurred = dot.blurred(2);
        assert!((blurred.cells().iter().sum::<f32>() - 1.0).abs() < 1e-4);
        assert!((blurred[(12, 15)] - blurred[(15, 18)]).abs() < 1e-6);
        assert!(blurred[(15, 15)] > blurred[(12, 15)] && blurred[(12, 15)] > 0.001);
        assert!(blurred[(8, 15)].abs() < 1e-6);
    }

    #[test]
    fn a_blur_wider_than_the_field_does_not_darken_its_edges() {
        let blurred = Field::filled(4, 3, 0.5).blurred(9);
        assert!(blurred.cells().iter().all(|value| (value - 0.5).abs() < 1e-5));
    }

    #[test]
    fn sampling_blends_neighbours_and_is_zero_outside() {
        let ramp = Field::from_fn(4, 4, |x, _| x as f32);
        assert_eq!(ramp.sample((1.25, 1.0)), 1.25);
        assert_eq!(ramp.sample((9.0, 1.0)), 0.0);
    }
}
