//! Turns a flat mask into a rounded solid.

use crate::raster::{Field, Grid, smoothstep};

/// Holes of fewer pixels than this are a glyph's detail, not gaps in the body.
const SMALL_HOLE: usize = 600;
const OVER_RELAXATION: f32 = 1.5;

pub(super) struct Relief {
    /// What the solid covers.
    pub solid: Field,
    /// The solid without its grooves, which are the lines cut into a glyph.
    pub ridges: Field,
    /// How far each pixel stands out of the page, in pixels.
    pub height: Field,
    /// The height without its detail.
    pub mass: Field,
}

impl Relief {
    /// Gaps up to about `close` pixels wide become grooves.
    pub fn new(mask: Field, close: usize) -> Self {
        let (solid, ridges, height) = if close == 0 {
            let height = inflated(&mask).map(|bulge| bulge * 1.6);
            (mask.clone(), mask, height)
        } else {
            let solid = closed(&mask, close);
            let ridges = mask.blurred(2).zip(&solid, |near, solid| smoothstep(0.08, 0.3, near).min(solid));
            let height = inflated(&solid).zip(&inflated(&ridges), |whole, part| 0.85 * whole + 0.75 * part);
            (solid, ridges, height)
        };
        let height = height.box_blurred(1, 2).map(|height| height.max(0.0));
        Self { solid, ridges, mass: height.blurred(7), height }
    }
}

fn closed(mask: &Field, radius: usize) -> Field {
    let swollen = mask.blurred(radius).map(|near| f32::from(near > 0.16));
    let mut solid = swollen.blurred(radius).zip(mask, |near, mask| smoothstep(0.86, 0.93, near).max(mask));
    fill_holes(&mut solid);
    solid
}

/// Fills each uncovered region that is small and does not reach the border.
fn fill_holes(mask: &mut Field) {
    let (width, height) = (mask.width(), mask.height());
    let mut unvisited = mask.map(|cover| cover < 0.99);
    for start in mask.positions() {
        if !std::mem::take(&mut unvisited[start]) {
            continue;
        }
        let (mut region, mut next, mut enclosed) = (vec![start], 0, true);
        while let Some(&(x, y)) = region.get(next) {
            next += 1;
            for neighbour in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
                if neighbour.0 >= width || neighbour.1 >= height {
                    enclosed = false;
                } else if std::mem::take(&mut unvisited[neighbour]) {
                    region.push(neighbour);
                }
            }
        }
        if enclosed && region.len() < SMALL_HOLE {
            region.into_iter().for_each(|at| mask[at] = 1.0);
        }
    }
}

/// The root of a pressed membrane's bulge, which gives a limb a round cross-section.
fn inflated(mask: &Field) -> Field {
    membrane(&mask.map(|cover| cover > 0.5), 16).map(|bulge| bulge.max(0.0).sqrt())
}

/// Solves laplacian(u) = -1 with u = 0 outside, starting from the answer at half the size.
fn membrane(inside: &Grid<bool>, sweeps: usize) -> Field {
    let (width, height) = (inside.width(), inside.height());
    let mut bulge = Field::filled(width, height, 0.0);
    if width.min(height) > 16 {
        let coarse = Grid::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
            corners.into_iter().filter(|&corner| inside.near((2 * x, 2 * y), corner)).count() >= 3
        });
        let coarse = membrane(&coarse, 48);
        bulge =
            Field::from_fn(width, height, |x, y| f32::from(inside[(x, y)]) * 4.0 * coarse[(x / 2, y / 2)]);
    }
    // In chessboard order no update waits for the one before it.
    let interior =
        |&(x, y): &(usize, usize)| inside[(x, y)] && x > 0 && y > 0 && x + 1 < width && y + 1 < height;
    let (black, white): (Vec<_>, Vec<_>) =
        inside.positions().filter(interior).partition(|(x, y)| (x + y) % 2 == 0);
    let order: Vec<usize> = black.into_iter().chain(white).map(|(x, y)| y * width + x).collect();
    let cells = bulge.cells_mut();
    for _ in 0..sweeps {
        for &at in &order {
            let balanced =
                (cells[at - 1] + cells[at + 1] + cells[at - width] + cells[at + width] + 1.0) / 4.0;
            cells[at] += OVER_RELAXATION * (balanced - cells[at]);
        }
    }
    bulge
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::distance;

    fn disc(x: usize, y: usize) -> bool {
        distance((x as f32, y as f32), (64.0, 64.0)) < 40.0
    }

    #[test]
    fn a_disc_inflates_to_a_dome_half_as_high_as_its_radius() {
        let dome = inflated(&Field::from_fn(128, 128, |x, y| disc(x, y).into()));
        assert!((dome[(64, 64)] - 20.0).abs() < 1.5, "the dome is {} high", dome[(64, 64)]);
        assert_eq!(dome[(10, 10)], 0.0);
    }

    #[test]
    fn a_cut_through_a_glyph_becomes_a_groove() {
        let cut = Field::from_fn(128, 128, |x, y| (disc(x, y) && x.abs_diff(64) > 3).into());
        let relief = Relief::new(cut, 5);
        assert_eq!(relief.solid[(64, 64)], 1.0);
        assert!(relief.ridges[(64, 64)] < 0.5);
        assert!(relief.height[(64, 64)] < relief.height[(50, 64)]);
    }
}
