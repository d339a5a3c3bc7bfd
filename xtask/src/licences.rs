//! Gathers the licences of the crates that the binary and its WASM are built from.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::{cargo, repository};

pub const FILE: &str = "public/licences.txt";

/// What `cargo tree` is asked about: the server on each system, and the stage.
const BUILDS: [&str; 2] = [
    "--package server --target x86_64-unknown-linux-gnu --target aarch64-apple-darwin --target x86_64-pc-windows-msvc",
    "--package app --target wasm32-unknown-unknown",
];
const LICENCE_NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    /// The workspace's own have none.
    source: Option<String>,
    license: Option<String>,
    authors: Vec<String>,
    manifest_path: PathBuf,
}

pub fn write() -> Result<()> {
    let mut linked = BTreeSet::new();
    for build in BUILDS {
        let tree = ask_cargo(&format!("tree --locked --edges normal,no-proc-macro --prefix none {build}"))?;
        linked.extend(tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")));
    }
    let Metadata { mut packages } =
        serde_json::from_str(&ask_cargo("metadata --locked --format-version 1")?)?;
    packages.retain(|package| package.source.is_some() && linked.contains(&package.label()));

    let mut notice = format!(
        "The licences of the crates in Herumon Tower\n\nWritten by `cargo xtask licences`, for {}.\n\n",
        lock_digest()?
    );
    // Many share a text, but for how it is wrapped.
    let mut texts: BTreeMap<String, (String, Vec<String>)> = BTreeMap::new();
    for package in &packages {
        let own = package.licence_texts()?;
        write!(notice, "{}: {}", package.label(), package.license.as_deref().unwrap_or("see its text"))?;
        if own.is_empty() {
            let authors = Some(package.authors.join(", ")).filter(|authors| !authors.is_empty());
            write!(
                notice,
                ", on the usual terms. Copyright {}",
                authors.as_deref().unwrap_or("its authors")
            )?;
        }
        notice.push('\n');
        for text in own {
            let words = text.split_whitespace().collect();
            texts.entry(words).or_insert((text, Vec::new())).1.push(package.label());
        }
    }
    let mut texts: Vec<_> = texts.into_values().collect();
    texts.sort_by(|one, other| one.1.cmp(&other.1));
    for (text, crates) in texts {
        write!(notice, "\n{}\n{}\n\n{}\n", "=".repeat(80), crates.join("\n"), text.trim_end())?;
    }
    fs::write(repository().join(FILE), notice).with_context(|| format!("cannot write {FILE}"))
}

impl Package {
    /// As `cargo tree` names it.
    fn label(&self) -> String {
        format!("{} v{}", self.name, self.version)
    }

    /// Where MIT is one of a choice, it is the one taken.
    fn licence_texts(&self) -> Result<Vec<String>> {
        let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        let folder = fs::read_dir(self.manifest_path.with_file_name(""))?.flatten();
        let mut files: Vec<_> = folder.map(|entry| entry.path()).collect();
        files
            .retain(|file| file.is_file() && LICENCE_NAMES.iter().any(|start| name(file).starts_with(start)));
        files.sort();
        let is_a_choice = self.license.as_ref().is_some_and(|licence| !licence.contains(" AND "));
        if is_a_choice && files.iter().any(|file| name(file).contains("MIT")) {
            files.retain(|file| !name(file).contains("APACHE"));
        }
        files.iter().map(|file| Ok(String::from_utf8_lossy(&fs::read(file)?).replace('\r', ""))).collect()
    }
}

fn ask_cargo(arguments: &str) -> Result<String> {
    let output = cargo().args(arguments.split(' ')).output().context("cannot start cargo")?;
    ensure!(output.status.success(), "cargo {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Changes when a crate is added, removed or upgraded.
fn lock_digest() -> Result<String> {
    let lock = fs::read_to_string(repository().join("Cargo.lock"))?;
    let checksums: String = lock.lines().filter(|line| line.starts_with("checksum")).collect();
    Ok(format!("dependencies {}", hex::encode(&Sha256::digest(checksums)[..8])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_licences_are_those_of_the_locked_crates() -> Result<()> {
        let notice = fs::read_to_string(repository().join(FILE))?;
        assert!(notice.contains(&lock_digest()?), "{FILE} is out of date; run `cargo xtask licences`");
        for words in ["\naxum v", "\nwasm-bindgen v", "Permission is hereby granted", "Apache License"] {
            assert!(notice.contains(words), "{FILE} lacks {words}");
        }
        Ok(())
    }
}
