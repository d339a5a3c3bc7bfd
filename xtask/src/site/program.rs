//! Compiles the stage to WASM, cuts out the parts that load on demand, and binds the rest to JavaScript.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use wasm_bindgen_cli_support::{Bindgen, Output};
use wasm_split_cli_support::{Options, transform};

use super::folder::short_hash;
use super::{Flavour, Folder};
use crate::{cargo, repository, run, target_folder};

const TARGET: &str = "wasm32-unknown-unknown";

/// The names of the game's files in the site.
pub struct Program {
    pub script: String,
    pub wasm: String,
    /// The script that fetches the parts.
    pub loader: String,
    parts: Vec<String>,
}

impl Program {
    fn files(&self) -> impl Iterator<Item = &str> {
        [&self.script, &self.wasm, &self.loader].into_iter().chain(&self.parts).map(String::as_str)
    }

    fn from_files(mut files: impl Iterator<Item = String>) -> Option<Self> {
        Some(Self {
            script: files.next()?,
            wasm: files.next()?,
            loader: files.next()?,
            parts: files.collect(),
        })
    }
}

pub fn build(flavour: &Flavour, folder: &mut Folder) -> Result<Program> {
    // The splitter follows relocations to learn what each part needs.
    let compiled = compile("app", flavour, &["-Clink-arg=--emit-relocs"])?;
    let version = format!("{:?}", fs::metadata(&compiled)?.modified()?);

    // Binding takes seconds, so a note beside the site says which build its files came from.
    let note_path = folder.path().with_extension("bound");
    let note = fs::read_to_string(&note_path).unwrap_or_default();
    let noted = note.strip_prefix(&version).map(|files| files.split_whitespace().map(str::to_owned));
    if let Some(program) = noted.and_then(Program::from_files)
        && program.files().all(|name| folder.keep(name))
    {
        return Ok(program);
    }
    let program = split_and_bind(&fs::read(&compiled)?, flavour, folder)?;
    fs::write(note_path, program.files().fold(version, |note, name| note + "\n" + name))?;
    Ok(program)
}

/// Builds the benchmarks' WASM into `target/bench`, which no server serves.
pub fn build_bench(flavour: &Flavour) -> Result<()> {
    let mut output = bindings(&compile("bench", flavour, &[])?, flavour)?;
    let mut folder = Folder::open(repository().join("target/bench"), false)?;
    folder.add_plain("bench.js", output.js().as_bytes())?;
    folder.add_plain("bench.wasm", &output.wasm_mut().emit_wasm())
}

fn compile(package: &str, flavour: &Flavour, rustc_flags: &[&str]) -> Result<PathBuf> {
    let target_folder = target_folder();
    run(cargo()
        .args(["rustc", "--package", package, "--target", TARGET, "--profile", flavour.profile])
        .arg("--target-dir")
        .arg(&target_folder)
        .arg("--")
        .args(rustc_flags))?;
    Ok(target_folder.join(TARGET).join(flavour.profile_folder).join(format!("{package}.wasm")))
}

fn bindings(compiled: &Path, flavour: &Flavour) -> Result<Output> {
    Bindgen::new()
        .input_path(compiled)
        .web(true)?
        .omit_default_module_path(true)
        // The parts share the memory and the function table through these.
        .keep_lld_exports(true)
        .remove_name_section(flavour.packed)
        .remove_producers_section(flavour.packed)
        .generate_output()
        .context("wasm-bindgen failed")
}

fn split_and_bind(compiled: &[u8], flavour: &Flavour, folder: &mut Folder) -> Result<Program> {
    // The two scripts import each other, so neither can be named after its own content.
    let build = short_hash(compiled);
    let (script, loader) = (format!("game-{build}.js"), format!("parts-{build}.js"));
    let scratch = tempfile::tempdir_in(target_folder())?;
    let (main, script_url, loader_url) =
        (scratch.path().join("main.wasm"), format!("./{script}"), format!("./{loader}"));

    let mut options = Options::new(compiled);
    (options.output_dir, options.main_out_path) = (scratch.path(), &main);
    (options.main_module, options.link_name) = (&script_url, &loader_url);
    let split = transform(options).map_err(|error| anyhow!("cannot split the WASM: {error:#}"))?;

    let (mut loader_text, mut parts) = (fs::read_to_string(scratch.path().join(&loader))?, Vec::new());
    for path in split.split_modules {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = folder.add_hashed(stem.trim_start_matches('_'), "wasm", &fs::read(&path)?)?;
        loader_text = loader_text.replace(&format!("./{stem}.wasm"), &format!("./{name}"));
        parts.push(name);
    }
    let mut output = bindings(&main, flavour)?;
    folder.add_lasting(&loader, loader_text.as_bytes())?;
    folder.add_lasting(&script, output.js().as_bytes())?;
    let wasm = folder.add_hashed("game", "wasm", &output.wasm_mut().emit_wasm())?;
    Ok(Program { script, wasm, loader, parts })
}
