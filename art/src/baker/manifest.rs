//! The committed record of what has been baked: one sorted line per job, so that it merges well.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Fingerprint, Job};

pub struct Manifest {
    file: PathBuf,
    baked: BTreeMap<String, Fingerprint>,
}

impl Manifest {
    pub fn load(file: PathBuf) -> Result<Self> {
        let baked = match fs::read(&file) {
            Ok(json) => serde_json::from_slice(&json).with_context(|| {
                format!("{} is damaged: mend it, or delete it to bake all", file.display())
            })?,
            Err(error) if error.kind() == ErrorKind::NotFound => BTreeMap::new(),
            Err(error) => return Err(error).with_context(|| format!("cannot read {}", file.display())),
        };
        Ok(Self { file, baked })
    }

    pub fn keep_only(&mut self, jobs: &[Job]) {
        self.baked.retain(|name, _| jobs.iter().any(|job| job.name == *name));
    }

    pub fn is_current(&self, job: &Job) -> bool {
        self.baked.get(&job.name) == Some(&job.fingerprint)
    }

    /// Notes that `job` is baked, and saves the manifest.
    pub fn record(&mut self, job: &Job) -> Result<()> {
        self.baked.insert(job.name.clone(), job.fingerprint.clone());
        let json = serde_json::to_string_pretty(&self.baked)? + "\n";
        fs::write(&self.file, json).with_context(|| format!("cannot write {}", self.file.display()))
    }
}
