//! The codex as it is live: the server's own tables, under those that an admin has published.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use engine::codex::{Codex, Faults, Sources};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

/// By file name, the text of each table that replaces the server's own.
pub type Overrides = BTreeMap<String, String>;

pub struct Edition {
    /// 0 until something is published.
    pub number: u32,
    pub codex: Arc<Codex>,
    /// What `codex` was loaded from.
    pub sources: Sources,
    pub overrides: Overrides,
    /// Why this build cannot load the overrides. The game is then read-only, and shows its own tables.
    pub set_aside: Option<Faults>,
    download: OnceLock<Download>,
}

/// The tables as the browser fetches them.
pub struct Download {
    pub json: Bytes,
    pub gzipped: Option<Bytes>,
    pub etag: String,
}

impl Edition {
    pub fn load(own: &Sources, number: u32, overrides: Overrides) -> Result<Self, Faults> {
        let mut sources = overlaid(own, &overrides);
        let codex = Codex::load(&sources)?;
        sources.keep_only(&codex.files);
        // The digest is worked out on first use, which must not be in a door.
        codex.digest();
        let (codex, download) = (Arc::new(codex), OnceLock::new());
        Ok(Self { number, codex, sources, overrides, set_aside: None, download })
    }

    /// An upgrade can outdate a published table. The server must start all the same, since only a
    /// running one lets an admin publish a mended table.
    pub fn load_or_own(own: &Sources, number: u32, overrides: Overrides) -> Result<Self, Faults> {
        Self::load(own, number, overrides.clone()).or_else(|faults| {
            let edition = Self::load(own, number, Overrides::new())?;
            tracing::error!(
                "the game is read-only until an admin chooses tables at /admin/tables, \
                 because edition {number} of the codex no longer loads:\n{faults}"
            );
            Ok(Self { set_aside: Some(faults), overrides, ..edition })
        })
    }

    /// The tables as they were published, whether or not they load.
    pub fn published(&self) -> Sources {
        overlaid(&self.sources, &self.overrides)
    }

    pub fn download(&self) -> &Download {
        self.download.get_or_init(|| {
            let json = serde_json::json!(self.sources).to_string();
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            let gzipped = encoder.write_all(json.as_bytes()).and_then(|()| encoder.finish()).ok();
            // Weak, because it stands for both encodings.
            let etag = format!("W/\"{}\"", hex::encode(&Sha256::digest(&json)[..8]));
            Download { json: json.into(), gzipped: gzipped.map(Bytes::from), etag }
        })
    }
}

fn overlaid(tables: &Sources, overrides: &Overrides) -> Sources {
    let mut tables = tables.clone();
    for (name, text) in overrides {
        tables.insert(name, text.as_bytes());
    }
    tables
}
