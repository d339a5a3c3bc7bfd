//! The silhouettes of game-icons.net, read from their npm package.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::raster::Shape;

/// Every glyph is drawn in a square of this side.
pub const GLYPH_SIZE: f32 = 512.0;

#[derive(Deserialize)]
pub struct Glyphs {
    icons: HashMap<String, Icon>,
}

#[derive(Deserialize)]
struct Icon {
    body: String,
}

impl Glyphs {
    /// Loads the glyphs from the npm project in `folder`, installing it first if need be.
    pub fn load(folder: &Path) -> Result<Self> {
        let file = folder.join("node_modules/@iconify-json/game-icons/icons.json");
        if !file.exists() {
            install(folder)?;
        }
        let json = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        serde_json::from_slice(&json).with_context(|| format!("{} is not a glyph set", file.display()))
    }

    /// The glyph in its own square.
    pub fn get(&self, name: &str) -> Result<Shape> {
        let icon = self.icons.get(name).with_context(|| format!("game-icons has no glyph named `{name}`"))?;
        Ok(Shape::svg(&icon.body))
    }

    /// The glyph, `size` pixels wide and centred on the origin, ready to be turned and moved.
    pub fn centred(&self, name: &str, size: f32) -> Result<Shape> {
        Ok(self.get(name)?.moved((-GLYPH_SIZE / 2.0, -GLYPH_SIZE / 2.0)).scaled(size / GLYPH_SIZE))
    }
}

fn install(folder: &Path) -> Result<()> {
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(npm)
        .args(["ci", "--no-audit", "--no-fund"])
        .current_dir(folder)
        .status()
        .context("cannot run npm, which installs the glyphs and fonts")?;
    ensure!(status.success(), "`npm ci` failed in {}", folder.display());
    Ok(())
}
