//! One row of a table, whatever it was read from.

use super::Place;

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
    fn each_row<'a>(&self, file: Place<'a>, columns: &[String], read: ReadRow<'a, '_>) -> bool;
}
