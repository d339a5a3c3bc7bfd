//! However a spreadsheet saves the tables, they load as the same codex, here and in the browser.

use engine::codex::{Codex, Sources};

use crate::support::{CODEX, FILES, Tables, parse_csv, write_csv};

#[track_caller]
fn loads_the_same(save: impl Fn(Vec<Vec<String>>) -> String) {
    let mut sources = Sources::default();
    FILES.iter().for_each(|(name, text)| sources.insert(name, &save(parse_csv(text))));
    assert_eq!(Codex::from_extract(&sources.extract().unwrap()).unwrap().digest(), CODEX.digest());
    assert_eq!(Tables(sources).load().digest(), CODEX.digest());
}

fn with_cells(rows: Vec<Vec<String>>, edit: impl Fn(String) -> String) -> Vec<Vec<String>> {
    rows.into_iter().map(|row| row.into_iter().map(&edit).collect()).collect()
}

#[test]
fn with_crlf() {
    loads_the_same(|rows| write_csv(&rows, b',').replace('\n', "\r\n"));
}

#[test]
fn with_semicolons_and_decimal_commas() {
    let localise = |cell: String| if cell.parse::<f64>().is_ok() { cell.replace('.', ",") } else { cell };
    loads_the_same(|rows| write_csv(&with_cells(rows, localise), b';'));
}

#[test]
fn with_tabs() {
    loads_the_same(|rows| write_csv(&rows, b'\t'));
}

#[test]
fn with_headers_in_another_case_and_columns_and_rows_reversed() {
    loads_the_same(|mut rows| {
        rows[0].iter_mut().for_each(|name| *name = name.to_lowercase().replace('_', " "));
        rows[1..].reverse();
        rows.iter_mut().for_each(|row| row.reverse());
        write_csv(&rows, b',')
    });
}

#[test]
fn with_stray_spaces_empty_rows_and_a_title() {
    loads_the_same(|rows| {
        let mut rows = with_cells(rows, |cell| format!(" {}\u{a0}", cell.replace(' ', "\u{a0} ")));
        rows.insert(2, vec![String::new(); rows[0].len()]);
        format!("Balance pass, second draft\n\n{}\n\n", write_csv(&rows, b','))
    });
}

#[test]
fn with_whole_numbers_formatted_as_decimals() {
    let tables = Tables::shipped().set("floors.csv", "120", "Wins_To_Clear", "1.0");
    assert_eq!(tables.set("floors.csv", "120", "Floor", "1.20E+02").load().digest(), CODEX.digest());
}

#[test]
fn but_one_changed_figure_is_another_codex() {
    assert_ne!(Tables::shipped().rule("drop_scale", "1.01").load().digest(), CODEX.digest());
}
