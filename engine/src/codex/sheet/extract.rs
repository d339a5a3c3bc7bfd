//! The tables as the browser gets them: only the cells that the codex reads, with no CSV left to parse.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cells, Columns, Place, ReadRow, Tables};

/// By file name.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Extract(pub(super) BTreeMap<String, ExtractedTable>);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct ExtractedTable {
    pub decimal_comma: bool,
    /// A line for each row, with a tab between its cells. A tidied cell holds neither.
    pub rows: String,
}

impl Extract {
    /// What a request for `/codex.json` accepts, to be given this instead of the files.
    pub const MEDIA_TYPE: &str = "application/vnd.herumon.cells+json";
}

impl Tables for Extract {
    fn each_row<'a>(&self, file: Place<'a>, columns: &Columns, read: ReadRow<'a, '_>) -> bool {
        let Some(&ExtractedTable { decimal_comma, ref rows }) = self.0.get(file.file) else {
            file.report(None, &"the file is missing");
            return false;
        };
        let mut whole = true;
        for (row, line) in (1..).zip(rows.lines()) {
            let texts: Vec<_> = line.split('\t').collect();
            whole &= read(&Cells {
                place: Place { row: Some(row), ..file },
                columns: &columns.names,
                texts: &texts,
                decimal_comma,
            });
        }
        whole
    }
}
