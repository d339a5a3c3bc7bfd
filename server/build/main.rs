//! Decides whether the binary holds the page, and has it built again when an embedded folder gains a file.

mod site;

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let server = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let repository = server.parent().ok_or("the server crate has no parent folder")?;
    watch(&repository.join("codex"));

    println!("cargo::rustc-check-cfg=cfg(self_contained)");
    let release = env::var("PROFILE")? == "release";
    // Cargo leaves this mark in the checkout that `cargo install --git` builds.
    if release || repository.join(".cargo-ok").exists() {
        let site = site::provide(repository, release)?;
        println!("cargo::rustc-cfg=self_contained");
        println!("cargo::rustc-env=HERUMON_SITE_FOLDER={}", site.display());
        watch(&site);
        watch(&repository.join("public"));
    }
    Ok(())
}

fn watch(folder: &Path) {
    println!("cargo::rerun-if-changed={}", folder.display());
}
