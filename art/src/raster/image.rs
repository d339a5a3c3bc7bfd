//! Finished pictures: scaling, stacking and file formats.

use anyhow::{Context, Result, anyhow};
use resvg::tiny_skia::{ColorU8, Pixmap};

use super::{Bounds, Grid, mix};

/// Screen colours with straight (not premultiplied) alpha.
pub type Image = Grid<[u8; 4]>;

/// Alpha is stored in fewer levels than 256: glows are most of a figure's bytes otherwise.
const ALPHA_QUALITY: i32 = 74;
/// The slowest way that libwebp has to pack a picture.
const SMALLEST_METHOD: i32 = 6;

impl Image {
    /// Scales by averaging the area under each new pixel.
    pub fn resized(&self, width: usize, height: usize) -> Self {
        let (columns, rows) = (footprints(self.width(), width), footprints(self.height(), height));
        Self::from_fn(width, height, |x, y| {
            let (mut colour, mut alpha) = ([0.0; 3], 0.0);
            for &(row, row_share) in &rows[y] {
                for &(column, column_share) in &columns[x] {
                    let pixel = self[(column, row)].map(f32::from);
                    let weight = pixel[3] * row_share * column_share;
                    colour = [0, 1, 2].map(|channel| colour[channel] + pixel[channel] * weight);
                    alpha += weight;
                }
            }
            let [red, green, blue] = colour.map(|sum| sum / alpha.max(f32::EPSILON));
            [red, green, blue, alpha].map(|channel| (channel + 0.5) as u8)
        })
    }

    /// A square of `side` pixels, filled by the solid part of the picture and a thin margin.
    pub fn tile(&self, side: usize) -> Self {
        let whole = Bounds { left: 0, top: 0, width: self.width(), height: self.height() };
        let solid = self.bounds(|pixel| pixel[3] > 170).unwrap_or(whole);
        let longest = solid.width.max(solid.height);
        let margin = (longest / 28).max(1);
        let span = longest + 2 * margin;
        let square = Self::from_fn(span, span, |x, y| {
            let column = (solid.left + x).checked_sub((span - solid.width) / 2).filter(|&x| x < whole.width);
            let row = (solid.top + y).checked_sub((span - solid.height) / 2).filter(|&y| y < whole.height);
            let [red, green, blue, alpha] = column.zip(row).map_or([0; 4], |at| self[at]);
            // A glow that reaches the margin fades out instead of ending in a line.
            let inset = x.min(y).min(span - 1 - x).min(span - 1 - y).min(margin);
            [red, green, blue, (usize::from(alpha) * inset / margin) as u8]
        });
        square.resized(side, side)
    }

    /// With few levels of alpha. WebP stores alpha without loss, so every level costs bytes.
    pub fn with_stepped_alpha(&self) -> Self {
        // Closest where haze would band.
        const LEVELS: [u8; 10] = [0, 9, 19, 32, 50, 76, 112, 158, 210, 255];
        self.map(|[red, green, blue, alpha]| {
            let nearest = LEVELS.into_iter().min_by_key(|level| level.abs_diff(alpha));
            [red, green, blue, nearest.unwrap_or(alpha)]
        })
    }

    /// Lays `picture` over this one, with its corner at (`left`, `top`).
    pub fn draw(&mut self, picture: &Self, left: usize, top: usize) {
        for (x, y) in picture.positions() {
            if left + x < self.width() && top + y < self.height() {
                let below = &mut self[(left + x, top + y)];
                *below = over(picture[(x, y)], *below);
            }
        }
    }

    pub fn to_webp(&self, quality: u8) -> Result<Vec<u8>> {
        let mut config = webp::WebPConfig::new().map_err(|()| anyhow!("libwebp is of another version"))?;
        config.quality = quality.into();
        config.method = SMALLEST_METHOD;
        config.alpha_quality = ALPHA_QUALITY;
        webp::Encoder::from_rgba(self.cells().as_flattened(), self.width() as u32, self.height() as u32)
            .encode_advanced(&config)
            .map(|bytes| bytes.to_vec())
            .map_err(|error| anyhow!("cannot encode WebP: {error:?}"))
    }

    pub fn from_webp(bytes: &[u8]) -> Result<Self> {
        let decoded = webp::Decoder::new(bytes).decode().context("it is not a WebP picture")?;
        let (width, channels) = (decoded.width() as usize, if decoded.is_alpha() { 4 } else { 3 });
        Ok(Self::from_fn(width, decoded.height() as usize, |x, y| {
            let mut pixel = [u8::MAX; 4];
            pixel[..channels].copy_from_slice(&decoded[(y * width + x) * channels..][..channels]);
            pixel
        }))
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut pixmap =
            Pixmap::new(self.width() as u32, self.height() as u32).context("an empty picture")?;
        for (target, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(self.cells()) {
            *target = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        Ok(pixmap.encode_png()?)
    }
}

/// For each of `new` pixels in a line, the `old` pixels under it and their shares of it.
fn footprints(old: usize, new: usize) -> Vec<Vec<(usize, f32)>> {
    let span = old as f32 / new as f32;
    let footprint = |index: usize| {
        let (start, end) = (index as f32 * span, (index + 1) as f32 * span);
        let share = |source: usize| (end.min(source as f32 + 1.0) - start.max(source as f32)) / span;
        (start as usize..(end.ceil() as usize).min(old)).map(|source| (source, share(source))).collect()
    };
    (0..new).map(footprint).collect()
}

fn over(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    let (above, below) = (above.map(f32::from), below.map(f32::from));
    let alpha = mix(below[3], 255.0, above[3] / 255.0);
    let [red, green, blue] = [0, 1, 2].map(|at| mix(below[at], above[at], above[3] / alpha.max(1.0)));
    [red, green, blue, alpha].map(|channel| (channel + 0.5) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_ignores_the_colour_of_clear_pixels() {
        let image = Image::from_fn(2, 2, |x, _| if x == 0 { [200, 0, 0, 255] } else { [0, 255, 0, 0] });
        assert_eq!(image.resized(1, 1)[(0, 0)], [200, 0, 0, 128]);
    }

    #[test]
    fn a_tile_is_filled_by_a_figure_from_the_corner() {
        let image = Image::from_fn(200, 200, |x, y| if x < 56 && y > 171 { [255; 4] } else { [0; 4] });
        let solid = image.tile(60).bounds(|pixel| pixel[3] > 128);
        assert_eq!(solid, Some(Bounds { left: 2, top: 16, width: 56, height: 28 }));
    }
}
