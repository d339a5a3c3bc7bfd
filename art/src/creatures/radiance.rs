//! Parts that are light rather than matter.

use crate::figure::Layer;
use crate::raster::noise::fbm;
use crate::raster::{Field, mix, smoothstep};

/// A steady light, worn thin in patches so that it does not look printed on.
pub fn shining(mask: &Field, brightness: f32) -> Layer {
    let mut worn = mask.clone();
    for (x, y) in mask.positions().filter(|&at| mask[at] > 0.0) {
        worn[(x, y)] *= mix(0.3, 1.0, smoothstep(0.3, 0.65, fbm(x as f32 / 24.0, y as f32 / 24.0, 3)));
    }
    Layer::glowing(&worn, 0.45 * brightness)
}

/// The mask is torn into tongues, which are hottest where they are thickest.
pub fn burning(mask: &Field, brightness: f32, seed: u32) -> Layer {
    const TURBULENCE: f32 = 26.0;
    let (fuel, reach) = (mask.blurred(2), mask.box_blurred(TURBULENCE as usize / 2, 1));
    let heat = Field::from_fn(mask.width(), mask.height(), |x, y| {
        if reach[(x, y)] < 0.001 {
            return 0.0;
        }
        let (x, y) = (x as f32, y as f32);
        let swirl = |offset: f32| fbm(x / 13.0 + offset + seed as f32, y / 27.0, 3);
        let source = (x + (swirl(0.0) - 0.5) * TURBULENCE, y + (swirl(31.0) - 0.4) * TURBULENCE);
        fuel.sample(source).max(0.0) * smoothstep(0.1, 0.8, swirl(67.0)) * brightness
    });
    Layer::incandescent(&heat)
}

/// A soft vapour, drawn out sideways.
pub fn misty(mask: &Field, brightness: f32, seed: u32) -> Layer {
    let mut vapour = mask.blurred(3);
    for at in mask.positions() {
        if vapour[at] > 0.001 {
            let streak = fbm(at.0 as f32 / 34.0 + seed as f32, at.1 as f32 / 11.0, 3);
            vapour[at] *= smoothstep(0.1, 0.9, streak) * 0.55 * brightness;
        }
    }
    Layer::incandescent(&vapour)
}
