//! The codex as the game ships it.

use std::fs;
use std::sync::LazyLock;

use combat::effect::Move;
use engine::codex::{Codex, Sources};

use crate::driver::{Draft, cell};

pub static CODEX: LazyLock<Codex> = LazyLock::new(|| {
    let mut sources = Sources::default();
    for entry in
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../codex")).expect("the codex folder").flatten()
    {
        if entry.path().extension().is_some_and(|extension| extension == "csv") {
            sources.insert(
                &entry.file_name().to_string_lossy(),
                &fs::read_to_string(entry.path()).expect("a readable table"),
            );
        }
    }
    Codex::load(&sources).unwrap_or_else(|faults| panic!("{faults}"))
});

pub fn ultimate(class: &str, stage: usize) -> Draft {
    let class = CODEX.class(cell(class)).expect("a class of the codex");
    Draft(Move::clone(&class.ultimates[stage - 1].action).into())
}
