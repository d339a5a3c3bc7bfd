# shellcheck shell=bash
# Sourced by ./play and ./check: puts on PATH a Rust that can build for the browser.

herumon_cache=${XDG_CACHE_HOME:-$HOME/.cache}/herumon
wasm_target=wasm32-unknown-unknown
oldest_rust_minor=95
conda_rust_version=1.96.0

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null; }

apt_get() {
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet "$@"
}

# Only the desktop shell needs it, and only on Linux.
get_webkit() {
    if [[ $OSTYPE != linux* ]] || pkg-config --exists webkit2gtk-4.1 2>/dev/null; then return; fi
    have apt-get || fail "The desktop shell needs pkg-config and the development files of WebKitGTK 4.1."
    say "Installing WebKitGTK for the desktop shell"
    apt_get update >&2
    apt_get install --no-install-recommends pkg-config libwebkit2gtk-4.1-dev xdg-utils >&2
}

has_wasm_target() {
    have cargo && have rustc && [[ $(rustc --version 2>/dev/null) =~ ^rustc\ 1\.([0-9]+) ]] &&
        ((BASH_REMATCH[1] >= oldest_rust_minor)) && [[ -d $(rustc --print target-libdir --target "$wasm_target" 2>/dev/null) ]]
}

# The environment only goes on PATH. Activating it would also select conda's linker, which cannot
# find the system's libraries.
use_conda_rust() {
    local prefix=$herumon_cache/rust-$conda_rust_version
    if ! PATH=$prefix/bin has_wasm_target; then
        have micromamba || return 1
        say "Fetching Rust $conda_rust_version with the WebAssembly target into $prefix"
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
            "rust=$conda_rust_version" "rust-std-$wasm_target=$conda_rust_version" >&2 || return 1
    fi
    export PATH=$prefix/bin:$PATH
}

use_rustup_target() {
    have rustup && rustup target add "$wasm_target" && has_wasm_target
}

# Cargo looks for clippy and rustfmt in its own bin folder first, unless PATH says where that
# folder comes.
export PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

has_wasm_target || use_conda_rust || use_rustup_target ||
    fail "Herumon Tower needs Rust 1.$oldest_rust_minor or later with the $wasm_target target. Install rustup (https://rustup.rs) or micromamba, then run this again."
have cc || fail "Herumon Tower needs a C compiler for SQLite. Install gcc or clang, then run this again."
