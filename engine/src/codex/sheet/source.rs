//! The codex's files as text, before any is understood.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Columns, Extract, Fault, Faults, Place, ReadRow, Reader, Tables, grid};
use crate::codex::{Codex, Presentation};

/// CSV files by name.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sources {
    files: BTreeMap<String, String>,
    #[serde(skip)]
    faults: Vec<Fault>,
}

impl Sources {
    /// Adds or replaces a file.
    pub fn insert(&mut self, name: &str, text: &str) {
        self.files.insert(name.to_owned(), text.replace("\r\n", "\n").replace('\r', "\n"));
    }

    /// Notes a file that could not even be read. It becomes a fault of the next load.
    pub fn refuse(&mut self, name: &str, reason: impl std::fmt::Display) {
        self.files.remove(name);
        self.faults.push(Fault::in_file(name, reason));
    }

    /// Takes those of the named files that it lacks from `others`. One that could not be read is not lacking.
    pub fn fill_in(&mut self, others: &Self, names: &[&str]) {
        for &name in names {
            let is_lacking = self.text(name).is_none() && self.faults.iter().all(|fault| fault.file != name);
            if let Some(text) = others.text(name).filter(|_| is_lacking) {
                self.insert(name, text);
            }
        }
    }

    /// Drops every file but these.
    pub fn keep_only(&mut self, names: &[&str]) {
        self.files.retain(|name, _| names.contains(&name.as_str()));
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.files.get(name).map(String::as_str)
    }

    /// The cells that [`Codex::from_extract`] needs.
    pub fn extract(&self) -> Result<Extract, Faults> {
        self.cells_read_by(|reader| Codex::read(reader).map(drop))
    }

    /// The cells that [`Presentation::from_extract`] needs.
    pub fn presentation_extract(&self) -> Result<Extract, Faults> {
        self.cells_read_by(|reader| Presentation::read(reader).map(drop))
    }

    fn cells_read_by(&self, read: for<'a> fn(&'a Reader<'a>) -> Option<()>) -> Result<Extract, Faults> {
        let extractor = Extractor { sources: self, extract: RefCell::default() };
        Reader::run(&extractor, &self.faults, |reader| read(reader))?;
        Ok(extractor.extract.into_inner())
    }

    pub(in crate::codex) fn faults(&self) -> &[Fault] {
        &self.faults
    }
}

impl Codex {
    /// Loads every table, or reports every fault.
    pub fn load(sources: &Sources) -> Result<Self, Faults> {
        Reader::run(sources, &sources.faults, |reader| {
            let presentation = Presentation::read(reader);
            Self::read(reader).filter(|_| presentation.is_some())
        })
    }
}

impl Presentation {
    pub fn load(sources: &Sources) -> Result<Self, Faults> {
        Reader::run(sources, &sources.faults, |reader| Self::read(reader))
    }
}

impl Tables for Sources {
    fn each_row<'a>(&self, file: Place<'a>, columns: &Columns, read: ReadRow<'a, '_>) -> bool {
        let text = self.text(file.file);
        if text.is_none() && !self.faults.iter().any(|fault| fault.file == file.file) {
            file.report(None, &"the file is missing");
        }
        text.is_some_and(|text| grid::each_row(text, columns, file, read))
    }
}

/// Notes every cell that a load reads.
struct Extractor<'s> {
    sources: &'s Sources,
    extract: RefCell<Extract>,
}

impl Tables for Extractor<'_> {
    fn each_row<'a>(&self, file: Place<'a>, columns: &Columns, read: ReadRow<'a, '_>) -> bool {
        let mut table = super::extract::ExtractedTable::default();
        let whole = self.sources.each_row(file, columns, &mut |cells| {
            table.decimal_comma = cells.decimal_comma;
            table.rows.extend([&cells.texts.join("\t"), "\n"]);
            read(cells)
        });
        self.extract.borrow_mut().0.insert(file.file.to_owned(), table);
        whole
    }
}
