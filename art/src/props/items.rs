//! Items, currencies and eggs: one small picture for each row of `item_pictures.csv`.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::Wardrobe;
use crate::baker::{Fingerprint, Job, Output};
use crate::raster::Rgb;
use crate::studio::Studio;

const VERSION: u32 = 1;
const SIDE: usize = 192;
/// Painted larger than it is shown, so that the materials' grain is fine.
const PAINTED_SIDE: usize = 320;
const PAINTED_SPAN: f32 = 292.0;
const QUALITY: u8 = 82;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Row {
    picture: String,
    pieces: String,
    dress: String,
    glow: Option<Rgb>,
    place: String,
}

pub fn jobs(studio: &Studio) -> Result<Vec<Job<'_>>> {
    let wardrobe = Wardrobe::open(studio)?;
    let job = |row: Row| {
        let item = wardrobe
            .assemble(&row.pieces, &row.dress, row.glow.unwrap_or_default())
            .with_context(|| format!("cannot assemble {}", row.picture))?
            .placed(&row.place);
        let outputs = vec![Output::new(format!("{}.webp", row.picture), QUALITY)];
        Ok(Job::new(row.picture, Fingerprint::of(VERSION, &item), outputs, move || {
            let painted = item.clone().fitted(PAINTED_SIDE, PAINTED_SPAN)?.paint(PAINTED_SIDE, None)?;
            Ok(vec![painted.resized(SIDE, SIDE)])
        }))
    };
    studio.table("item_pictures.csv")?.into_iter().map(job).collect()
}
