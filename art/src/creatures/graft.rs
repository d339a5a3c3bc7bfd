//! Decides where the copies of a graft go on a body.
//!
//! A graft is drawn with its root on the origin, growing upward and sweeping back to the left.

use std::f32::consts::PI;

use super::kit::Mount;
use super::silhouette::{Silhouette, spread};
use crate::raster::noise::Scatter;
use crate::raster::{Point, Shape, distance, mix, toward};

/// A posed body, as a graft sees it.
pub struct Host<'a> {
    pub body: &'a Silhouette,
    /// The point between its eyes.
    pub face: Point,
    /// From there to the outermost eye; 0 for a head in profile.
    pub eye_spread: f32,
    /// Whether the trunk is seen from the front.
    pub frontal: bool,
}

/// Where one copy of a graft goes.
#[derive(Clone, Copy)]
pub struct Site {
    root: Point,
    turn: f32,
    scale: f32,
    mirrored: bool,
    /// On the far side of the body, in its shade.
    pub far: bool,
}

impl Site {
    fn at(root: Point) -> Self {
        Self { root, turn: 0.0, scale: 1.0, mirrored: false, far: false }
    }

    pub fn place(self, graft: Shape, size: f32) -> Shape {
        let scale = self.scale * size;
        graft.stretched(if self.mirrored { -scale } else { scale }, scale).turned(self.turn).moved(self.root)
    }
}

impl Host<'_> {
    /// `anchor` moves a single or paired graft; `count` is how many a scattered one has.
    pub fn sites(
        &self,
        mount: Mount,
        anchor: Option<Point>,
        count: usize,
        scatter: &mut Scatter,
    ) -> Vec<Site> {
        let single = |usual| vec![Site::at(anchor.unwrap_or(usual))];
        let heart = self.body.heart;
        match mount {
            Mount::Crown => single(self.body.scalp(self.face)),
            Mount::Face => single(self.face),
            Mount::Heart => single(heart),
            Mount::Feet => single((heart.0, self.body.bounds.bottom() as f32)),
            Mount::Brow if self.eye_spread > 0.0 => {
                facing_pair(anchor.unwrap_or((self.face.0, self.face.1 - 12.0)), self.eye_spread + 4.0, -0.3)
            }
            Mount::Brow => {
                profile_pair(anchor.unwrap_or((self.face.0 - 20.0, self.face.1 - 8.0)), 12.0, 0.35)
            }
            Mount::Shoulders if self.frontal => {
                facing_pair(anchor.unwrap_or((heart.0, heart.1 - 40.0)), 22.0, -0.25)
            }
            Mount::Shoulders => profile_pair(anchor.unwrap_or((heart.0, heart.1 - 25.0)), 24.0, 0.55),
            Mount::Spine => self.along_back(count, 0.8, scatter),
            Mount::Back => self.along_back(count, 0.1, scatter),
            Mount::Belly => self.along_belly(count, scatter),
            Mount::Hide => self.on_flank(count, scatter),
            Mount::Air => self.in_air(count, scatter),
            Mount::Ground => self.on_ground(count, scatter),
        }
    }

    /// Largest in the middle of the back. `lean` is how far they follow its slope.
    fn along_back(&self, count: usize, lean: f32, scatter: &mut Scatter) -> Vec<Site> {
        let clear_of_face = |point: &Point| {
            if self.frontal { distance(*point, self.face) > 48.0 } else { point.0 < self.face.0 - 30.0 }
        };
        let roots = spread(&self.body.back().filter(clear_of_face).collect::<Vec<_>>(), count);
        let site = |(index, &root): (usize, &Point)| {
            let turn = self.body.lean(root) * lean + scatter.between(-0.15, 0.15) * lean;
            let swell = (PI * (index as f32 + 1.0) / (count as f32 + 0.6)).sin();
            Site {
                root: toward(root, turn + PI / 2.0, 8.0),
                turn,
                scale: mix(0.5, 1.0, swell) * scatter.between(0.75, 1.15),
                mirrored: self.frontal && root.0 > self.body.heart.0,
                far: index % 2 == 1,
            }
        };
        roots.iter().enumerate().map(site).collect()
    }

    /// Only where there is room to hang, and no longer than that room.
    fn along_belly(&self, count: usize, scatter: &mut Scatter) -> Vec<Site> {
        let room = |point: Point| self.body.bounds.bottom() as f32 - point.1;
        let outline: Vec<Point> = self.body.belly().filter(|&point| room(point) > 45.0).collect();
        let site = |root: Point| Site {
            scale: scatter.between(0.7, 1.15).min(room(root) / 110.0),
            mirrored: scatter.sign() < 0.0,
            ..Site::at((root.0, root.1 - 6.0))
        };
        spread(&outline, count).into_iter().map(site).collect()
    }

    fn on_flank(&self, count: usize, scatter: &mut Scatter) -> Vec<Site> {
        const TRIES: usize = 600;
        let bounds = self.body.bounds;
        let mut sites: Vec<Site> = Vec::new();
        for _ in 0..TRIES {
            let x = scatter.between(bounds.left as f32, bounds.right() as f32);
            let root = (x, scatter.between(bounds.top as f32, bounds.bottom() as f32));
            let is_clear =
                distance(root, self.face) > 64.0 && sites.iter().all(|site| distance(site.root, root) > 44.0);
            if sites.len() < count && is_clear && self.body.holds(root) {
                let (turn, scale) = (scatter.between(-0.5, 0.5), scatter.between(0.7, 1.2));
                sites.push(Site { turn, scale, ..Site::at(root) });
            }
        }
        sites
    }

    /// In an arch over the body.
    fn in_air(&self, count: usize, scatter: &mut Scatter) -> Vec<Site> {
        let site = |index: usize| {
            let angle = mix(-PI - 0.5, 0.3, (index as f32 + scatter.between(0.25, 0.75)) / count as f32);
            let reach =
                distance(self.body.rim(angle), self.body.heart).max(110.0) + scatter.between(30.0, 52.0);
            let (x, y) = toward(self.body.heart, angle, reach);
            Site {
                turn: scatter.between(-0.35, 0.35),
                scale: scatter.between(0.7, 1.15),
                ..Site::at((x, y.min(self.body.bounds.bottom() as f32 - 40.0)))
            }
        };
        (0..count).map(site).collect()
    }

    fn on_ground(&self, count: usize, scatter: &mut Scatter) -> Vec<Site> {
        let bounds = self.body.bounds;
        let site = |index: usize| {
            let along = (index as f32 + scatter.between(0.2, 0.8)) / count as f32;
            Site {
                scale: scatter.between(0.6, 1.15),
                mirrored: along > 0.5,
                far: index % 2 == 1,
                ..Site::at((mix(bounds.left as f32, bounds.right() as f32, along), bounds.bottom() as f32))
            }
        };
        (0..count).map(site).collect()
    }
}

fn facing_pair((x, y): Point, spread: f32, turn: f32) -> Vec<Site> {
    let right = Site { turn: -turn, mirrored: true, ..Site::at((x + spread, y)) };
    vec![Site { turn, ..Site::at((x - spread, y)) }, right]
}

/// The far one peeps out ahead of the near one.
fn profile_pair((x, y): Point, offset: f32, turn: f32) -> Vec<Site> {
    vec![Site { turn, scale: 0.9, far: true, ..Site::at((x + offset, y)) }, Site::at((x, y))]
}
