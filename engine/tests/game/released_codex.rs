//! Codex folders and editions from an earlier release still load.
//!
//! Each folder of `tests/fixtures` holds the tables that have changed since one release, as it
//! shipped them. None is ever edited.

use std::fs;
use std::path::Path;

use engine::pvp::arena_hp_factor;

use crate::support::{Player, Tables, floor};

fn released_tables() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/codex-0.1.0");
    let read = |file: fs::DirEntry| {
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).map(read).collect()
}

fn with(files: &[(String, String)]) -> Tables {
    let mut tables = Tables::shipped();
    files.iter().for_each(|(name, text)| tables.0.insert(name, text));
    tables
}

#[test]
fn a_released_folder_plays_by_its_own_figures_and_gives_every_class_one_arena_factor() {
    let codex = with(&released_tables()).load();
    assert_eq!(codex.boss(floor(10)).unwrap().row.hp, 800);
    assert!(codex.classes.iter().all(|class| arena_hp_factor(&codex, class) == 1.5));
    Player::new(&codex).win();
}

#[test]
fn an_edition_of_any_one_released_table_loads_over_the_shipped_ones() {
    for file in released_tables() {
        with(&[file]).load();
    }
}

#[test]
fn an_edition_that_put_an_advancement_off_loads_over_the_shipped_moves() {
    let codex = Tables::shipped().set("creatures.csv", "DFMC-001", "Evolve_Level", "25").load();
    assert_eq!(codex.roster.lines()[0].forms[0].advances_at.unwrap().get(), 25);
}
