//! What is wrong with a codex, and where.

use std::fmt::{self, Display, Formatter};

/// A table may have a fault in each of a million rows.
const MOST_LISTED: usize = 100;

/// One thing wrong with the codex. Rows count from 1, as a spreadsheet shows them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub file: String,
    pub row: Option<u64>,
    pub column: Option<String>,
    pub reason: String,
}

impl Fault {
    pub fn in_file(file: &str, reason: impl Display) -> Self {
        Self { file: file.to_owned(), row: None, column: None, reason: reason.to_string() }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(row) = self.row {
            write!(f, ", row {row}")?;
        }
        if let Some(column) = &self.column {
            write!(f, ", column {column}")?;
        }
        write!(f, ": {}", self.reason)
    }
}

/// Everything wrong with a codex. It shows as one fault a line.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Faults {
    /// The first, by file and row.
    pub listed: Vec<Fault>,
    pub unlisted: usize,
}

impl Faults {
    pub fn count(&self) -> usize {
        self.listed.len() + self.unlisted
    }

    pub fn add(&mut self, fault: Fault) {
        if let Err(position) = self.listed.binary_search(&fault) {
            self.listed.insert(position, fault);
            self.unlisted += self.listed.len().saturating_sub(MOST_LISTED);
            self.listed.truncate(MOST_LISTED);
        }
    }
}

impl Display for Faults {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rest = (self.unlisted > 0).then(|| format!("and {} more", self.unlisted));
        f.write_str(&self.listed.iter().map(Fault::to_string).chain(rest).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Faults {}
