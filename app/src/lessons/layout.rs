//! Where the pointer and its caption go, in stage pixels.

use crate::ui::{STAGE_HEIGHT, STAGE_WIDTH};

const POINTER_SIZE: f64 = 64.0;
const CAPTIONS: &[(f64, f64)] = &[(400.0, 120.0)];
/// The second fits over the title of a window that is full of controls.
const COMPACT_CAPTIONS: &[(f64, f64)] = &[(560.0, 170.0), (1000.0, 84.0)];
/// Kept free around the caption, for its gilded corners.
const MARGIN: f64 = 10.0;
const GRID: usize = 14;
/// A control that shifts no more than this, as under a hover, has not moved.
const JITTER: f64 = 3.0;
/// Hiding this many square pixels is as bad as standing one pixel further off.
const AREA_PER_PIXEL: f64 = 30.0;
/// Worse than any distance, so that a caption covers a control only on a stage that has no other room.
const COVERING: f64 = 10_000.0;
/// How much being centred on the pointer counts, beside being near it.
const CENTRING: f64 = 0.3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub target: Rect,
    pub pointer: Pointer,
    pub caption: Rect,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Pointer {
    pub rect: Rect,
    /// Clockwise from pointing down.
    pub degrees: u16,
}

impl Rect {
    pub fn centre(self) -> (f64, f64) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn nearest_to(self, (x, y): (f64, f64)) -> (f64, f64) {
        (x.max(self.x).min(self.x + self.width), y.max(self.y).min(self.y + self.height))
    }

    fn grown(self, by: f64) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2.0 * by, height: self.height + 2.0 * by }
    }

    fn overlap(self, other: Self) -> f64 {
        let width = (self.x + self.width).min(other.x + other.width) - self.x.max(other.x);
        let height = (self.y + self.height).min(other.y + other.height) - self.y.max(other.y);
        width.max(0.0) * height.max(0.0)
    }

    fn hidden_area(self, others: &[Self]) -> f64 {
        others.iter().map(|&other| self.overlap(other)).sum()
    }

    fn is_on_stage(self) -> bool {
        self.x.min(self.y) >= 0.0
            && self.x + self.width <= STAGE_WIDTH
            && self.y + self.height <= STAGE_HEIGHT
    }
}

pub(super) fn distance((x, y): (f64, f64), (other_x, other_y): (f64, f64)) -> f64 {
    (x - other_x).hypot(y - other_y)
}

impl Layout {
    /// The pointer beside `target`, and the caption as near as it can stand without covering a control.
    pub fn find(target: Rect, controls: &[Rect], words: &[Rect], is_compact: bool) -> Option<Self> {
        let toll = |rect: Rect| (rect.hidden_area(controls) + rect.hidden_area(words)) / AREA_PER_PIXEL;
        let pointers: Vec<_> = pointers(target).map(|pointer| (pointer, toll(pointer.rect))).collect();
        let mut best = (None, f64::INFINITY);
        let sizes = if is_compact { COMPACT_CAPTIONS } else { CAPTIONS };
        for caption in sizes.iter().copied().flat_map(captions) {
            for &(pointer, pointer_toll) in &pointers {
                let (from, room) = (pointer.rect.centre(), caption.grown(MARGIN));
                let reach =
                    distance(from, caption.nearest_to(from)) + CENTRING * distance(from, caption.centre());
                if reach + pointer_toll < best.1 && room.hidden_area(&[target, pointer.rect]) == 0.0 {
                    let covering = if room.hidden_area(controls) > 0.0 { COVERING } else { 0.0 };
                    let cost = reach + pointer_toll + covering;
                    if cost < best.1 && cost + toll(caption) < best.1 {
                        best = (Some(Self { target, pointer, caption }), cost + toll(caption));
                    }
                }
            }
        }
        best.0
    }

    /// A caption that is being read stays put until it has to move.
    pub fn still_suits(&self, target: Rect, controls: &[Rect]) -> bool {
        distance(self.target.centre(), target.centre()) <= JITTER && self.caption.hidden_area(controls) == 0.0
    }
}

/// One for each side of `target` that has room.
fn pointers(target: Rect) -> impl Iterator<Item = Pointer> {
    let (x, y) = target.centre();
    let (across, down) = ((target.width + POINTER_SIZE) / 2.0, (target.height + POINTER_SIZE) / 2.0);
    let sides = [(x, y - down, 0), (x + across, y, 90), (x, y + down, 180), (x - across, y, 270)];
    let pointers = sides.map(|(x, y, degrees)| Pointer {
        rect: Rect { x, y, width: 0.0, height: 0.0 }.grown(POINTER_SIZE / 2.0),
        degrees,
    });
    pointers.into_iter().filter(|pointer| pointer.rect.is_on_stage())
}

fn captions((width, height): (f64, f64)) -> impl Iterator<Item = Rect> {
    let starts = |room: f64| (MARGIN as u16..=(room - MARGIN) as u16).step_by(GRID).map(f64::from);
    starts(STAGE_HEIGHT - height)
        .flat_map(move |y| starts(STAGE_WIDTH - width).map(move |x| Rect { x, y, width, height }))
}
