//! A broken codex is refused, with every fault and its place.

use std::cell::Cell;

use engine::codex::{Codex, derive};
use proptest::prelude::any;
use proptest::sample::{Index, select};

use crate::seeded::for_all;
use crate::support::{FILES, Player, Tables};

fn faults(tables: &Tables) -> Vec<String> {
    Codex::load(&tables.0).err().unwrap().listed.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn reports(tables: &Tables, expected: &str) {
    let faults = faults(tables);
    assert!(faults.iter().any(|fault| fault.contains(expected)), "{faults:#?}");
}

fn with_file(name: &str, text: &str) -> Tables {
    let mut tables = Tables::shipped();
    tables.0.insert(name, text);
    tables
}

#[test]
fn faults_in_several_files_rows_and_cells_come_at_once_with_no_echoes() {
    let tables = Tables::shipped()
        .set("creatures.csv", "DFMC-002", "Grade_Attack", "11")
        .set("creatures.csv", "DFMC-002", "Rarity", "Mythic")
        .set("moves.csv", "M-THORNBACK-1", "VFX", "")
        .set("floors.csv", "7", "Zone", "12");
    let places: Vec<_> =
        faults(&tables).iter().map(|fault| fault.split_once(": ").unwrap().0.to_owned()).collect();
    let expected = [
        "creatures.csv, row 3, column Grade_Attack",
        "creatures.csv, row 3, column Rarity",
        "floors.csv, row 8, column Zone",
        "moves.csv, row 2, column VFX",
    ];
    assert_eq!(places, expected);
}

#[test]
fn a_row_is_numbered_as_the_spreadsheet_shows_it() {
    reports(
        &with_file("level_offsets.csv", "Title\r\n\r\nOffset,Weight\r\n0,5\r\n\r\n,\r\n1,x\r\n"),
        "row 7, column Weight",
    );
}

#[test]
fn counts_and_bands_are_enforced() {
    let shipped = Tables::shipped;
    reports(&shipped().edit("creatures.csv", |rows| drop(rows.pop())), "there is no row for DFMC-312");
    reports(
        &shipped().edit("souls.csv", |rows| drop(rows.remove(1))),
        "there is no row for S-THORNBACK-HEAD",
    );
    reports(&shipped().edit("moves.csv", |rows| rows.push(rows[1].clone())), "repeats row 2");
    reports(&shipped().set("creatures.csv", "DFMC-001", "Grade_Speed", "10"), "C needs 19 to 21");
    reports(&shipped().set("creatures.csv", "DFMC-001", "Evolve_Level", "50"), "at 24 to 36");
    reports(&shipped().set("creatures.csv", "DFMC-004", "Name", "Bristle"), "another form has this name");
    reports(&shipped().set("moves.csv", "*", "Anti", ""), "no Anti names Beast");
    reports(&shipped().set("moves.csv", "*", "Level_Upgrade_V3", "90"), "upgrades a move at level 85");
    reports(&shipped().set("drop_grade_weights.csv", "1", "Worn", "70"), "sum to 98.00");
    reports(&shipped().set("drop_grade_weights.csv", "1", "Floor_Hi", "29"), "leaves a gap");
}

#[test]
fn references_are_enforced() {
    let shipped = Tables::shipped;
    reports(
        &shipped().set("bosses.csv", "10", "Move_2", "M-NOBODY-1"),
        "row 2, column Move_2: there is no move",
    );
    reports(&shipped().set("classes.csv", "mage", "Starter_1", "DFMC-999"), "there is no DFMC-999");
    reports(&shipped().set("first_win_drops.csv", "2", "Grant", "ITM-9999"), "there is no ITM-9999");
    reports(
        &shipped().set("moves.csv", "M-THORNBACK-1", "Effect_S3", "bonus 20% if foe has Unheard"),
        "applies Unheard",
    );
    reports(&shipped().set("rules.csv", "drop_scale", "Key", "drop_scael"), "drop_scael is not a known key");
}

#[test]
fn what_cannot_be_read_for_sure_names_its_cause() {
    reports(&Tables::shipped().set("bosses.csv", "10", "HP", "39.000"), "in plain digits");
    reports(&Tables::shipped().rule("drop_scale", "1,500"), "decimals or thousands");
    for grouped in ["Offset;Weight\n0;1.440\n", "Offset\tWeight\n0\t1,440\n"] {
        reports(&with_file("level_offsets.csv", grouped), "decimals or thousands");
    }
    reports(&with_file("level_offsets.csv", "Offset,Weight\n0,1,5\n"), "more cells than columns");
    reports(&with_file("level_offsets.csv", "Offset,Weight,weight\n0,1,5\n"), "appears twice");
    reports(&with_file("level_offsets.csv", "Offset\n0\n"), "column Weight: the column is missing");
    reports(&with_file("tips.csv", "Number,Tip\n1,\"Open\nquote\n"), "is a quote left open");
    reports(&with_file("tips.csv", ""), "no header row");
}

#[test]
fn any_one_bad_cell_is_refused_or_playable() {
    let junk = ["", "0", "-1", "1", "255", "1000000000", "4294967295", "NaN", "é", "Void", "DFMC-312", "yes"];
    let cell = (select(Vec::from_iter(FILES.keys())), any::<[Index; 2]>(), select(junk.to_vec()));
    let refused = Cell::new(0);
    for_all(150, cell, |(file, [row, column], junk)| {
        let tables = Tables::shipped().edit(file, |rows| {
            *column.get_mut(row.get_mut(&mut rows[1..]).as_mut_slice()) = junk.to_owned();
        });
        let derivable = derive::tables(&tables.0).is_ok();
        match Codex::load(&tables.0) {
            Ok(codex) => {
                assert!(derivable);
                let mut player = Player::new(&codex.into());
                player.engage();
                player.finish_battle();
            }
            Err(faults) => refused.update(|refused| refused + usize::from(faults.count() > 0)),
        }
    });
    assert!(refused.get() > 30, "only {refused:?} were refused");
}

#[test]
fn an_arena_hp_scale_is_above_zero_and_on_a_first_stage() {
    let tables = Tables::shipped().set("classes.csv", "mage", "Arena_HP_Scale", "0");
    reports(&tables, "row 5, column Arena_HP_Scale: must be above 0");
    reports(&tables, "row 6, column Arena_HP_Scale: a class has one, on its stage 1 row");
}

#[test]
fn a_table_with_a_fault_in_every_row_lists_the_first_hundred_and_counts_the_rest() {
    let tables = with_file("tips.csv", &format!("Number,Tip\n{}", "x,A tip\n".repeat(5000)));
    let faults = Codex::load(&tables.0).unwrap_err();
    let rows: Vec<_> = faults.listed.iter().filter_map(|fault| fault.row).collect();
    assert_eq!((rows, faults.count()), ((2..102).collect(), 5000));
    assert!(faults.to_string().ends_with("\nand 4900 more"));
}
