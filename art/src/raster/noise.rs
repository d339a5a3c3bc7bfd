//! Repeatable randomness: the same picture comes out of every bake.

use super::{mix, smoothstep};

/// A value from 0 to 1 that depends only on a lattice point.
pub fn hash(x: i32, y: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// The whole and fractional parts. `f32::floor` is a library call on baseline x86-64.
fn split(value: f32) -> (i32, f32) {
    let truncated = value as i32;
    let whole = truncated.wrapping_sub(i32::from(value < truncated as f32));
    (whole, value - whole as f32)
}

/// Smooth noise from 0 to 1, with features about 1 apart.
pub fn value(x: f32, y: f32) -> f32 {
    let ((column, across), (row, down)) = (split(x), split(y));
    let (across, down) = (smoothstep(0.0, 1.0, across), smoothstep(0.0, 1.0, down));
    let along = |row| mix(hash(column, row), hash(column.wrapping_add(1), row), across);
    mix(along(row), along(row.wrapping_add(1)), down)
}

/// Octaves of [`value`] noise, each turned, twice as fine and half as strong; from 0 to 1.
pub fn fbm(mut x: f32, mut y: f32, octaves: u32) -> f32 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 0.5);
    for _ in 0..octaves {
        sum += weight * value(x, y);
        total += weight;
        (x, y) = (1.6 * x + 1.2 * y + 17.0, 1.6 * y - 1.2 * x + 5.0);
        weight *= 0.5;
    }
    sum / total
}

/// Where a point lies in a Voronoi pattern.
pub struct Cell {
    /// The distance to the cell's centre.
    pub centre: f32,
    /// 0 on the border between two cells, growing inward.
    pub edge: f32,
    /// A value from 0 to 1 that the whole cell shares.
    pub shade: f32,
}

/// Voronoi cells about 1 wide.
pub fn cells(x: f32, y: f32) -> Cell {
    let ((column, across), (row, down)) = (split(x), split(y));
    let (mut nearest, mut second, mut owner) = (f32::MAX, f32::MAX, (0, 0));
    for step_y in -1..=1 {
        for step_x in -1..=1 {
            let site = (column + step_x, row + step_y);
            let gap_x = step_x as f32 + 0.1 + 0.8 * hash(site.0, site.1) - across;
            let gap_y = step_y as f32 + 0.1 + 0.8 * hash(site.0 + 71, site.1 + 33) - down;
            let squared = gap_x * gap_x + gap_y * gap_y;
            second = second.min(squared.max(nearest));
            if squared < nearest {
                (nearest, owner) = (squared, site);
            }
        }
    }
    let centre = nearest.sqrt();
    Cell { centre, edge: second.sqrt() - centre, shade: hash(owner.0 - 19, owner.1 + 57) }
}

/// A seeded stream of numbers, for scattering things.
pub struct Scatter {
    seed: i32,
    drawn: i32,
}

impl Scatter {
    pub fn new(seed: u32) -> Self {
        Self { seed: seed as i32, drawn: 0 }
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.drawn = self.drawn.wrapping_add(1);
        hash(self.drawn, self.seed)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        mix(low, high, self.unit())
    }

    /// -1 or 1.
    pub fn sign(&mut self) -> f32 {
        (self.unit() - 0.5).signum()
    }
}

/// A small seed that depends only on a name.
pub fn seed_of(name: &str) -> u32 {
    name.bytes().fold(7, |seed, byte| (seed * 31 + u32::from(byte)) % 997)
}
