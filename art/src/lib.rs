//! Bakes the game's pictures from the codex. `docs/designers/art.md` is the manual.

pub mod baker;
pub mod creatures;
pub mod dolls;
pub mod drawing;
pub mod figure;
pub mod glyphs;
pub mod props;
pub mod raster;
pub mod rig;
pub mod scenery;
pub mod studio;

use anyhow::Result;

use baker::Job;
use studio::Studio;

/// Lists the jobs for one kind of picture.
type Recipe = for<'a> fn(&'a Studio) -> Result<Vec<Job<'a>>>;

const RECIPES: &[Recipe] =
    &[creatures::jobs, dolls::jobs, props::interface::jobs, props::items::jobs, scenery::jobs];

/// Every picture of the game.
pub fn jobs(studio: &Studio) -> Result<Vec<Job<'_>>> {
    let mut jobs = Vec::new();
    for recipe in RECIPES {
        jobs.extend(recipe(studio)?);
    }
    Ok(jobs)
}
