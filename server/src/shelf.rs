//! Places that static files are taken from.

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use axum::body::Bytes;

use crate::embedded::Files;

/// A tree of files. Its methods block.
pub enum Shelf {
    Embedded {
        files: Files,
        /// A hash of their content, taken when they were embedded.
        version: u64,
    },
    /// Read afresh at each request. A folder that does not exist is empty.
    Folder(PathBuf),
}

impl Shelf {
    /// The site's files and the public ones, as this binary was built to find them.
    #[cfg(self_contained)]
    pub fn built_in() -> (Self, Self) {
        use crate::embedded::{PUBLIC, PUBLIC_VERSION, SITE};
        (
            Self::Embedded { files: SITE, version: 0 },
            Self::Embedded { files: PUBLIC, version: PUBLIC_VERSION },
        )
    }

    /// The site's files and the public ones, as this binary was built to find them.
    #[cfg(not(self_contained))]
    pub fn built_in() -> (Self, Self) {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        (Self::Folder(repository.join("target/site")), Self::Folder(repository.join("public")))
    }

    pub(crate) fn read(&self, path: &str) -> Option<Bytes> {
        match self {
            Self::Embedded { files, .. } => {
                let index = files.binary_search_by_key(&path, |(path, _)| path).ok()?;
                Some(Bytes::from_static(files[index].1))
            }
            Self::Folder(folder) if stays_inside(path) => fs::read(folder.join(path)).ok().map(Bytes::from),
            Self::Folder(_) => None,
        }
    }

    /// Feeds the hasher something that changes whenever a file does.
    pub(crate) fn hash_version(&self, hasher: &mut impl Hasher) {
        match self {
            Self::Embedded { version, .. } => version.hash(hasher),
            Self::Folder(folder) => hash_listing(folder, hasher).is_ok().hash(hasher),
        }
    }
}

/// Admits only plain names between the slashes: no parent, root, drive or hidden file.
fn stays_inside(path: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.@".contains(&byte);
    path.split('/').all(|name| !name.is_empty() && !name.starts_with('.') && name.bytes().all(plain))
}

fn hash_listing(folder: &Path, hasher: &mut impl Hasher) -> io::Result<()> {
    let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => hash_listing(&path, hasher).is_ok().hash(hasher),
            Ok(metadata) => (path.file_name(), metadata.len(), metadata.modified().ok()).hash(hasher),
            // A file that cannot be examined cannot be served either.
            Err(_) => {}
        }
    }
    Ok(())
}
