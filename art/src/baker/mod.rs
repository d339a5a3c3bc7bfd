//! Runs the jobs that are out of date, and writes their pictures to `public/art/`.

mod job;
mod manifest;
mod sheet;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::rig::Rig;
pub use job::{Fingerprint, Job, Output, Painted};
use manifest::Manifest;
pub use sheet::contact_sheet;

pub struct Baker {
    folder: PathBuf,
    baked: Mutex<Manifest<Fingerprint>>,
    rigs: Mutex<Manifest<Rig>>,
}

impl Baker {
    /// Opens the repository at `root`, forgetting whatever was baked for jobs other than `jobs`.
    pub fn open(root: &Path, jobs: &[Job]) -> Result<Self> {
        let folder = root.join("public/art");
        Ok(Self {
            baked: Manifest::load(root.join("art/baked.json"), jobs)?.into(),
            rigs: Manifest::load(folder.join("rigs.json"), jobs)?.into(),
            folder,
        })
    }

    /// Where an output is written.
    pub fn file(&self, path: &str) -> PathBuf {
        self.folder.join(path)
    }

    /// Bakes the stale jobs among `jobs`, or all of them if `force`, and says how many ran.
    pub fn bake(&self, jobs: &[&Job], force: bool) -> Result<usize> {
        let stale: Vec<&Job> = jobs.iter().copied().filter(|job| force || self.is_stale(job)).collect();
        let style = ProgressStyle::with_template("{bar:32} {pos}/{len}, {eta} left  {msg}")?;
        let progress = ProgressBar::new(stale.len() as u64).with_style(style);
        let outcome = stale.par_iter().try_for_each(|job| {
            progress.set_message(job.name.clone());
            self.run(job).with_context(|| format!("cannot bake {}", job.name))?;
            progress.inc(1);
            // Saved after every job, so that an interrupted bake resumes where it stopped.
            lock(&self.baked).record(job, job.fingerprint.clone())
        });
        progress.finish_and_clear();
        outcome.map(|()| stale.len())
    }

    fn is_stale(&self, job: &Job) -> bool {
        lock(&self.baked).get(job) != Some(&job.fingerprint)
            || job.paths().any(|path| !self.file(path).exists())
    }

    fn run(&self, job: &Job) -> Result<()> {
        let Painted { images, rig } = (job.paint)()?;
        let (painted, expected) = (images.len(), job.outputs.len());
        ensure!(painted == expected, "it painted {painted} pictures for {expected} outputs");
        for (image, output) in images.iter().zip(&job.outputs) {
            let file = self.file(&output.path);
            if let Some(folder) = file.parent() {
                fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
            }
            fs::write(&file, image.to_webp(output.quality)?)
                .with_context(|| format!("cannot write {}", file.display()))?;
        }
        rig.map_or(Ok(()), |rig| lock(&self.rigs).record(job, rig))
    }
}

fn lock<T>(manifest: &Mutex<T>) -> MutexGuard<'_, T> {
    manifest.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::Image;

    fn square(version: u32, row: &str) -> Job<'static> {
        let outputs = vec![Output::new("shapes/square.webp", 80)];
        Job::new("square", Fingerprint::of(version, &row), outputs, || {
            Ok(vec![Image::filled(8, 8, [255; 4])])
        })
    }

    fn bake(root: &Path, job: Job, force: bool) -> Result<usize> {
        fs::create_dir_all(root.join("art"))?;
        let jobs = [job];
        Baker::open(root, &jobs)?.bake(&[&jobs[0]], force)
    }

    #[test]
    fn a_job_runs_again_only_when_its_row_or_recipe_changes() -> Result<()> {
        let root = tempfile::tempdir()?;
        assert_eq!(bake(root.path(), square(1, "red"), false)?, 1);
        assert_eq!(bake(root.path(), square(1, "red"), false)?, 0);
        assert_eq!(bake(root.path(), square(1, "blue"), false)?, 1);
        assert_eq!(bake(root.path(), square(2, "blue"), false)?, 1);
        assert_eq!(bake(root.path(), square(2, "blue"), true)?, 1);
        Ok(())
    }

    #[test]
    fn a_deleted_picture_is_baked_again() -> Result<()> {
        let root = tempfile::tempdir()?;
        bake(root.path(), square(1, "red"), false)?;
        fs::remove_file(root.path().join("public/art/shapes/square.webp"))?;
        assert_eq!(bake(root.path(), square(1, "red"), false)?, 1);
        Ok(())
    }

    #[test]
    fn a_failed_job_is_named_and_stays_stale() -> Result<()> {
        let root = tempfile::tempdir()?;
        bake(root.path(), square(1, "red"), false)?;
        let broken = Job { paint: Box::new(|| Ok(Vec::new().into())), ..square(2, "red") };
        let error = bake(root.path(), broken, false).expect_err("the job paints nothing");
        assert_eq!(error.to_string(), "cannot bake square");
        assert_eq!(bake(root.path(), square(2, "red"), false)?, 1);
        Ok(())
    }
}
