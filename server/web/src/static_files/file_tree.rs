//! Places that static files are taken from.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::{fs, io};

use axum::body::Bytes;
use rust_embed::RustEmbed;

/// A tree of files. Its methods may block.
pub trait FileTree: Send + Sync {
    fn read(&self, path: &str) -> Option<Bytes>;

    /// Changes whenever a file does.
    fn version(&self) -> u64;
}

/// The files that `E` puts in the binary.
pub struct Embedded<E> {
    version: u64,
    files: PhantomData<fn() -> E>,
}

impl<E: RustEmbed> Default for Embedded<E> {
    fn default() -> Self {
        let mut hasher = DefaultHasher::new();
        E::iter()
            .for_each(|name| (E::get(&name).map(|file| file.metadata.sha256_hash()), name).hash(&mut hasher));
        Self { version: hasher.finish(), files: PhantomData }
    }
}

impl<E: RustEmbed> FileTree for Embedded<E> {
    fn read(&self, path: &str) -> Option<Bytes> {
        E::get(path).filter(|_| stays_inside(path)).map(|file| Bytes::from_owner(file.data))
    }

    fn version(&self) -> u64 {
        self.version
    }
}

/// Read afresh at each request. A folder that does not exist is empty.
pub struct Folder(pub PathBuf);

impl FileTree for Folder {
    fn read(&self, path: &str) -> Option<Bytes> {
        stays_inside(path).then(|| fs::read(self.0.join(path)).ok())?.map(Bytes::from)
    }

    fn version(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hash_listing(&self.0, &mut hasher).is_ok().hash(&mut hasher);
        hasher.finish()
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
