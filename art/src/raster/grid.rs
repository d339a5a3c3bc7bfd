//! A rectangle of pixels of any kind.

use std::ops::{Index, IndexMut};

/// Pixels in rows, indexed by `(x, y)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

/// A rectangle inside a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Bounds {
    /// The first column past the rectangle.
    pub fn right(self) -> usize {
        self.left + self.width
    }

    /// The first row under the rectangle.
    pub fn bottom(self) -> usize {
        self.top + self.height
    }

    /// The smallest rectangle around both.
    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { left, top, width: right - left, height: bottom - top }
    }

    /// What lies in both, if anything does.
    pub fn shared(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (left < right && top < bottom).then(|| Self { left, top, width: right - left, height: bottom - top })
    }

    /// Wider by `margin` on every side, but still inside `grid`.
    pub fn grown<T: Copy>(self, margin: usize, grid: &Grid<T>) -> Self {
        let (left, top) = (self.left.saturating_sub(margin), self.top.saturating_sub(margin));
        let right = (self.right() + margin).min(grid.width);
        let bottom = (self.bottom() + margin).min(grid.height);
        Self { left, top, width: right - left, height: bottom - top }
    }
}

impl From<Bounds> for [usize; 4] {
    fn from(Bounds { left, top, width, height }: Bounds) -> Self {
        [left, top, width, height]
    }
}

impl<T: Copy> Grid<T> {
    pub fn filled(width: usize, height: usize, value: T) -> Self {
        Self { width, height, cells: vec![value; width * height] }
    }

    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        for y in 0..height {
            cells.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, cells }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn row(&self, y: usize) -> &[T] {
        &self.cells[y * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [T] {
        &mut self.cells[y * self.width..][..self.width]
    }

    /// Every `(x, y)`, row by row.
    pub fn positions(&self) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// The pixel `offset` away from `(x, y)`, or the nearest one on the edge.
    pub fn near(&self, (x, y): (usize, usize), offset: (isize, isize)) -> T {
        let x = x.saturating_add_signed(offset.0).min(self.width - 1);
        let y = y.saturating_add_signed(offset.1).min(self.height - 1);
        self[(x, y)]
    }

    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().copied().map(change).collect(),
        }
    }

    /// Combines two grids of one size, pixel by pixel.
    pub fn zip<U: Copy, V>(&self, other: &Grid<U>, mut combine: impl FnMut(T, U) -> V) -> Grid<V> {
        debug_assert_eq!((self.width, self.height), (other.width, other.height));
        let cells =
            self.cells.iter().zip(&other.cells).map(|(&ours, &theirs)| combine(ours, theirs)).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    pub fn cropped(&self, bounds: Bounds) -> Self {
        Self::from_fn(bounds.width, bounds.height, |x, y| self[(bounds.left + x, bounds.top + y)])
    }

    /// The smallest rectangle around the pixels that pass `test`, if any does.
    pub fn bounds(&self, test: impl Fn(T) -> bool) -> Option<Bounds> {
        let (mut left, mut right, mut top, mut bottom) = (self.width, 0, None, 0);
        for y in 0..self.height {
            let row = self.row(y);
            let Some(first) = row.iter().position(|&cell| test(cell)) else { continue };
            left = left.min(first);
            right = right.max(row.iter().rposition(|&cell| test(cell)).unwrap_or(first));
            top.get_or_insert(y);
            bottom = y;
        }
        top.map(|top| Bounds { left, top, width: right + 1 - left, height: bottom + 1 - top })
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    fn index(&self, (x, y): (usize, usize)) -> &T {
        &self.cells[y * self.width + x]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut T {
        &mut self.cells[y * self.width + x]
    }
}
