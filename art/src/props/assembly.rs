//! A stack of dressed shapes, ready for the figure shader.

use anyhow::{Context, Result};

use crate::figure::{Aura, Canvas, Layer, Palette, Surface};
use crate::raster::{Image, Shape};
use crate::rig::{Chain, Coat};

/// The side of the square that pieces are drawn in.
pub const CANVAS: usize = 512;

#[derive(Clone, Copy, Debug)]
pub enum Coating {
    Solid(Surface),
    /// Unlit, and glowing this strongly.
    Flat(f32),
}

#[derive(Clone, Debug)]
pub struct Part {
    pub shape: Shape,
    pub coating: Coating,
    pub palette: Palette,
    pub chain: Chain,
}

impl Part {
    /// Moved by an SVG transform list, which may be empty.
    pub fn placed(self, transform: &str) -> Self {
        if transform.is_empty() { self } else { Self { shape: self.shape.transformed(transform), ..self } }
    }
}

/// Parts from back to front.
#[derive(Clone, Debug)]
pub struct Assembly(pub Vec<Part>);

impl Assembly {
    pub fn placed(self, transform: &str) -> Self {
        Self(self.0.into_iter().map(|part| part.placed(transform)).collect())
    }

    /// Centred on a canvas of `side` pixels and scaled to span `span` of them, wherever it was drawn.
    pub fn fitted(self, side: usize, span: f32) -> Result<Self> {
        const SURVEY: usize = 2 * CANVAS;
        let origin = (CANVAS / 2) as f32;
        let whole: Shape = self.0.iter().map(|part| part.shape.clone()).sum();
        let mask = whole.moved((origin, origin)).mask(SURVEY, SURVEY)?;
        let bounds = mask.bounds(|cover| cover > 0.3).context("it draws nothing")?;
        let left = origin - (bounds.left + bounds.right()) as f32 / 2.0;
        let up = origin - (bounds.top + bounds.bottom()) as f32 / 2.0;
        let (middle, scale) = (side / 2, span / bounds.width.max(bounds.height) as f32);
        Ok(self.placed(&format!("translate({middle} {middle}) scale({scale}) translate({left} {up})")))
    }

    /// Each part, lit on a canvas of `side` pixels.
    pub fn coats(&self, side: usize) -> Result<Vec<Coat>> {
        let coat = |(seed, part): (u32, &Part)| {
            let mask = part.shape.mask(side, side)?;
            let layer = match part.coating {
                Coating::Solid(surface) => Layer::sculpt(&mask, &Surface { seed, ..surface }),
                Coating::Flat(strength) => Layer::glowing(&mask, strength),
            };
            Ok(Coat { layer, palette: part.palette, chain: part.chain.clone() })
        };
        (1..).zip(&self.0).map(coat).collect()
    }

    pub fn paint(&self, side: usize, aura: Option<Aura>) -> Result<Image> {
        let mut canvas = Canvas::new(side, side);
        self.coats(side)?.iter().for_each(|coat| canvas.paint(&coat.layer, coat.palette));
        Ok(canvas.finish(aura))
    }
}
