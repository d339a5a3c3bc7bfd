//! The codex as it is live: the server's own tables, under those that an admin has published.

use std::io::Write;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use engine::codex::{Codex, Faults, Sources};
use flate2::Compression;
use flate2::write::GzEncoder;
use store::Overrides;

pub struct Edition {
    /// 0 until something is published.
    pub number: u32,
    pub codex: Arc<Codex>,
    /// What `codex` was loaded from.
    pub sources: Sources,
    pub overrides: Overrides,
    /// Why this build cannot load the overrides. The game is then read-only, and shows its own tables.
    pub set_aside: Option<Faults>,
    files: OnceLock<Download>,
    extract: OnceLock<Download>,
    presentation: OnceLock<Download>,
}

/// A JSON document, ready to be sent.
pub struct Download {
    pub json: Bytes,
    pub gzipped: Option<Bytes>,
}

impl Download {
    fn of(json: String) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let gzipped = encoder.write_all(json.as_bytes()).and_then(|()| encoder.finish()).ok();
        Self { json: json.into(), gzipped: gzipped.map(Bytes::from) }
    }
}

impl Edition {
    pub fn load(own: &Sources, number: u32, overrides: Overrides) -> Result<Self, Faults> {
        let mut sources = overlaid(own, &overrides);
        let codex = Codex::load(&sources)?;
        sources.keep_only(&codex.files);
        // The digest is worked out on first use, which must not be in a door.
        codex.digest();
        let (codex, (files, extract, presentation)) = (Arc::new(codex), Default::default());
        Ok(Self { number, codex, sources, overrides, set_aside: None, files, extract, presentation })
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

    /// The CSV files by name.
    pub fn files_download(&self) -> &Download {
        self.files.get_or_init(|| Download::of(serde_json::json!(self.sources).to_string()))
    }

    /// What the page loads its codex from.
    pub fn extract_download(&self) -> &Download {
        // These tables have loaded once already.
        let extract = || self.sources.extract().unwrap_or_default();
        self.extract.get_or_init(|| Download::of(serde_json::json!(extract()).to_string()))
    }

    /// What the page loads its presentation from.
    pub fn presentation_download(&self) -> &Download {
        let extract = || self.sources.presentation_extract().unwrap_or_default();
        self.presentation.get_or_init(|| Download::of(serde_json::json!(extract()).to_string()))
    }
}

fn overlaid(tables: &Sources, overrides: &Overrides) -> Sources {
    let mut tables = tables.clone();
    for (name, text) in overrides {
        tables.insert(name, text);
    }
    tables
}
