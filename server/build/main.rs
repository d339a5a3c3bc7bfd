//! Lists the files that the binary embeds.
//!
//! A debug build in a working copy embeds only the codex and the migrations, and reads the rest from
//! the repository, so that neither it nor the tests wait for the WASM or the pictures.

mod site;

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let server = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let repository = server.parent().ok_or("the server crate has no parent folder")?;
    let mut source = String::new();

    embed(&mut source, "CODEX", &repository.join("codex"), ".csv")?;
    embed(&mut source, "MIGRATIONS", &server.join("migrations"), ".sql")?;

    println!("cargo::rustc-check-cfg=cfg(self_contained)");
    let release = env::var("PROFILE")? == "release";
    // Cargo leaves this mark in the checkout that `cargo install --git` builds.
    if release || repository.join(".cargo-ok").exists() {
        println!("cargo::rustc-cfg=self_contained");
        embed(&mut source, "SITE", &site::provide(repository, release)?, "")?;
        let version = embed(&mut source, "PUBLIC", &repository.join("public"), "")?;
        writeln!(source, "pub const PUBLIC_VERSION: u64 = {version};")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("embedded.rs"), source)?)
}

/// Declares a table of the folder's files in name order, and answers a hash of them all.
fn embed(source: &mut String, table: &str, folder: &Path, suffix: &str) -> Result<u64, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut names = if folder.is_dir() { file_names(folder)? } else { Vec::new() };
    names.retain(|name| name.ends_with(suffix));
    names.sort();

    let mut hasher = DefaultHasher::new();
    writeln!(source, "pub static {table}: Files = &[")?;
    for name in names {
        let path = folder.join(&name);
        (&name, fs::read(&path)?).hash(&mut hasher);
        writeln!(source, "    ({name:?}, include_bytes!({path:?})),")?;
    }
    writeln!(source, "];")?;
    Ok(hasher.finish())
}

fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            names.extend(file_names(&entry.path())?.iter().map(|inner| format!("{name}/{inner}")));
        } else {
            names.push(name);
        }
    }
    Ok(names)
}
