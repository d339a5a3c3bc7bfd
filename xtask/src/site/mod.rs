//! Builds what the browser downloads, except the pictures and fonts in `public/`.

mod folder;
mod program;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use folder::Folder;
pub use program::build_bench;

use crate::repository;

pub struct Flavour {
    /// Where under `target/` the server looks for this site.
    folder: &'static str,
    profile: &'static str,
    /// Cargo's folder for that profile.
    profile_folder: &'static str,
    /// Stripped and precompressed, which takes too long for a debug build.
    packed: bool,
}

pub const DEBUG: Flavour = Flavour { folder: "site", profile: "dev", profile_folder: "debug", packed: false };
pub const RELEASE: Flavour =
    Flavour { folder: "site-release", profile: "web", profile_folder: "web", packed: true };

/// Leaves untouched every file that is already right, so that the server that embeds them is not
/// rebuilt for nothing.
pub fn build(flavour: &Flavour, out: Option<PathBuf>) -> Result<()> {
    let root = repository();
    // Whatever else is in the folder is removed, so it must be new or an earlier site.
    if let Some(out) = out.as_ref().filter(|out| !out.with_extension("bound").exists()) {
        let is_empty = fs::read_dir(out).map_or(true, |mut entries| entries.next().is_none());
        ensure!(is_empty, "{} holds other files; name an empty folder", out.display());
    }
    let mut folder =
        Folder::open(out.unwrap_or_else(|| root.join("target").join(flavour.folder)), flavour.packed)?;
    let program = program::build(flavour, &mut folder)?;
    let style = folder.add_hashed("style", "css", stylesheet(&root.join("style"))?.as_bytes())?;
    let boot = folder.add_hashed("boot", "js", read(&root.join("app/page/boot.js"))?.as_bytes())?;

    let worker = read(&root.join("app/page/worker.js"))?.replace("{{script}}", &program.script);
    let worker = folder.add_hashed("worker", "js", worker.as_bytes())?;
    // `{{assets}}` stays for the server, which alone knows the operator's art.
    let page = read(&root.join("app/page/index.html"))?
        .replace("{{style}}", &style)
        .replace("{{boot}}", &boot)
        .replace("{{script}}", &program.script)
        .replace("{{loader}}", &program.loader)
        .replace("{{worker}}", &worker)
        .replace("{{wasm}}", &program.wasm)
        .replace("{{wasm_bytes}}", &folder.size(&program.wasm)?.to_string());
    folder.add_plain("index.html", page.as_bytes())?;
    folder.remove_the_rest()
}

/// Every CSS file under `style`: the tokens first, then by path.
fn stylesheet(style: &Path) -> Result<String> {
    let mut paths = css_files(style).with_context(|| format!("cannot list {}", style.display()))?;
    let tokens = style.join("tokens.css");
    paths.sort_by_key(|path| (*path != tokens, path.clone()));
    Ok(paths.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?.join("\n"))
}

fn css_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(css_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "css") {
            files.push(path);
        }
    }
    Ok(files)
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stylesheet_starts_with_the_tokens_and_goes_on_by_path() -> Result<()> {
        let style = tempfile::tempdir()?;
        fs::create_dir(style.path().join("battle"))?;
        for name in ["window.css", "tokens.css", "battle/log.css", "notes.txt", "arena.css"] {
            fs::write(style.path().join(name), name)?;
        }
        assert_eq!(stylesheet(style.path())?, "tokens.css\narena.css\nbattle/log.css\nwindow.css");
        Ok(())
    }
}
