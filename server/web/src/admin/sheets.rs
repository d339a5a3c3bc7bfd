//! Downloads that open in a spreadsheet.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use engine::codex::is_formula;

use crate::kit::{Page, PageResult};

/// Without it, Excel reads UTF-8 as Windows-1252.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A cell that would run as a formula gets an apostrophe, which keeps it text.
pub fn csv<const N: usize>(
    name: &str,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> PageResult<Response> {
    // Quoting every cell keeps a semicolon or a tab from starting a new one where those are the separator.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    writer.write_record(headings).map_err(Page::failure)?;
    for row in rows {
        let cells = row.map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell });
        writer.write_record(cells).map_err(Page::failure)?;
    }
    Ok(attachment(name, &String::from_utf8_lossy(&writer.into_inner().map_err(Page::failure)?)))
}

pub fn attachment(name: &str, text: &str) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        (header::CACHE_CONTROL, "no-store".to_owned()),
    ];
    (headers, format!("{}{text}", if text.is_ascii() { "" } else { BYTE_ORDER_MARK })).into_response()
}
