//! Finds a file's separator and header, and walks the rows beneath it.

use csv::StringRecord;

use super::{Cells, Columns, Place, ReadRow};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// How many rows of titles and notes may stand above the header.
const HEADER_SEARCH_ROWS: usize = 12;
/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

struct Header {
    separator: u8,
    row: u64,
    names: Vec<String>,
}

/// Hands each non-empty row to `read`, and answers whether the header and every row were good.
pub(super) fn each_row<'a>(text: &str, columns: &Columns, file: Place<'a>, read: ReadRow<'a, '_>) -> bool {
    let wanted = &columns.names;
    let Some(header) = find_header(text, wanted) else {
        file.report(None, &format_args!("no header row was found; expected {}", wanted.join(", ")));
        return false;
    };
    let Some(positions) = locate(&header, columns, Place { row: Some(header.row), ..file }) else {
        return false;
    };
    let width = header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let mut whole = true;
    for (row, record) in records(text, header.separator).filter(|&(row, _)| row > header.row) {
        let place = Place { row: Some(row), ..file };
        if record.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            place.report(None, &"there are more cells than columns; is a separator in a cell left unquoted?");
            whole = false;
        } else if record.iter().any(|cell| cell.contains('\n')) {
            place.report(None, &"a cell holds a line break; is a quote left open?");
            whole = false;
        } else {
            let tidied: Vec<_> = positions.iter().map(|&position| cell(&record, position)).collect();
            let texts: Vec<_> = tidied.iter().map(String::as_str).collect();
            whole &= read(&Cells {
                place,
                columns: wanted,
                texts: &texts,
                decimal_comma: header.separator != b',',
            });
        }
    }
    whole
}

/// The wanted cells of every row, blank where a column is missing, and whether a comma is a decimal mark.
pub(super) fn cells(text: &str, wanted: &[String]) -> (Vec<Vec<String>>, bool) {
    let Some(header) = find_header(text, wanted) else { return Default::default() };
    let positions: Vec<_> =
        wanted.iter().map(|column| header.names.iter().position(|name| *name == fold(column))).collect();
    let rows = records(text, header.separator)
        .filter(|&(row, _)| row > header.row)
        .map(|(_, record)| positions.iter().map(|position| cell(&record, *position)).collect());
    (rows.collect(), header.separator != b',')
}

/// Each row's first cell that passes a test, with the row's number. Titles and unknown columns count too.
pub(super) fn find_cells(
    text: &str,
    wanted: &[String],
    test: fn(&str) -> bool,
) -> impl Iterator<Item = (u64, String)> {
    let rows = find_header(text, wanted).into_iter().flat_map(move |header| records(text, header.separator));
    rows.filter_map(move |(row, record)| Some((row, record.iter().find(|cell| test(cell))?.to_owned())))
}

/// A cell with every run of blanks, no-break spaces included, made one space, and none at the ends.
fn cell(record: &StringRecord, position: Option<usize>) -> String {
    let text = position.and_then(|index| record.get(index));
    text.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The rows that hold anything, each with its number.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.trim().is_empty())).map(
        |record| {
            // A record's position is that of the blank lines which the parser skipped to reach it.
            let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte() as usize));
            let skipped = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
            (line + skipped as u64, record)
        },
    )
}

/// The separator and early row under which the most wanted columns appear.
fn find_header(text: &str, wanted: &[String]) -> Option<Header> {
    let wanted: Vec<_> = wanted.iter().map(|name| fold(name)).collect();
    let mut best = (0, None);
    for separator in SEPARATORS {
        for (row, record) in records(text, separator).take(HEADER_SEARCH_ROWS) {
            let names: Vec<_> = record.iter().take(MOST_COLUMNS).map(fold).collect();
            let matches = wanted.iter().filter(|name| names.contains(name)).count();
            if matches > best.0 {
                best = (matches, Some(Header { separator, row, names }));
            }
        }
    }
    best.1
}

/// Where each column is, unless it is one that the table may lack and does.
fn locate(header: &Header, columns: &Columns, place: Place) -> Option<Vec<Option<usize>>> {
    super::all(columns.names.iter().zip(&columns.required).map(|(column, required)| {
        let folded = fold(column);
        let mut positions = header.names.iter().enumerate().filter(|(_, name)| **name == folded);
        let reason = match (positions.next(), positions.next()) {
            (Some((index, _)), None) => return Some(Some(index)),
            (None, _) if !required => return Some(None),
            (None, _) => "the column is missing",
            (Some(_), Some(_)) => "the column appears twice",
        };
        place.report(Some(column), &reason);
        None
    }))
}

/// `Line_ID`, `line id` and ` LINE-ID ` name one column.
fn fold(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}
