//! `herumon codex`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use engine::codex::derive;
use service::codex;

use super::say;

#[derive(Subcommand)]
pub enum Command {
    /// Loads the tables and prints their counts and digest, or else every fault
    Check {
        /// The folder of tables [default: the built-in codex]
        #[arg(env = "HERUMON_CODEX")]
        dir: Option<PathBuf>,
    },
    /// Writes the tables that follow from formulas
    Derive {
        /// Writes nothing, and fails if a table is out of date
        #[arg(long)]
        check: bool,
        /// The folder of tables [default: ./codex; with --check and no such folder, the built-in codex]
        #[arg(env = "HERUMON_CODEX")]
        dir: Option<PathBuf>,
    },
    /// Renders the themes, and prints each one's loudness, peak and seam
    Music {
        /// Also writes each theme to this folder, as a WAV file
        #[arg(long, value_name = "FOLDER")]
        out: Option<PathBuf>,
        /// The folder of tables [default: the built-in codex]
        #[arg(env = "HERUMON_CODEX")]
        dir: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        let nearby = Path::new("codex");
        match self {
            Self::Check { dir } => check(dir.as_deref()),
            Self::Derive { check: true, dir } => {
                compare_derived(dir.as_deref().or(nearby.is_dir().then_some(nearby)))
            }
            Self::Derive { check: false, dir } => write_derived(dir.as_deref().unwrap_or(nearby)),
            Self::Music { out, dir } => super::music::render(dir.as_deref(), out.as_deref()),
        }
    }
}

fn check(folder: Option<&Path>) -> Result<()> {
    let codex = codex::load(&crate::embedded::codex_or(folder)?)?;
    for (count, noun) in codex.counts() {
        say(format_args!("{count} {noun}"));
    }
    say(format_args!("digest {}", codex.digest()));
    Ok(())
}

fn compare_derived(folder: Option<&Path>) -> Result<()> {
    let names: Vec<_> = outdated_tables(folder)?.into_iter().map(|(name, _)| name).collect();
    ensure!(names.is_empty(), "out of date: {}; run `herumon codex derive`", names.join(", "));
    say("The derived tables are up to date.");
    Ok(())
}

fn write_derived(folder: &Path) -> Result<()> {
    for (name, text) in outdated_tables(Some(folder))? {
        let path = folder.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        say(format_args!("Wrote {}", path.display()));
    }
    say("The derived tables are up to date.");
    Ok(())
}

/// The name and rightful text of each derived table that is missing or differs.
fn outdated_tables(folder: Option<&Path>) -> Result<Vec<(&'static str, String)>> {
    let sources = crate::embedded::codex_or(folder)?;
    let tables = derive::tables(&sources).map_err(codex::list_faults)?;
    Ok(tables.into_iter().filter(|(name, text)| sources.text(name) != Some(text)).collect())
}
