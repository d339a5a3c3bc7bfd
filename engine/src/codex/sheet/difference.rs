//! Compares two texts of one table by what the loader would read, however each was saved.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Fault, grid};
use crate::codex::sheet::cell::Cell;

/// One cell that differs. A row that was added or removed has one for each cell that it fills.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellChange {
    pub file: String,
    /// The row's first cells, as many as tell it from the others.
    pub row: String,
    pub column: String,
    pub old: String,
    pub new: String,
}

/// A row as it was, and as it is.
type Pair<'a> = [Option<&'a [String]>; 2];

pub fn difference(file: &str, columns: &[String], old: &str, new: &str) -> Vec<CellChange> {
    let tables = [old, new].map(|text| rows(text, columns));
    let key = |row: &[String], width: usize| row[..width].join(" ");
    let is_key = |&width: &usize| {
        let distinct =
            |rows: &Vec<Vec<String>>| rows.iter().map(|row| key(row, width)).collect::<BTreeSet<_>>().len();
        tables.iter().all(|rows| distinct(rows) == rows.len())
    };
    let width = (1..columns.len()).find(is_key).unwrap_or(columns.len());

    let mut pairs: BTreeMap<String, (usize, Pair)> = BTreeMap::new();
    for (side, rows) in tables.iter().enumerate() {
        for (position, row) in rows.iter().enumerate() {
            pairs.entry(key(row, width).to_lowercase()).or_insert((position, [None; 2])).1[side] = Some(row);
        }
    }
    let mut pairs: Vec<_> = pairs.into_values().collect();
    pairs.sort_by_key(|&(position, _)| position);

    let changes = pairs.into_iter().flat_map(|(_, pair)| {
        let row = pair[1].or(pair[0]).map_or_else(String::new, |row| key(row, width));
        columns.iter().enumerate().filter_map(move |(index, column)| {
            let [old, new] = pair.map(|row| row.map_or("", |row| &row[index]).to_owned());
            (old != new).then(|| CellChange {
                file: file.to_owned(),
                row: row.clone(),
                column: column.clone(),
                old,
                new,
            })
        })
    });
    changes.collect()
}

/// Each number is written one way, so that `0,50` and `0.5` are alike.
fn rows(text: &str, columns: &[String]) -> Vec<Vec<String>> {
    let plain = |cell: String, decimal_comma| match cell.to_ascii_lowercase().as_str() {
        "true" | "yes" => "yes".to_owned(),
        "false" | "no" => "no".to_owned(),
        _ => f64::parse(&cell, decimal_comma).map_or(cell, |number| number.to_string()),
    };
    let (rows, decimal_comma) = grid::cells(text, columns);
    rows.into_iter().map(|row| row.into_iter().map(|cell| plain(cell, decimal_comma)).collect()).collect()
}

/// Whether a spreadsheet would run this text as a formula.
pub fn is_formula(cell: &str) -> bool {
    let cell = cell.trim_start();
    cell.starts_with(['=', '@', '+', '-']) && cell.replace(',', ".").parse::<f64>().is_err() && cell.len() > 1
}

/// A fault for each row that would run a formula for whoever opened the table next.
pub fn formulas(file: &str, columns: &[String], text: &str) -> impl Iterator<Item = Fault> {
    let fault = move |(row, cell): (u64, String)| {
        let cell: String = cell.chars().take(60).collect();
        Fault {
            row: Some(row),
            ..Fault::in_file(file, format_args!("a spreadsheet would run \"{cell}\" as a formula"))
        }
    };
    grid::find_cells(text, columns, is_formula).map(fault)
}
