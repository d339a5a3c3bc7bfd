//! Silhouettes, built up as SVG and rendered to masks.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};

use super::{Field, Point, mix, toward};

/// A white silhouette. `+` joins two.
#[derive(Clone, Debug, Default)]
pub struct Shape(String);

impl Shape {
    /// Any SVG elements. They are filled white unless they say otherwise.
    pub fn svg(markup: impl Into<String>) -> Self {
        Self(markup.into())
    }

    /// A filled SVG path.
    pub fn path(data: &str) -> Self {
        Self(format!(r#"<path d="{data}"/>"#))
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let corners: String = corners.into_iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        Self(format!(r#"<polygon points="{corners}"/>"#))
    }

    pub fn circle(centre: Point, radius: f32) -> Self {
        Self::ellipse(centre, (radius, radius), 0.0)
    }

    /// An ellipse turned by `tilt` radians.
    pub fn ellipse(centre: Point, radii: (f32, f32), tilt: f32) -> Self {
        Self(format!(r#"<ellipse rx="{}" ry="{}"/>"#, radii.0, radii.1)).turned(tilt).moved(centre)
    }

    /// The outline alone, as a line `width` wide.
    pub fn stroked(self, width: f32) -> Self {
        self.group(&format!(
            r##"fill="none" stroke="#fff" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round""##
        ))
    }

    pub fn moved(self, (x, y): Point) -> Self {
        self.group(&format!(r#"transform="translate({x} {y})""#))
    }

    /// Turned about the origin by `angle` radians.
    pub fn turned(self, angle: f32) -> Self {
        self.group(&format!(r#"transform="rotate({})""#, angle.to_degrees()))
    }

    /// Scaled about the origin.
    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(factor, factor)
    }

    pub fn stretched(self, across: f32, down: f32) -> Self {
        self.group(&format!(r#"transform="scale({across} {down})""#))
    }

    /// Flipped left to right about the vertical line at `axis`.
    pub fn mirrored(self, axis: f32) -> Self {
        self.stretched(-1.0, 1.0).moved((2.0 * axis, 0.0))
    }

    /// Placed by an SVG transform list, such as `translate(40 8) rotate(12)`.
    pub fn transformed(self, transform: &str) -> Self {
        self.group(&format!(r#"transform="{transform}""#))
    }

    /// Its lines broken into dashes.
    pub fn dashed(self, dash: f32, gap: f32) -> Self {
        self.group(&format!(r#"stroke-dasharray="{dash} {gap}""#))
    }

    /// With `hole` cut out of it.
    pub fn without(self, hole: Self) -> Self {
        let (id, hole) = (self.0.len(), hole.0.replace("#fff", "#000"));
        let everywhere = r#"x="-2000" y="-2000" width="4000" height="4000""#;
        let stencil = format!(r##"<rect {everywhere}/><g fill="#000" color="#000">{hole}</g>"##);
        Self(format!(r#"<mask id="cut{id}">{stencil}</mask>"#))
            + self.group(&format!(r#"mask="url(#cut{id})""#))
    }

    pub fn markup(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn group(self, attributes: &str) -> Self {
        if self.is_empty() { self } else { Self(format!("<g {attributes}>{}</g>", self.0)) }
    }

    /// How much of each pixel the shape covers, from 0 to 1.
    pub fn mask(&self, width: usize, height: usize) -> Result<Field> {
        let document = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" color="#fff" fill="#fff">{}</svg>"##,
            self.0
        );
        let tree =
            usvg::Tree::from_str(&document, &usvg::Options::default()).context("a shape is not SVG")?;
        let mut pixmap = tiny_skia::Pixmap::new(width as u32, height as u32).context("a mask has no size")?;
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
        let bytes = pixmap.data();
        Ok(Field::from_fn(width, height, |x, y| f32::from(bytes[(y * width + x) * 4 + 3]) / 255.0))
    }
}

impl Add for Shape {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl AddAssign for Shape {
    fn add_assign(&mut self, other: Self) {
        self.0.push_str(&other.0);
    }
}

impl Sum for Shape {
    fn sum<I: Iterator<Item = Self>>(shapes: I) -> Self {
        shapes.fold(Self::default(), Add::add)
    }
}

/// A curved, tapering stroke: a horn, a leg, a tentacle, a branch.
#[derive(Clone, Copy, Debug)]
pub struct Limb {
    root: Point,
    angle: f32,
    length: f32,
    radius: f32,
    curl: f32,
    wave: f32,
    tip: f32,
}

impl Limb {
    const STEPS: usize = 24;

    /// A straight spike that leaves `root` at `angle` radians, `radius` thick on either side.
    pub fn new(root: Point, angle: f32, length: f32, radius: f32) -> Self {
        Self { root, angle, length, radius, curl: 0.0, wave: 0.0, tip: 0.0 }
    }

    /// Bends by `curl` radians over its length.
    pub fn curl(self, curl: f32) -> Self {
        Self { curl, ..self }
    }

    /// Snakes from side to side, and saves its curl for the tip.
    pub fn wave(self, wave: f32) -> Self {
        Self { wave, ..self }
    }

    /// Ends blunt, at the share `tip` of its first radius.
    pub fn tip(self, tip: f32) -> Self {
        Self { tip, ..self }
    }

    /// The place and heading at `along`, from 0 at the root to 1 at the tip.
    pub fn at(self, along: f32) -> (Point, f32) {
        let step = (along * Self::STEPS as f32).round() as usize;
        self.spine().take(step + 1).last().unwrap_or((self.root, self.angle))
    }

    pub fn shape(self) -> Shape {
        let (left, right): (Vec<Point>, Vec<Point>) = self
            .spine()
            .enumerate()
            .map(|(step, (centre, heading))| {
                let remaining = 1.0 - step as f32 / Self::STEPS as f32;
                let radius = self.radius * mix(self.tip, 1.0, remaining.powf(0.8));
                let across = heading - std::f32::consts::FRAC_PI_2;
                (toward(centre, across, radius), toward(centre, across, -radius))
            })
            .unzip();
        Shape::polygon(left.into_iter().chain(right.into_iter().rev()))
    }

    fn spine(self) -> impl Iterator<Item = (Point, f32)> {
        let steps = Self::STEPS as f32;
        (0..=Self::STEPS).scan((self.root, self.angle), move |next, step| {
            let ((centre, heading), along) = (*next, step as f32 / steps);
            let curl = if self.wave == 0.0 { self.curl } else { self.curl * 3.0 * along * along };
            let turn = (curl + self.wave * (along * 7.0).cos()) / steps;
            *next = (toward(centre, heading, self.length / steps), heading + turn);
            Some((centre, heading))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::Bounds;

    #[test]
    fn a_mask_covers_the_shape_where_it_was_put() -> Result<()> {
        let mask = Shape::path("M0 0H4V2H0Z").scaled(2.0).moved((2.0, 5.0)).mirrored(16.0).mask(32, 16)?;
        assert_eq!(mask.bounds(|cover| cover > 0.5), Some(Bounds { left: 22, top: 5, width: 8, height: 4 }));
        Ok(())
    }

    #[test]
    fn a_limb_tapers_from_its_root() -> Result<()> {
        let mask = Limb::new((0.0, 16.0), 0.0, 60.0, 10.0).shape().mask(64, 32)?;
        let thickness = |x| (0..32).map(|y| mask[(x, y)]).sum::<f32>();
        assert!((thickness(0) - 20.0).abs() < 1.0);
        assert!(thickness(55) < 4.0);
        assert_eq!(thickness(62), 0.0);
        Ok(())
    }

    #[test]
    fn broken_markup_is_an_error() {
        assert!(Shape::svg("<path").mask(8, 8).is_err());
    }
}
