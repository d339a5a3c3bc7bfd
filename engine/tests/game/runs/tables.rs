use engine::codex::Codex;

use crate::support::{CODEX, Tables};

#[test]
fn there_are_relics_and_traits_enough() {
    assert!(CODEX.runs.relics.len() >= 40 && CODEX.runs.elite_traits.len() >= 12);
}

#[test]
fn a_fault_in_a_runs_table_is_named_with_its_place() {
    for (file, row, column, value) in [
        ("run_modes.csv", "1", "Paid", "weekly"),
        ("run_modes.csv", "2", "Party", "drafted"),
        ("run_modes.csv", "7", "After", "gauntlet_9"),
        ("run_modes.csv", "8", "Pick_Seconds", "0"),
        ("run_fights.csv", "mutant_den", "Paths", "0"),
        ("run_fights.csv", "mutant_den", "Spread", "0"),
        ("run_fights.csv", "mutant_den", "HP_Factor", "0"),
        ("relics.csv", "ox_heart", "Effect_1", "hp +5% if self full"),
        ("relics.csv", "ox_heart", "Relic", "ox/heart"),
        ("elite_traits.csv", "thorned", "Effect_1", ""),
    ] {
        let faults = Codex::load(&Tables::shipped().set(file, row, column, value).0).unwrap_err().listed;
        let places: Vec<_> =
            faults.iter().map(|fault| (fault.file.as_str(), fault.column.as_deref())).collect();
        assert_eq!(places, [(file, Some(column))]);
    }
}

#[test]
fn a_modes_id_may_be_in_any_letter_case() {
    let codex = Tables::shipped().set("run_modes.csv", "1", "Mode", "Trial").load();
    assert_eq!(codex.run_mode("trial").unwrap().fights.len(), 9);
}
