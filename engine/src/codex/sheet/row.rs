//! One row of a table, whatever it was read from.

use super::{Field, Place};

/// The columns that are read from a table.
#[derive(Default)]
pub(crate) struct Columns {
    pub(super) names: Vec<String>,
    /// For each name, whether the table must have it.
    pub(super) required: Vec<bool>,
}

impl Columns {
    pub fn add<F: Field>(&mut self, name: &str) {
        self.extend(F::columns(name), F::REQUIRED);
    }

    fn extend(&mut self, names: Vec<String>, required: bool) {
        self.names.extend(names);
        self.required.resize(self.names.len(), required);
    }
}

/// One row's cells, by column name.
pub(crate) struct Cells<'a, 'r> {
    pub(super) place: Place<'a>,
    pub(super) columns: &'r [String],
    /// In the order of `columns`, each with its blanks tidied.
    pub(super) texts: &'r [&'r str],
    /// Where commas do not separate cells, a comma in a number is its decimal mark.
    pub(super) decimal_comma: bool,
}

impl<'a> Cells<'a, '_> {
    pub(super) fn place(&self) -> Place<'a> {
        self.place
    }

    pub(super) fn text(&self, column: &str) -> String {
        let position = self.columns.iter().position(|name| name == column);
        position.and_then(|index| self.texts.get(index)).copied().unwrap_or_default().to_owned()
    }
}

/// Takes a row, and answers whether it was good.
pub(crate) type ReadRow<'a, 'f> = &'f mut dyn FnMut(&Cells<'a, '_>) -> bool;

/// Where a codex is loaded from.
pub(crate) trait Tables {
    /// Hands each row of a file to `read`, and answers whether the file and every row were good.
    fn each_row<'a>(&self, file: Place<'a>, columns: &Columns, read: ReadRow<'a, '_>) -> bool;
}
