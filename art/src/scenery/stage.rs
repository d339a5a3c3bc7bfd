//! The picture in the making, and the camera that it is seen through.

use super::plan::{Colours, Plan, Scene};
use crate::raster::{Field, Grid, Point, Rgb, distance, smoothstep};

pub const WIDTH: usize = 1920;
pub const HEIGHT: usize = 1080;
pub const MIDDLE: f32 = (WIDTH / 2) as f32;
/// The pixels that one unit spans at a depth of one unit.
pub const FOCAL_LENGTH: f32 = 1300.0;
/// Figures stand in front of this depth, which every camera shows on `BACK_ROW`.
pub const BACK_DEPTH: f32 = 76.0;
const BACK_ROW: f32 = 545.0;
/// The mean height of the ground; water lies at 0.
pub const GROUND_LEVEL: f32 = 1.0;
const SKY_DEPTH: f32 = 10_000.0;

/// What a pixel shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    Sky,
    Soil,
    Paving,
    Lake,
    Prop,
}

#[derive(Clone, Copy)]
pub struct Camera {
    pub horizon: f32,
    height: f32,
}

impl Camera {
    fn new(horizon: f32) -> Self {
        Self { horizon, height: GROUND_LEVEL + (BACK_ROW - horizon) * BACK_DEPTH / FOCAL_LENGTH }
    }

    /// The row on which a point this high and this far away appears.
    pub fn row(self, height: f32, depth: f32) -> f32 {
        self.horizon + (self.height - height) * FOCAL_LENGTH / depth
    }

    /// How far to the right of the camera a column is at this depth.
    pub fn across(column: f32, depth: f32) -> f32 {
        (column - MIDDLE) / FOCAL_LENGTH * depth
    }
}

pub struct Stage<'a> {
    pub plan: &'a Plan,
    pub scene: &'a Scene,
    pub colours: &'a Colours,
    pub camera: Camera,
    pub sun: Point,
    /// Shifts every noise, so that no two scenes share a hill or a cloud.
    pub offset: f32,
    /// The colour that distance fades to.
    pub air: Grid<Rgb>,
    pub colour: Grid<Rgb>,
    pub depth: Field,
    pub cover: Grid<Cover>,
    /// The light that each pixel gives off.
    pub lamps: Grid<Rgb>,
}

impl<'a> Stage<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let Plan { scene, colours, .. } = plan;
        let sun = (scene.light_x, scene.light_y);
        let sunward: Vec<f32> =
            (0..WIDTH).map(|x| 0.7 + 0.5 * (-(x as f32 - sun.0).abs() / 600.0).exp()).collect();
        let air = Grid::from_fn(WIDTH, HEIGHT, |x, y| {
            colours.fog * sunward[x] + colours.sun * (0.36 * glare(sun, (x as f32, y as f32)))
        });
        Self {
            plan,
            scene,
            colours,
            camera: Camera::new(scene.horizon),
            sun,
            offset: scene.seed() as f32 * 0.37,
            colour: air.clone(),
            air,
            depth: Field::filled(WIDTH, HEIGHT, SKY_DEPTH),
            cover: Grid::filled(WIDTH, HEIGHT, Cover::Sky),
            lamps: Grid::filled(WIDTH, HEIGHT, Rgb::BLACK),
        }
    }

    /// How much of a point is lost to fog, which lies thickest on the ground and spares the foreground.
    pub fn fog(&self, depth: f32, height: f32) -> f32 {
        let density = self.scene.fog * (0.55 + 1.1 * (-height.max(0.0) / 14.0).exp());
        (1.0 - (-depth * density).exp()) * smoothstep(20.0, 120.0, depth)
    }
}

/// The sun's glow at a pixel: 1 at its centre.
pub fn glare(sun: Point, (x, y): Point) -> f32 {
    (-distance((0.0, 0.0), (x - sun.0, (y - sun.1) * 1.4)) / 260.0).exp()
}

/// The pixel at a point, if it is in the picture.
pub fn pixel((x, y): Point) -> Option<(usize, usize)> {
    let inside = (0.0..WIDTH as f32).contains(&x) && (0.0..HEIGHT as f32).contains(&y);
    inside.then_some((x as usize, y as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_that_figures_stand_on_begins_on_the_same_row_under_any_horizon() {
        for horizon in [280.0, 400.0] {
            assert!((Camera::new(horizon).row(GROUND_LEVEL, BACK_DEPTH) - BACK_ROW).abs() < 0.01);
        }
    }
}
