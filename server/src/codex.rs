//! Finds the codex's files, and has the engine load them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use engine::codex::{Codex, Faults, Sources};

use crate::embedded;
use crate::words::counted;

pub fn load(sources: &Sources) -> Result<Codex> {
    Codex::load(sources).map_err(list_faults)
}

pub(crate) fn list_faults(faults: Faults) -> anyhow::Error {
    anyhow!("the codex has {}:\n{faults}", counted(faults.0.len(), "fault"))
}

/// The tables in a folder, or without one the binary's own.
pub fn sources(folder: Option<&Path>) -> Result<Sources> {
    folder.map_or_else(|| Ok(embedded()), from_folder)
}

/// The tables that the binary was built with.
pub fn embedded() -> Sources {
    let mut sources = Sources::default();
    for (name, bytes) in embedded::CODEX {
        sources.insert(name, bytes);
    }
    sources
}

/// Every CSV file in a folder. One that cannot be read becomes a fault of the codex.
fn from_folder(folder: &Path) -> Result<Sources> {
    let unreadable = || format!("cannot read the codex folder {}", folder.display());
    let mut sources = Sources::default();
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // Spreadsheets and macOS leave lock files and resource forks beside the real tables.
        if !name.ends_with(".csv") || name.starts_with(['.', '~']) {
            continue;
        }
        match read_table(&entry.path()) {
            Ok(bytes) => sources.insert(&name, &bytes),
            Err(error) => sources.refuse(&name, error),
        }
    }
    Ok(sources)
}

/// Stops one byte past the limit, which is enough for the engine to refuse the file.
fn read_table(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("this is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(Sources::MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
