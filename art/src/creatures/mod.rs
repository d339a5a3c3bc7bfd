//! The creatures: each form of each line, and its Mutant, as a figure, a tile and a sheet of parts.

mod form;
mod plan;
mod pose;
mod radiance;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::baker::{Fingerprint, Job, Output, Painted};
use crate::raster::Image;
use crate::rig;
use crate::studio::Studio;
use form::{FigureRow, Form};

/// Raise it when the code paints creatures differently.
const VERSION: u32 = 2;

const TILE: usize = 192;
/// Each picture of a form, with its WebP quality.
const PICTURES: [(&str, u8); 3] = [("", 58), ("-tile", 62), ("-parts", 58)];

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
    let plans = studio.read_folder("art/plans")?;
    let rows: Vec<FigureRow> = studio.table("figures.csv")?;
    let job = |Creature { id, line, stage }| {
        let row = rows.iter().find(|row| row.line == line && row.stage == stage);
        let row = row.with_context(|| format!("figures.csv has no row for stage {stage} of {line}"))?;
        let form = Form::new(row, &plans).with_context(|| format!("cannot draw {id} of the line {line}"))?;

        let name = format!("creatures/{id}");
        let outputs = ["", "-mutant"].into_iter().flat_map(|variant| {
            PICTURES.map(|(picture, quality)| Output::new(format!("{name}{variant}{picture}.webp"), quality))
        });
        Ok(Job::new(&name, Fingerprint::of(VERSION, &form), outputs.collect(), move || {
            let puppets = form.puppets(&studio.glyphs)?;
            let (sheets, rig) = rig::sheets(&puppets, form.age.resolution)?;
            let pictures = puppets.iter().zip(sheets).flat_map(|(puppet, sheet)| {
                let figure = puppet.portrait();
                [&figure, &figure.tile(TILE), &sheet].map(Image::with_stepped_alpha)
            });
            Ok(Painted { images: pictures.collect(), rig: Some(rig) })
        }))
    };
    studio.table("creatures.csv")?.into_iter().map(job).collect()
}
