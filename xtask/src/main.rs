//! Build tasks, run as `cargo xtask`.

mod dist;
mod licences;
mod site;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Build tasks")]
enum Task {
    /// Builds the page, its stylesheet and the game's WASM into target/site
    Site {
        /// Optimises and compresses them, into target/site-release
        #[arg(long)]
        release: bool,
        /// Another folder to build them into
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Builds the engine alone as WASM, for the browser's benchmarks, into target/bench
    Bench {
        /// Optimises it as the game's own WASM is
        #[arg(long)]
        release: bool,
    },
    /// Makes the release build and packs it, with its manual, into an archive in target/dist
    Dist {
        /// Packs this self-contained herumon instead of building one
        #[arg(long, value_name = "FILE")]
        binary: Option<PathBuf>,
    },
    /// Gathers the licences of the crates that the game is built from, into public/licences.txt
    Licences,
    /// Bakes the pictures that have changed; its arguments go to the baker
    #[command(disable_help_flag = true)]
    Art {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Site { release: true, out } => site::build(&site::RELEASE, out),
        Task::Site { release: false, out } => site::build(&site::DEBUG, out),
        Task::Bench { release } => site::build_bench(if release { &site::RELEASE } else { &site::DEBUG }),
        Task::Dist { binary } => dist::build(binary),
        Task::Licences => licences::write(),
        Task::Art { arguments } => run(cargo().args(["run", "--package", "art", "--"]).args(arguments)),
    }
}

fn repository() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.parent().unwrap_or(manifest)
}

fn target_folder() -> PathBuf {
    repository().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(repository());
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().context("cannot start cargo")?;
    ensure!(status.success(), "cargo ended with {status}");
    Ok(())
}
