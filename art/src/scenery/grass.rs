//! Blades of grass, each in the colour of the ground that it grows from.

use super::stage::{Camera, Cover, FOCAL_LENGTH, HEIGHT, Stage, WIDTH, pixel};
use crate::raster::noise::{Scatter, fbm};
use crate::raster::{mix, smoothstep};

const BLADES_IN_A_MEADOW: f32 = 90_000.0;
const FARTHEST: f32 = 95.0;
const FLOWERING: f32 = 0.003;

pub fn paint(stage: &mut Stage) {
    let lushness = stage.scene.grass;
    let mut scatter = Scatter::new(stage.scene.seed());
    let (first_row, blades) = (stage.camera.horizon + 60.0, BLADES_IN_A_MEADOW * lushness.sqrt());
    // From the back, so that near blades cross far ones.
    for blade in 0..blades as usize {
        let root = (scatter.unit() * WIDTH as f32, mix(first_row, HEIGHT as f32, blade as f32 / blades));
        let Some(at) = pixel(root).filter(|&at| stage.cover[at] == Cover::Soil) else { continue };
        let depth = stage.depth[at];
        let tuft = fbm(Camera::across(root.0, depth) / 1.5, depth / 1.5, 2);
        // Sparse grass keeps to its tufts.
        if depth > FARTHEST || tuft < 0.72 - lushness * 0.72 {
            continue;
        }
        let length = FOCAL_LENGTH / depth * (0.08 + scatter.unit() * 0.75 * smoothstep(0.35, 0.75, tuft));
        let (lean, earth) = (scatter.between(-0.3, 0.6), stage.colour[at]);
        // A blade in the fog is as pale as the fog, whatever its own shade.
        let clarity = 1.0 - smoothstep(0.0, 0.3, stage.fog(depth, 0.0)) * 0.7;
        let (root_shade, tip_shade) = (mix(1.0, 0.5, clarity), mix(1.0, scatter.between(1.0, 2.8), clarity));
        let flowers = scatter.unit() < FLOWERING;
        for step in 0..length as usize {
            let up = step as f32 / length;
            let colour = if flowers && up > 0.8 {
                stage.colours.accent * 0.6
            } else {
                earth * mix(root_shade, tip_shade, up)
            };
            let (x, y) = (root.0 + lean * up * up * length, root.1 - step as f32);
            for (column, share) in [(x, 1.0 - x.fract()), (x + 1.0, x.fract())] {
                if let Some(at) = pixel((column, y)) {
                    stage.colour[at] = stage.colour[at].mix(colour, share * 0.9);
                }
            }
        }
    }
}
