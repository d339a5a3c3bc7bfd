//! One unit of baking: what it writes, what it depends on, and how it paints.

use std::fmt::Debug;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::raster::Image;
use crate::rig::Rig;

type Paint<'a> = Box<dyn Fn() -> Result<Painted> + Send + Sync + 'a>;

/// One image for each of a job's outputs, in order, and the rig of a figure that moves.
pub struct Painted {
    pub images: Vec<Image>,
    pub rig: Option<Rig>,
}

impl From<Vec<Image>> for Painted {
    fn from(images: Vec<Image>) -> Self {
        Self { images, rig: None }
    }
}

pub struct Job<'a> {
    pub(super) name: String,
    pub(super) fingerprint: Fingerprint,
    pub(super) outputs: Vec<Output>,
    pub(super) paint: Paint<'a>,
}

impl<'a> Job<'a> {
    /// `name` is the job's key in the manifest, and its rig's in `rigs.json`.
    pub fn new<P: Into<Painted>>(
        name: impl Into<String>,
        fingerprint: Fingerprint,
        outputs: Vec<Output>,
        paint: impl Fn() -> Result<P> + Send + Sync + 'a,
    ) -> Self {
        Self { name: name.into(), fingerprint, outputs, paint: Box::new(move || paint().map(P::into)) }
    }

    /// The paths of its pictures, under `public/art/`.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.outputs.iter().map(|output| output.path.as_str())
    }
}

/// A WebP file under `public/art/`.
pub struct Output {
    pub(super) path: String,
    pub(super) quality: u8,
}

impl Output {
    /// `quality` runs from 0 to 100.
    pub fn new(path: impl Into<String>, quality: u8) -> Self {
        Self { path: path.into(), quality }
    }
}

/// A digest of everything that decides how a job's pictures look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    /// `version` is the recipe's, raised when its code paints differently; `rows` are its codex rows.
    pub fn of(version: u32, rows: &impl Debug) -> Self {
        let digest = Sha256::digest(format!("{version} {rows:?}"));
        Self(digest[..8].iter().map(|byte| format!("{byte:02x}")).collect())
    }
}
