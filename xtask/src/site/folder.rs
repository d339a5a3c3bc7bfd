//! The site's folder, written so that a running server never sees half a file.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

pub struct Folder {
    path: PathBuf,
    /// Whether each hashed file has a brotli and a gzip copy beside it.
    compressed: bool,
    wanted: BTreeSet<String>,
}

impl Folder {
    pub fn open(path: PathBuf, compressed: bool) -> Result<Self> {
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(Self { path, compressed, wanted: BTreeSet::new() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn size(&self, name: &str) -> Result<u64> {
        Ok(fs::metadata(self.path.join(name))?.len())
    }

    /// Keeps a hashed file of an earlier build, if it is still there.
    pub fn keep(&mut self, name: &str) -> bool {
        let present = self.path.join(name).is_file();
        if present {
            self.wanted.insert(name.to_owned());
        }
        present
    }

    /// Adds a file under a name that changes with its content, and answers that name.
    pub fn add_hashed(&mut self, stem: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        let name = format!("{stem}-{}.{extension}", short_hash(bytes));
        self.add_lasting(&name, bytes).map(|()| name)
    }

    /// Adds a file whose name will never stand for other content.
    pub fn add_lasting(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        if self.keep(name) {
            return Ok(());
        }
        // The copies go first: a file that is there has them, even after an interrupted build.
        if self.compressed {
            self.write(&format!("{name}.br"), &brotli(bytes)?)?;
            self.write(&format!("{name}.gz"), &gzip(bytes)?)?;
        }
        self.add_plain(name, bytes)
    }

    pub fn add_plain(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.wanted.insert(name.to_owned());
        if fs::read(self.path.join(name)).is_ok_and(|present| present == bytes) {
            return Ok(());
        }
        self.write(name, bytes)
    }

    /// Removes what earlier builds left.
    pub fn remove_the_rest(self) -> Result<()> {
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !self.wanted.contains(name.trim_end_matches(".br").trim_end_matches(".gz")) {
                fs::remove_file(entry.path()).with_context(|| format!("cannot remove {name}"))?;
            }
        }
        Ok(())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let (partial, path) = (self.path.join(format!("{name}.partial")), self.path.join(name));
        fs::write(&partial, bytes)
            .and_then(|()| fs::rename(&partial, &path))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

pub fn short_hash(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..6])
}

fn brotli(mut bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    brotli::BrotliCompress(&mut bytes, &mut packed, &BrotliEncoderParams::default())?;
    Ok(packed)
}

fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(path: &Path, css: &str) -> Result<String> {
        let mut folder = Folder::open(path.to_owned(), true)?;
        let name = folder.add_hashed("style", "css", css.as_bytes())?;
        folder.remove_the_rest()?;
        Ok(name)
    }

    #[test]
    fn a_changed_file_replaces_the_old_one_and_its_copies() -> Result<()> {
        let site = tempfile::tempdir()?;
        let (old, new) = (build(site.path(), "a{}")?, build(site.path(), "b{}")?);
        assert_ne!(old, new);
        assert_eq!(fs::read_dir(site.path())?.count(), 3);

        let unpacked = |suffix| fs::File::open(site.path().join(format!("{new}.{suffix}")));
        assert_eq!(io::read_to_string(brotli::Decompressor::new(unpacked("br")?, 4096))?, "b{}");
        assert_eq!(io::read_to_string(flate2::read::GzDecoder::new(unpacked("gz")?))?, "b{}");
        Ok(())
    }
}
