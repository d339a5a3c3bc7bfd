//! The shell's corner of the data folder: its lock, its memory and the web view's own files.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

const MEMORY_FILE: &str = "window.json";

pub struct Home {
    folder: PathBuf,
    pub memory: Memory,
    /// The system lets go of it however the process ends.
    _lock: File,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub width: u16,
    pub height: u16,
    pub maximised: bool,
    /// The page keeps its logs by origin, so the last port is tried first.
    pub port: u16,
}

impl Default for Memory {
    fn default() -> Self {
        Self { width: 1280, height: 720, maximised: false, port: 0 }
    }
}

impl Home {
    pub fn enter(data: &Path) -> Result<Self> {
        let folder = data.join("desktop");
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.with_context(|| format!("cannot write to {}", folder.display()))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!("Herumon Tower is already open on {}", data.display()),
            Err(TryLockError::Error(error)) => bail!("cannot lock {}: {error}", folder.display()),
        }
        let memory =
            fs::read(folder.join(MEMORY_FILE)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        Ok(Self { folder, memory: memory.unwrap_or_default(), _lock: lock })
    }

    pub fn web_view_folder(&self) -> PathBuf {
        self.folder.join("web")
    }

    pub fn remember(&self) -> Result<()> {
        let file = self.folder.join(MEMORY_FILE);
        fs::write(&file, serde_json::to_vec(&self.memory)?)
            .with_context(|| format!("cannot write {}", file.display()))
    }
}
