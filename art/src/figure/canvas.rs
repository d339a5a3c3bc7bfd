//! Stacks coloured layers, back to front, and develops them into a picture.

use anyhow::Result;

use super::{Layer, Palette, Surface};
use crate::raster::noise::{fbm, value};
use crate::raster::{Field, Grid, Image, Point, Rgb, Shape, distance, smoothstep};

const SATURATION: f32 = 0.82;
const EXPOSURE: f32 = 0.9;
/// Glows fade out over this many pixels before the picture's edge.
const EDGE_FADE: f32 = 24.0;
/// How far the widest bloom spreads: three passes of its blur.
const BLOOM_REACH: usize = 38;

#[derive(Clone)]
pub struct Canvas {
    /// Premultiplied by `alpha`.
    colour: Grid<Rgb>,
    alpha: Field,
    emission: Grid<Rgb>,
}

/// A glowing eye in a black socket.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub centre: Point,
    pub radius: f32,
    /// 0 is round; 1 is narrow and scowls down to the right, -1 down to the left.
    pub slant: f32,
}

/// Wisps of light around a figure.
#[derive(Clone, Copy, Debug)]
pub struct Aura {
    pub colour: Rgb,
    /// 0.08 is a hint and 0.4 a blaze.
    pub strength: f32,
    pub seed: u32,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        let black = Grid::filled(width, height, Rgb::BLACK);
        Self { colour: black.clone(), alpha: Field::filled(width, height, 0.0), emission: black }
    }

    /// Sculpts `shape` and paints it in front of what is there.
    pub fn add(&mut self, shape: &Shape, surface: &Surface, palette: Palette) -> Result<()> {
        let mask = shape.mask(self.alpha.width(), self.alpha.height())?;
        self.paint(&Layer::sculpt(&mask, surface), palette);
        Ok(())
    }

    /// Paints a layer made from a mask of this canvas's size.
    pub fn paint(&mut self, layer: &Layer, palette: Palette) {
        for from in layer.alpha.positions() {
            let at = (layer.bounds.left + from.0, layer.bounds.top + from.1);
            let alpha = layer.alpha[from];
            self.colour[at] = self.colour[at] * (1.0 - layer.shadow[from]);
            if alpha > 0.0 {
                self.colour[at] = self.colour[at].mix(layer.texels[from].colour(palette), alpha);
                self.emission[at] = self.emission[at].mix(palette.glow * layer.emission[from], alpha);
                self.alpha[at] += alpha * (1.0 - self.alpha[at]);
            }
        }
    }

    /// Keeps the shadow that `layer` casts on `others`, which are painted elsewhere, as a dark veil.
    pub fn carry_shadow(&mut self, layer: &Layer, others: &Field) {
        // A veil darkens screen colours, which takes less of it than darkening light does.
        const VEIL: f32 = 0.62;
        for from in layer.shadow.positions() {
            let at = (layer.bounds.left + from.0, layer.bounds.top + from.1);
            let (veil, bare) = (layer.shadow[from] * others[at] * VEIL, 1.0 - self.alpha[at]);
            self.alpha[at] += veil * bare * (1.0 - layer.alpha[from]);
        }
    }

    /// How much of each pixel is painted.
    pub fn cover(&self) -> &Field {
        &self.alpha
    }

    pub fn eye(&mut self, eye: Eye, glow: Rgb) {
        let span = |centre: f32, limit: usize| {
            (centre - eye.radius * 4.0) as usize..((centre + eye.radius * 4.0) as usize).min(limit)
        };
        let narrowness = eye.slant.abs();
        for y in span(eye.centre.1, self.alpha.height()) {
            for x in span(eye.centre.0, self.alpha.width()) {
                let across = x as f32 - eye.centre.0;
                let down = y as f32 - eye.centre.1 - across * eye.slant * 0.4;
                let squeezed = (across / (1.0 + narrowness * 0.35), down * (1.0 + narrowness * 0.6));
                let radii = distance((0.0, 0.0), squeezed) / eye.radius;
                let (socket, iris) = (1.0 - 0.95 * smoothstep(2.7, 1.2, radii), smoothstep(1.1, 0.8, radii));
                let shine = glow * 2.2 + Rgb::grey(smoothstep(0.6, 0.0, radii) * 1.6);
                self.colour[(x, y)] = self.colour[(x, y)] * socket + shine * iris;
                self.emission[(x, y)] = self.emission[(x, y)] * socket + glow * (iris * 2.2);
                self.alpha[(x, y)] = self.alpha[(x, y)].max(iris);
            }
        }
    }

    /// Adds bloom and the aura, and maps the light to screen colours.
    pub fn finish(&self, aura: Option<Aura>) -> Image {
        self.developed(&self.haze(aura))
    }

    fn developed(&self, haze: &Grid<Rgb>) -> Image {
        let (width, height) = (haze.width(), haze.height());
        Image::from_fn(width, height, |x, y| {
            let inset = x.min(y).min(width - 1 - x).min(height - 1 - y) as f32;
            let fade = smoothstep(0.0, EDGE_FADE, inset);
            develop(self.colour[(x, y)], self.alpha[(x, y)], haze[(x, y)].map(|light| light.max(0.0) * fade))
        })
    }

    /// The light that hangs in the air over and around the figure.
    fn haze(&self, aura: Option<Aura>) -> Grid<Rgb> {
        let mut haze = self.emission.map(|_| Rgb::BLACK);
        if let Some(lit) = self.emission.bounds(|light| light.peak() > 0.0) {
            let reach = lit.grown(BLOOM_REACH, &haze);
            let emission = self.emission.cropped(reach);
            let bloom = emission.blurred(3).zip(&emission.blurred(12), |near, far| near * 0.3 + far * 0.6);
            bloom.positions().for_each(|(x, y)| haze[(reach.left + x, reach.top + y)] = bloom[(x, y)]);
        }
        let Some(aura) = aura.filter(|aura| aura.strength > 0.0) else { return haze };
        let nearness = self.alpha.blurred(14).zip(&self.alpha, |near, alpha| near * (1.0 - alpha));
        for at in haze.positions().filter(|&at| nearness[at] > 0.003) {
            let (x, y) = (at.0 as f32, at.1 as f32);
            let sway = value(x / 30.0, y / 30.0) * 2.0 + (aura.seed % 997) as f32;
            let wisp = smoothstep(0.3, 0.85, fbm(x / 26.0 + sway, y / 54.0, 4));
            haze[at] += aura.colour * (aura.strength * nearness[at] * wisp * wisp);
        }
        haze
    }
}

impl Aura {
    /// The aura alone, around a figure that paints `cover`. It keeps no outline, since the figure moves.
    pub fn around(self, cover: &Field) -> Image {
        let figure = Canvas {
            alpha: cover.blurred(8).map(|cover| cover * 0.7),
            ..Canvas::new(cover.width(), cover.height())
        };
        Canvas::new(cover.width(), cover.height()).developed(&figure.haze(Some(self)))
    }
}

/// One finished pixel: the body, with the haze added over it and veiling the gaps around it.
fn develop(colour: Rgb, alpha: f32, haze: Rgb) -> [u8; 4] {
    const UNSEEN: f32 = 0.004;
    let density = haze.peak();
    let veil = if density > 0.0005 { (density.powf(0.6) * 1.1).min(1.0) * (1.0 - alpha) } else { 0.0 };
    let cover = alpha + veil;
    if cover < UNSEEN {
        return [0; 4];
    }
    let mut screen = Rgb::BLACK;
    if alpha > UNSEEN {
        screen += (colour.saturated(SATURATION) * (EXPOSURE / alpha) + haze).toned() * alpha;
    }
    if veil > 0.0 {
        screen += (haze * (0.6 / density + 1.0)).toned() * veil;
    }
    (screen * (1.0 / cover)).to_pixel(cover)
}
