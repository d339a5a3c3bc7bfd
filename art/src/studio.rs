//! What recipes work from: the codex's tables and the glyphs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use crate::glyphs::Glyphs;

pub struct Studio {
    root: PathBuf,
    pub glyphs: Glyphs,
}

impl Studio {
    /// Opens the repository at `root`, installing the glyph and font packages if they are missing.
    pub fn open(root: impl Into<PathBuf>) -> Result<Self> {
        let root = root.into();
        let packages = root.join("art");
        ensure!(packages.join("package.json").exists(), "run the baker from the repository's root");
        Ok(Self { glyphs: Glyphs::load(&packages)?, root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Reads a table of the codex, such as `figures.csv`. Columns that `Row` lacks are ignored.
    pub fn table<Row: DeserializeOwned>(&self, file: &str) -> Result<Vec<Row>> {
        self.read(&format!("codex/{file}"))
    }

    /// Reads every CSV file in the folder at `path` from the repository's root, in the order of their names.
    pub fn read_folder<Row: DeserializeOwned>(&self, path: &str) -> Result<Vec<Row>> {
        let names = fs::read_dir(self.root.join(path))
            .and_then(|files| files.map(|file| Ok(file?.file_name())).collect::<io::Result<BTreeSet<_>>>())
            .with_context(|| format!("cannot read {path}"))?;
        let mut rows = Vec::new();
        for name in names.iter().filter(|name| Path::new(name).extension().is_some_and(|end| end == "csv")) {
            rows.extend(self.read(&format!("{path}/{}", name.display()))?);
        }
        Ok(rows)
    }

    /// Reads the CSV file at `path` from the repository's root.
    pub fn read<Row: DeserializeOwned>(&self, path: &str) -> Result<Vec<Row>> {
        csv::ReaderBuilder::new()
            .trim(csv::Trim::All)
            .from_path(self.root.join(path))
            .and_then(|mut reader| reader.deserialize().collect())
            .with_context(|| format!("cannot read {path}"))
    }
}
