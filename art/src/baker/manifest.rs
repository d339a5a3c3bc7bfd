//! A committed record of something about each job: one sorted line per job, so that it merges well.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Job;

pub struct Manifest<T> {
    file: PathBuf,
    entries: BTreeMap<String, T>,
}

impl<T: Serialize + DeserializeOwned> Manifest<T> {
    /// Forgets whatever it holds about jobs other than `jobs`.
    pub fn load(file: PathBuf, jobs: &[Job]) -> Result<Self> {
        let mut entries: BTreeMap<String, T> = match fs::read(&file) {
            Ok(json) => serde_json::from_slice(&json).with_context(|| {
                format!("{} is damaged: mend it, or delete it and bake with --force", file.display())
            })?,
            Err(error) if error.kind() == ErrorKind::NotFound => BTreeMap::new(),
            Err(error) => return Err(error).with_context(|| format!("cannot read {}", file.display())),
        };
        entries.retain(|name, _| jobs.iter().any(|job| job.name == *name));
        Ok(Self { file, entries })
    }

    pub fn get(&self, job: &Job) -> Option<&T> {
        self.entries.get(&job.name)
    }

    /// Notes `entry` for `job`, and saves the manifest.
    pub fn record(&mut self, job: &Job, entry: T) -> Result<()> {
        self.entries.insert(job.name.clone(), entry);
        let line = |(name, entry)| {
            Ok(format!("  {}: {}", serde_json::to_string(name)?, serde_json::to_string(entry)?))
        };
        let lines = self.entries.iter().map(line).collect::<Result<Vec<_>>>()?;
        fs::write(&self.file, format!("{{\n{}\n}}\n", lines.join(",\n")))
            .with_context(|| format!("cannot write {}", self.file.display()))
    }
}
