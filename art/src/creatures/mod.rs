//! The creatures: each form of each line, and its mutant, as a figure and as a tile.

mod form;
mod graft;
mod kit;
mod line;
mod pose;
mod radiance;
mod silhouette;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::baker::{Fingerprint, Job, Output};
use crate::raster::Image;
use crate::studio::Studio;
use form::Form;
use kit::Kit;
use line::Line;

/// Raise it when the code paints creatures differently.
const VERSION: u32 = 1;

/// The side of a figure, in pixels.
const SIZE: usize = 512;
/// The height on which every figure stands.
const GROUND: f32 = 492.0;
const TILE: usize = 192;

const FIGURE_QUALITY: u8 = 68;
const TILE_QUALITY: u8 = 66;
/// WebP stores alpha without loss, so every level costs bytes. These are closest where haze would band.
const ALPHA_LEVELS: [u8; 12] = [0, 6, 13, 22, 34, 50, 72, 100, 135, 175, 218, 255];

/// A row of `codex/creatures.csv`.
#[derive(Deserialize)]
struct Creature {
    #[serde(rename = "ID")]
    id: String,
    #[serde(rename = "Line_ID")]
    line: String,
    #[serde(rename = "Stage")]
    stage: u8,
}

pub fn jobs(studio: &Studio) -> Result<Vec<Job<'_>>> {
    let kit = Kit::load(studio)?;
    let lines: Vec<Line> = studio.table("figures.csv")?;
    let job = |creature: Creature| {
        let line = lines.iter().find(|line| line.id == creature.line);
        let line = line.with_context(|| format!("figures.csv has no row for the line {}", creature.line))?;
        ensure!(!line.eyes.is_empty(), "the line {} has no eyes in figures.csv", line.id);
        let form = Form::new(line, creature.stage, &kit)
            .with_context(|| format!("cannot draw {} of the line {}", creature.id, line.id))?;

        let name = format!("creatures/{}", creature.id);
        let outputs = ["", "-mutant"].into_iter().flat_map(|variant| {
            let figure = Output::new(format!("{name}{variant}.webp"), FIGURE_QUALITY);
            [figure, Output::new(format!("{name}{variant}-tile.webp"), TILE_QUALITY)]
        });
        Ok(Job::new(&name, Fingerprint::of(VERSION, &form), outputs.collect(), move || {
            let [figure, mutant] = form.paint(&studio.glyphs)?;
            let (tile, mutant_tile) = (figure.tile(TILE), mutant.tile(TILE));
            Ok([figure, tile, mutant, mutant_tile].iter().map(with_stepped_alpha).collect())
        }))
    };
    studio.table("creatures.csv")?.into_iter().map(job).collect()
}

fn with_stepped_alpha(image: &Image) -> Image {
    image.map(|[red, green, blue, alpha]| {
        let nearest = ALPHA_LEVELS.into_iter().min_by_key(|level| level.abs_diff(alpha));
        [red, green, blue, nearest.unwrap_or(alpha)]
    })
}
