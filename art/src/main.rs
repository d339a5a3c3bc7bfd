//! The baker's command line.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use art::baker::{Baker, Job, contact_sheet};
use art::studio::Studio;
use clap::Parser;

/// Bakes the pictures whose codex rows or recipes changed. Run it from the repository's root.
#[derive(Parser)]
struct Options {
    /// Bake only pictures whose path contains one of these
    #[arg(long, value_name = "SUBSTRING", value_delimiter = ',', conflicts_with = "sheet")]
    only: Vec<String>,
    /// Bake even what is up to date
    #[arg(long)]
    force: bool,
    /// Bake the pictures whose path contains one of these, and lay them out on a labelled sheet
    #[arg(long, value_name = "SUBSTRING", value_delimiter = ',', requires = "out")]
    sheet: Vec<String>,
    /// The PNG file that the sheet is written to
    #[arg(long, value_name = "FILE", requires = "sheet")]
    out: Option<PathBuf>,
    /// The width of one picture on the sheet, in pixels
    #[arg(long, default_value_t = 192, value_parser = clap::value_parser!(u16).range(32..=1920))]
    cell: u16,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let studio = Studio::open(".")?;
    let jobs = art::jobs(&studio)?;

    let filters = [options.only, options.sheet].concat();
    let wanted = |path: &str| filters.is_empty() || filters.iter().any(|filter| path.contains(filter));
    let chosen: Vec<&Job> = jobs.iter().filter(|job| job.paths().any(wanted)).collect();
    ensure!(filters.is_empty() || !chosen.is_empty(), "no picture's path contains {}", filters.join(" or "));

    art::props::export(&studio)?;
    let baker = Baker::open(studio.root(), &jobs)?;
    let baked = baker.bake(&chosen, options.force)?;
    println!("{baked} baked, {} up to date", chosen.len() - baked);

    if let Some(out) = options.out {
        let paths = chosen.iter().flat_map(|job| job.paths()).filter(|path| wanted(path));
        let files: Vec<PathBuf> = paths.map(|path| baker.file(path)).collect();
        contact_sheet(&files, options.cell.into(), &out)?;
        println!("{} pictures on {}", files.len(), out.display());
    }
    Ok(())
}
