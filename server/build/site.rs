//! Builds the game's page for a binary that must hold it, as one made by `cargo install` must.

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// Set by `./play`, `./check` and `cargo xtask dist`. A page that is merely lying there may be stale.
const JUST_BUILT: &str = "HERUMON_SITE_BUILT";
/// What the page is made from.
const SOURCES: [&str; 4] = ["app", "engine", "style", "xtask"];
/// The outer build's settings, which are wrong for the inner one.
const NOT_INHERITED: [&str; 5] = [
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTFLAGS",
    "RUSTC_WORKSPACE_WRAPPER",
    "CARGO_BUILD_TARGET",
    "CARGO_BUILD_BUILD_DIR",
];

/// Answers the folder of the page, which is the repository's own only if the caller has just made it.
pub fn provide(repository: &Path, release: bool) -> Result<PathBuf, Box<dyn Error>> {
    let prebuilt = repository.join("target/site-release");
    let is_linting = env::var_os("CLIPPY_ARGS").is_some();
    println!("cargo::rerun-if-env-changed={JUST_BUILT}");
    if is_linting || (release && env::var_os(JUST_BUILT).is_some()) {
        return Ok(prebuilt);
    }
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", repository.join(source).display());
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    // The outer build holds the lock on its own target folder.
    let target = env::var_os("HERUMON_SITE_TARGET_DIR").map_or_else(|| out.join("target"), PathBuf::from);
    let mut cargo = cargo_for_the_browser(repository)?;
    for name in NOT_INHERITED {
        cargo.env_remove(name);
    }
    cargo.args(["xtask", "site", "--out"]).arg(out.join("site")).args(release.then_some("--release"));
    // Cargo reads this script's own output as instructions.
    cargo.current_dir(repository).env("CARGO_TARGET_DIR", target).stdout(Stdio::null());
    let status =
        cargo.status().map_err(|error| format!("cannot start the build of the game's page: {error}"))?;
    if status.success() {
        Ok(out.join("site"))
    } else {
        Err("the game's page did not build; see above".into())
    }
}

/// This build's own cargo if it can compile for the browser, or else the one that `./play` would use.
fn cargo_for_the_browser(repository: &Path) -> Result<Command, Box<dyn Error>> {
    let ask = ["--print", "target-libdir", "--target", WASM_TARGET];
    let libraries = String::from_utf8(Command::new(env::var("RUSTC")?).args(ask).output()?.stdout)?;
    if Path::new(libraries.trim()).is_dir() {
        return Ok(Command::new(env::var("CARGO")?));
    }
    if !cfg!(unix) {
        return Err(format!("run `rustup target add {WASM_TARGET}`, then try again").into());
    }
    let mut shell = Command::new("bash");
    shell.args(["-c", r#"source "$0" && exec cargo "$@""#]).arg(repository.join("scripts/toolchain.sh"));
    for name in ["CARGO", "RUSTC", "RUSTDOC", "LD_LIBRARY_PATH"] {
        shell.env_remove(name);
    }
    Ok(shell)
}
