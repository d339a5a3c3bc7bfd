//! Props that are grown from a seed, so that no two are alike. Each stands on the origin, about 100 tall.

use std::f32::consts::{FRAC_PI_2, PI};

use serde::Deserialize;

use crate::drawing::{Knot, tube};
use crate::raster::noise::{Scatter, fbm};
use crate::raster::{Limb, Point, Shape, mix, toward};

const UP: f32 = -FRAC_PI_2;
/// A tree taller than this many pixels forks twice more.
const LARGE_TREE: f32 = 300.0;

/// Growths that belong together, such as a tree and its leaves, match when they share a seed.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Growth {
    Boulder,
    Brambles,
    Coral,
    Crystals,
    /// The lit sides of `Crystals`.
    Facets,
    Fronds,
    /// A weathered stack of rock.
    Hoodoo,
    /// The crown of a `Tree`.
    Leaves,
    Lightning,
    /// What hangs from a `Snag`.
    Moss,
    /// The crown of a palm whose trunk ends at (18, -82).
    Palm,
    Pine,
    Reeds,
    /// A dead, crooked tree.
    Snag,
    Spire,
    Tower,
    Tree,
    /// The lights of a `Tower`.
    Windows,
}

impl Growth {
    /// `tallness` is its height in the picture, which decides how much detail it needs.
    pub fn shape(self, seed: u32, tallness: f32) -> Shape {
        let scatter = &mut Scatter::new(seed ^ 0x5eed);
        let forks = if tallness > LARGE_TREE { 7 } else { 5 };
        let oak = Habit { forks, trunk: 29.0, girth: 4.2, crookedness: 0.28, shortening: 0.72 };
        let snag = Habit { forks: forks - 1, trunk: 32.0, girth: 4.6, crookedness: 0.55, ..oak };
        let coral = Habit { forks: 4, trunk: 20.0, girth: 7.0, crookedness: 0.35, shortening: 0.95 };
        match self {
            Self::Tree => oak.grow(scatter).wood,
            Self::Leaves => leaves(&oak.grow(scatter).twigs, tallness, scatter),
            Self::Snag => snag.grow(scatter).wood,
            Self::Moss => moss(&snag.grow(scatter).twigs, scatter),
            Self::Coral => coral.grow(scatter).wood,
            Self::Boulder => column(scatter, 70.0, |up| (1.0 - up.powi(2)).sqrt()),
            Self::Spire => column(scatter, 15.0, |up| (1.0 - up).powf(1.1) + 0.3 * (1.0 - up).powi(8)),
            Self::Hoodoo => {
                column(scatter, 17.0, |up| (0.6 + 3.0 * (up - 0.6).powi(2)) * (1.0 - up.powi(24)))
            }
            Self::Crystals => crystals(scatter, &[-1.0, 1.0]),
            Self::Facets => crystals(scatter, &[1.0]),
            Self::Palm => palm(scatter).moved((18.0, -82.0)),
            Self::Pine => pine(scatter),
            Self::Reeds => reeds(scatter),
            Self::Fronds => (0..7).map(|_| frond(scatter)).sum(),
            Self::Brambles => (0..6).map(|_| bramble(scatter)).sum(),
            Self::Lightning => lightning((0.0, 0.0), UP, 100.0, 0.32, scatter),
            Self::Tower => tower(scatter).0,
            Self::Windows => tower(scatter).1,
        }
    }
}

/// How a tree branches.
#[derive(Clone, Copy)]
struct Habit {
    forks: u32,
    trunk: f32,
    girth: f32,
    crookedness: f32,
    shortening: f32,
}

#[derive(Default)]
struct Tree {
    wood: Shape,
    twigs: Vec<Point>,
}

impl Habit {
    fn grow(self, scatter: &mut Scatter) -> Tree {
        let roots = Shape::path("M-12 2Q-4 0 -3.4 -12H3.4Q4 0 12 2Z");
        let mut tree = Tree { wood: roots, ..Tree::default() };
        self.branch(&mut tree, (0.0, 0.0), UP, scatter);
        tree
    }

    fn branch(self, tree: &mut Tree, mut tip: Point, mut heading: f32, scatter: &mut Scatter) {
        let mut girth = self.girth;
        // Drawn large, because a tube's outline is rounded to a tenth of a unit.
        const ZOOM: f32 = 10.0;
        let knot = |(x, y): Point, girth: f32| Knot { centre: (x * ZOOM, y * ZOOM), radius: girth * ZOOM };
        let mut knots = vec![knot(tip, girth)];
        for _ in 0..3 {
            heading = mix(heading + scatter.between(-self.crookedness, self.crookedness), UP, 0.05);
            (tip, girth) = (toward(tip, heading, self.trunk / 3.0), girth * 0.91);
            knots.push(knot(tip, girth));
        }
        tree.wood += tube(&knots).scaled(1.0 / ZOOM);
        if self.forks < 3 {
            tree.twigs.push(tip);
        }
        let Some(forks) = self.forks.checked_sub(1) else { return };
        for side in [-1.0, 1.0] {
            let trunk = self.trunk * self.shortening * scatter.between(0.83, 1.17);
            let bough = Self { forks, trunk, girth: girth * scatter.between(0.7, 0.92), ..self };
            bough.branch(tree, tip, heading + side * scatter.between(0.2, 0.75), scatter);
        }
    }
}

fn lines(segments: impl IntoIterator<Item = (Point, Point)>, width: f32) -> Shape {
    let line = |(from, to): (Point, Point)| format!("M{:.2} {:.2}L{:.2} {:.2}", from.0, from.1, to.0, to.1);
    Shape::path(&segments.into_iter().map(line).collect::<String>()).stroked(width)
}

fn leaves(twigs: &[Point], tallness: f32, scatter: &mut Scatter) -> Shape {
    let size = 0.3 + 170.0 / tallness.max(60.0);
    let mut leaves = Vec::new();
    for &(x, y) in twigs {
        for _ in 0..(scatter.unit() * 60.0) as usize {
            let stalk = toward((0.0, 0.0), scatter.between(-PI, PI), scatter.unit().sqrt());
            let stalk = (x + stalk.0 * 7.5, y + stalk.1 * 3.6);
            leaves.push((stalk, toward(stalk, scatter.between(0.0, PI), size)));
        }
    }
    lines(leaves, size * 0.9)
}

fn moss(twigs: &[Point], scatter: &mut Scatter) -> Shape {
    let mut strands = Vec::new();
    for &(x, y) in twigs {
        let length = 26.0 * scatter.unit().powi(2);
        for _ in 0..6 {
            let x = x + scatter.between(-1.4, 1.4);
            strands.push(((x, y), (x + scatter.between(-0.5, 0.5), y + length * scatter.unit())));
        }
    }
    lines(strands, 0.36)
}

/// A rough rock whose half-width, from foot (0) to top (1), is `width` times `profile`.
fn column(scatter: &mut Scatter, width: f32, profile: impl Fn(f32) -> f32) -> Shape {
    const STEPS: usize = 40;
    let (grain, lean) = (scatter.between(0.0, 200.0), scatter.between(-0.5, 0.5) * width);
    let flank = |side: f32| {
        let profile = &profile;
        (0..=STEPS).map(move |step| {
            let up = step as f32 / STEPS as f32;
            let ruggedness = 0.5 + fbm(grain + up * 4.0, side * 9.0, 4);
            (lean * up + side * width * profile(up) * ruggedness, 3.0 - 103.0 * up)
        })
    };
    Shape::polygon(flank(-1.0).chain([(lean, -100.0)]).chain(flank(1.0).rev()).chain([(0.0, 7.0)]))
}

fn crystals(scatter: &mut Scatter, sides: &[f32]) -> Shape {
    let (mut cluster, lean) = (Shape::default(), scatter.between(-0.25, 0.25));
    for rank in -3..=3_i8 {
        let spread = f32::from(rank);
        let length = scatter.between(45.0, 115.0) / (1.0 + spread.abs() * 0.4);
        let (width, tilt) = (length * 0.1 + 1.5, lean + spread * 0.2 + scatter.between(-0.16, 0.16));
        for side in sides {
            let half = [(0.0, 3.0), (side * width * 0.7, 3.0), (side * width, length * -0.8), (0.0, -length)];
            cluster += Shape::polygon(half).turned(tilt).moved((spread * 8.0, 0.0));
        }
    }
    cluster
}

fn pine(scatter: &mut Scatter) -> Shape {
    let mut needles = Vec::new();
    for _ in 0..110 {
        let down = scatter.unit().sqrt();
        let (side, reach) = (scatter.sign(), (1.5 + down * 23.0) * scatter.between(0.5, 1.0));
        let bough =
            Limb::new((0.0, down * 78.0 - 98.0), FRAC_PI_2 - side * 0.95, reach, 0.0).curl(side * -0.7);
        for step in 0..14 {
            let (at, _) = bough.at(step as f32 / 13.0);
            needles.push((at, (at.0 + side * scatter.unit() * 1.4, at.1 + scatter.between(0.5, 3.2))));
        }
    }
    Limb::new((0.0, 3.0), UP, 103.0, 2.2).shape() + lines(needles, 0.7)
}

fn palm(scatter: &mut Scatter) -> Shape {
    let mut leaflets = Vec::new();
    for _ in 0..16 {
        let side = scatter.sign();
        let rib =
            Limb::new((0.0, 0.0), UP + side * scatter.between(0.15, 1.8), scatter.between(28.0, 44.0), 0.0)
                .curl(side * 1.5);
        for step in 1..=24 {
            let along = step as f32 / 24.0;
            let ((at, heading), length) = (rib.at(along), 1.5 + 6.0 * (along * PI).sin());
            leaflets.extend([-0.8, 0.8].map(|splay| (at, toward(at, heading + splay + side * 0.3, length))));
        }
    }
    lines(leaflets, 0.6)
}

fn reeds(scatter: &mut Scatter) -> Shape {
    let reed = |index: usize| {
        let (offset, length) = (scatter.between(-1.0, 1.0), scatter.between(45.0, 100.0));
        let stalk =
            Limb::new((offset * 22.0, 4.0), UP + offset * 0.25, length, 1.0).curl(offset * scatter.unit());
        let (head, heading) = stalk.at(0.84);
        let bulrush = index.is_multiple_of(4).then(|| Shape::ellipse(head, (7.0, 1.6), heading));
        stalk.shape() + bulrush.unwrap_or_default()
    };
    (0..26).map(reed).sum()
}

/// A swaying stem with leaves along it: kelp when it stands, a vine when it hangs.
fn frond(scatter: &mut Scatter) -> Shape {
    let root = (scatter.between(-9.0, 9.0), 2.0);
    let stem = Limb::new(root, UP + scatter.between(-0.2, 0.2), scatter.between(45.0, 100.0), 0.8);
    let stem = stem.wave(scatter.between(-2.4, 2.4)).tip(0.3);
    let blade = |index: usize| {
        let (at, heading) = stem.at(index as f32 / 20.0);
        let side = scatter.sign();
        Limb::new(at, heading + side * 0.9, scatter.between(4.0, 10.0), 1.0).curl(-side).shape()
    };
    stem.shape() + (3..=20).map(blade).sum()
}

fn bramble(scatter: &mut Scatter) -> Shape {
    let heading = UP + scatter.between(-0.8, 0.8);
    let cane = Limb::new((scatter.between(-20.0, 20.0), 4.0), heading, scatter.between(90.0, 160.0), 4.0);
    let cane = cane.curl(scatter.sign() * scatter.between(2.0, 4.0)).wave(scatter.between(-1.5, 1.5));
    let thorn = |index: usize| {
        let along = index as f32 / 16.0;
        let (at, heading) = cane.at(along);
        Limb::new(at, heading + scatter.sign() * 1.3, 11.0 - along * 7.0, 2.0 - along).shape()
    };
    cane.shape() + (1..16).map(thorn).sum()
}

fn lightning(mut tip: Point, heading: f32, length: f32, width: f32, scatter: &mut Scatter) -> Shape {
    const STEP: f32 = 3.0;
    let (mut strokes, mut forks) = (Vec::new(), Shape::default());
    for _ in 0..(length / STEP * 1.15) as usize {
        let next = toward(tip, heading + scatter.between(-1.0, 1.0), STEP);
        strokes.push((std::mem::replace(&mut tip, next), next));
        if scatter.unit() < 0.14 {
            forks += lightning(tip, heading + scatter.sign() * 0.7, length * 0.3, width * 0.5, scatter);
        }
    }
    lines(strokes, width) + forks
}

/// The tower's walls, and its lit windows.
fn tower(scatter: &mut Scatter) -> (Shape, Shape) {
    let (mut walls, mut windows) = (Shape::default(), Shape::default());
    let (mut floor, mut half) = (4.0, 12.0);
    while floor > -100.0 {
        let top = floor - scatter.between(9.0, 13.0);
        let eaves = half + 1.1;
        let storey =
            [(0.0, floor), (half, floor), (half, top + 2.0), (eaves, top + 1.0), (eaves, top), (0.0, top)];
        for side in [-1.0, 1.0] {
            let (x, peak) = (half + scatter.between(-0.8, 0.3), top - scatter.between(3.0, 8.0));
            let turret = Shape::path(&format!(
                "M{} {floor}L{x} {}V{}h-0.4l1.5 -7l1.5 7h-0.4V{}Z",
                half - 1.0,
                floor - 5.0,
                peak + 7.0,
                floor - 4.0
            ));
            walls += (Shape::polygon(storey).moved((-0.1, 0.0)) + turret).stretched(side, 1.0);
        }
        for _ in 0..3 {
            let at = (
                (scatter.between(-0.8, 0.8) * half / 2.0).round() * 2.0,
                top + 5.0 + 3.0 * scatter.unit().round(),
            );
            windows += Shape::path("M-0.26 0V-1.1L0 -1.6L0.26 -1.1V0Z").moved(at);
        }
        (floor, half) = (top + 0.1, half * 0.89);
    }
    (walls + Limb::new((0.0, floor), UP, 20.0, half).shape(), windows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facets_lie_on_the_crystals_of_the_same_seed() -> anyhow::Result<()> {
        let mask = |growth: Growth, seed| growth.shape(seed, 100.0).moved((64.0, 110.0)).mask(128, 128);
        let stray = |seed| -> anyhow::Result<f32> {
            let outside = mask(Growth::Facets, seed)?
                .zip(&mask(Growth::Crystals, 1)?, |facet, crystal| facet - crystal);
            Ok(outside.cells().iter().filter(|&&excess| excess > 0.5).sum())
        };
        assert_eq!(stray(1)?, 0.0);
        assert!(stray(2)? > 0.0);
        Ok(())
    }
}
