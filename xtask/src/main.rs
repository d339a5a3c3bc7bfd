//! Build tasks, run as `cargo xtask`.

mod site;

use std::env;
use std::ffi::OsString;
use std::path::Path;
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
    },
    /// Bakes the pictures that have changed; its arguments go to the baker
    #[command(disable_help_flag = true)]
    Art {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Site { release: true } => site::build(&site::RELEASE),
        Task::Site { release: false } => site::build(&site::DEBUG),
        Task::Art { arguments } => run(cargo().args(["run", "--package", "art", "--"]).args(arguments)),
    }
}

fn repository() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.parent().unwrap_or(manifest)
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
