//! The files that the binary holds.
//!
//! A debug build in a working copy holds only the codex, and reads the rest from the repository, so that
//! neither it nor the tests wait for the WASM or the pictures.

use std::path::{Path, PathBuf};

use anyhow::Result;
use engine::codex::{PRESENTATION_FILES, RUN_FILES, Sources};
use rust_embed::Embed;
use service::codex::{add_file, from_folder};
use web::static_files::{Assets, Folder};

#[derive(Embed)]
#[folder = "../codex"]
struct CodexFiles;

/// The tables that the binary was built with.
pub fn codex() -> Sources {
    let mut sources = Sources::default();
    for name in CodexFiles::iter().filter(|name| name.ends_with(".csv") && !name.starts_with('.')) {
        CodexFiles::get(&name).iter().for_each(|file| add_file(&mut sources, &name, &file.data));
    }
    sources
}

/// The tables in a folder, or without one the binary's own. A folder may leave out the tables of
/// the runs and of the presentation.
pub fn codex_or(folder: Option<&Path>) -> Result<Sources> {
    let Some(folder) = folder else { return Ok(codex()) };
    let mut sources = from_folder(folder)?;
    sources.fill_in(&codex(), &[RUN_FILES, PRESENTATION_FILES].concat());
    Ok(sources)
}

#[cfg(self_contained)]
pub fn assets(art: PathBuf) -> Assets {
    use web::static_files::Embedded;

    /// The build script names the folder. It is missing when the code is only being linted.
    #[derive(Embed)]
    #[folder = "$HERUMON_SITE_FOLDER"]
    #[allow_missing = true]
    struct Site;

    #[derive(Embed)]
    #[folder = "../public"]
    struct Public;

    Assets {
        site: Box::<Embedded<Site>>::default(),
        public: Box::<Embedded<Public>>::default(),
        art: Folder(art),
    }
}

#[cfg(not(self_contained))]
pub fn assets(art: PathBuf) -> Assets {
    let folder = |path| Box::new(Folder(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)));
    Assets { site: folder("../target/site"), public: folder("../public"), art: Folder(art) }
}
