//! Packs the game for a machine that has no Rust.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{cargo, licences, repository, run, site, target_folder};

/// The manual, and the credits and licences of what the binary holds.
const DOCUMENTS: [&str; 7] = [
    "README.md",
    "CHANGELOG.md",
    "docs",
    "docs/credits.md",
    licences::FILE,
    "public/fonts/alegreya-OFL.txt",
    "public/fonts/cinzel-OFL.txt",
];

/// Prints the archive's path.
pub fn build(binary: Option<PathBuf>) -> Result<()> {
    let binary = binary.map_or_else(release_binary, Ok)?;
    println!("{}", pack(&binary, &target_folder().join("dist"))?.display());
    Ok(())
}

fn release_binary() -> Result<PathBuf> {
    site::build(&site::RELEASE, None)?;
    run(cargo().env("HERUMON_SITE_BUILT", "1").args([
        "build",
        "--locked",
        "--release",
        "--package",
        "server",
    ]))?;
    Ok(target_folder().join(format!("release/herumon{EXE_SUFFIX}")))
}

/// Everything unpacks into one folder, named like the archive.
fn pack(binary: &Path, into: &Path) -> Result<PathBuf> {
    ensure!(binary.is_file(), "there is no binary at {}", binary.display());
    let name = format!("herumon-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let (top, path) = (Path::new(&name), into.join(format!("{name}.tar.gz")));
    let file = fs::create_dir_all(into).and_then(|()| File::create(&path));
    let file = file.with_context(|| format!("cannot write {}", path.display()))?;

    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_path_with_name(binary, top.join(format!("herumon{EXE_SUFFIX}")))?;
    for paper in DOCUMENTS.map(|paper| repository().join(paper)) {
        let packed = top.join(paper.file_name().unwrap_or_default());
        let added = if paper.is_dir() {
            archive.append_dir_all(packed, &paper)
        } else {
            archive.append_path_with_name(&paper, packed)
        };
        added.with_context(|| format!("cannot pack {}", paper.display()))?;
    }
    archive.into_inner()?.finish()?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_archive_unpacks_to_one_folder_with_the_binary_and_its_manual() -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let binary = scratch.path().join("built");
        fs::write(&binary, "a program")?;
        let archive = pack(&binary, scratch.path())?;
        tar::Archive::new(flate2::read::GzDecoder::new(File::open(&archive)?)).unpack(scratch.path())?;

        let top = archive.with_extension("").with_extension("");
        assert_eq!(fs::read_to_string(top.join(format!("herumon{EXE_SUFFIX}")))?, "a program");
        assert!(top.join("docs/operators/hosting.md").is_file() && top.join("cinzel-OFL.txt").is_file());
        assert!(fs::read_to_string(top.join("credits.md"))?.contains("CC BY 3.0"));
        assert!(fs::read_to_string(top.join("licences.txt"))?.contains("Permission is hereby granted"));
        Ok(())
    }
}
