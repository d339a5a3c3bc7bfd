//! Compiles the stage to WASM and binds it to JavaScript.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::{Bindgen, Output};

use super::{Flavour, Folder};
use crate::{cargo, repository, run, target_folder};

const TARGET: &str = "wasm32-unknown-unknown";

/// The names of the game's two files in the site.
pub struct Program {
    pub script: String,
    pub wasm: String,
}

pub fn build(flavour: &Flavour, folder: &mut Folder) -> Result<Program> {
    let compiled = compile("app", flavour)?;
    let version = format!("{:?}", fs::metadata(&compiled)?.modified()?);

    // Binding takes seconds, so a note beside the site says which build its files came from.
    let note_path = folder.path().with_extension("bound");
    let note = fs::read_to_string(&note_path).unwrap_or_default();
    if let [bound, script, wasm] = note.lines().collect::<Vec<_>>()[..]
        && bound == version
        && folder.keep(script)
        && folder.keep(wasm)
    {
        return Ok(Program { script: script.to_owned(), wasm: wasm.to_owned() });
    }

    let program = bind(&compiled, flavour, folder)?;
    fs::write(note_path, format!("{version}\n{}\n{}\n", program.script, program.wasm))?;
    Ok(program)
}

/// Builds the benchmarks' WASM into `target/bench`, which no server serves.
pub fn build_bench(flavour: &Flavour) -> Result<()> {
    let mut output = bindings(&compile("bench", flavour)?, flavour)?;
    let mut folder = Folder::open(repository().join("target/bench"), false)?;
    folder.add_plain("bench.js", output.js().as_bytes())?;
    folder.add_plain("bench.wasm", &output.wasm_mut().emit_wasm())
}

fn compile(package: &str, flavour: &Flavour) -> Result<PathBuf> {
    let target_folder = target_folder();
    run(cargo()
        .args([
            "build",
            "--package",
            package,
            "--target",
            TARGET,
            "--profile",
            flavour.profile,
            "--target-dir",
        ])
        .arg(&target_folder))?;
    Ok(target_folder.join(TARGET).join(flavour.profile_folder).join(format!("{package}.wasm")))
}

fn bindings(compiled: &Path, flavour: &Flavour) -> Result<Output> {
    Bindgen::new()
        .input_path(compiled)
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(flavour.packed)
        .remove_producers_section(flavour.packed)
        .generate_output()
        .context("wasm-bindgen failed")
}

fn bind(compiled: &Path, flavour: &Flavour, folder: &mut Folder) -> Result<Program> {
    let mut output = bindings(compiled, flavour)?;
    Ok(Program {
        script: folder.add_hashed("game", "js", output.js().as_bytes())?,
        wasm: folder.add_hashed("game", "wasm", &output.wasm_mut().emit_wasm())?,
    })
}
