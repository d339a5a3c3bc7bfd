//! Backdrops. Each is painted from back to front on a stage that remembers how far away every pixel is.

mod grass;
mod growth;
mod layout;
mod lens;
mod plan;
mod sky;
mod soil;
mod solid;
mod stage;
mod terrain;
mod vault;
mod water;
mod weather;

use anyhow::Result;

use crate::baker::{Fingerprint, Job, Output};
use crate::raster::Image;
use crate::studio::Studio;
use plan::{Plan, Roof};
use stage::Stage;

const VERSION: u32 = 2;
const QUALITY: u8 = 73;

pub fn jobs(studio: &Studio) -> Result<Vec<Job<'_>>> {
    let job = |plan: Plan| {
        let name = format!("scenes/{}", plan.scene.name());
        let outputs = vec![Output::new(format!("{name}.webp"), QUALITY)];
        Job::new(name, Fingerprint::of(VERSION, &plan), outputs, move || Ok(vec![paint(&plan)?]))
    };
    Ok(Plan::all(studio)?.into_iter().map(job).collect())
}

fn paint(plan: &Plan) -> Result<Image> {
    let mut stage = Stage::new(plan);
    if plan.scene.roof == Roof::Sky {
        sky::paint(&mut stage);
    }
    terrain::paint(&mut stage);
    water::paint(&mut stage);
    let mut standing = layout::arrange(&stage)?;
    if plan.scene.roof == Roof::Vault {
        standing.extend(vault::arches(&stage));
    }
    standing.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    for solid in &standing {
        solid.paint(&mut stage)?;
    }
    grass::paint(&mut stage);
    weather::paint(&mut stage);
    Ok(lens::develop(&stage))
}
