//! Reads CSV as spreadsheets save it, and collects every fault with its place.

mod cell;
#[cfg(not(target_family = "wasm"))]
mod difference;
mod extract;
mod fault;
#[cfg(not(target_family = "wasm"))]
mod grid;
mod row;
#[cfg(not(target_family = "wasm"))]
mod source;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Deref;

pub(crate) use cell::{Cell, Field, Text};
pub use cell::{Omissible, Weight};
#[cfg(not(target_family = "wasm"))]
pub use difference::{CellChange, difference, formulas, is_formula};
pub use extract::Extract;
pub use fault::{Fault, Faults};
pub(crate) use row::{Cells, Columns, ReadRow, Tables};
#[cfg(not(target_family = "wasm"))]
pub use source::Sources;

use crate::units::ParseError;

/// A typed row. Declare one with [`record!`].
pub(crate) trait Record: Sized {
    fn columns() -> Columns;
    fn read(cells: &Cells) -> Option<Self>;
}

/// Declares a struct and the column that each of its fields is read from. Every cell of a row is
/// read before any is given up on, so that one pass reports them all.
macro_rules! record {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $kind:ty = $column:literal),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone)]
        $vis struct $name { $($(#[$field_meta])* pub $field: $kind),+ }

        impl $crate::codex::sheet::Record for $name {
            fn columns() -> $crate::codex::sheet::Columns {
                let mut columns = $crate::codex::sheet::Columns::default();
                $(columns.add::<$kind>($column);)+
                columns
            }

            fn read(cells: &$crate::codex::sheet::Cells) -> Option<Self> {
                $(let $field = <$kind as $crate::codex::sheet::Field>::read(cells, $column);)+
                Some(Self { $($field: $field?),+ })
            }
        }
    };
}
pub(crate) use record;

/// Reads tables and keeps their faults. A loader that answers `None` has left a fault here.
pub(crate) struct Reader<'a> {
    tables: &'a dyn Tables,
    faults: RefCell<Faults>,
    opened: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Reader<'a> {
    /// Runs `load`, and answers its result only if nothing was found wrong.
    pub fn run<T>(
        tables: &'a dyn Tables,
        known: &[Fault],
        load: impl FnOnce(&Self) -> Option<T>,
    ) -> Result<T, Faults> {
        let reader = Self { tables, faults: RefCell::default(), opened: RefCell::default() };
        known.iter().for_each(|fault| reader.faults.borrow_mut().add(fault.clone()));
        let loaded = load(&reader);
        let faults = reader.faults.into_inner();
        loaded.filter(|_| faults.count() == 0).ok_or(faults)
    }

    /// The files asked for so far.
    pub fn opened(&self) -> Vec<&'static str> {
        self.opened.borrow().iter().copied().collect()
    }

    pub fn table<T: Record>(&'a self, file: &'static str) -> Table<'a, T> {
        self.opened.borrow_mut().insert(file);
        let mut table =
            Table { file: Place { reader: self, file, row: None }, rows: Vec::new(), whole: false };
        table.whole = self.tables.each_row(table.file, &T::columns(), &mut |cells| {
            T::read(cells).map(|record| table.rows.push(Row { place: cells.place(), record })).is_some()
        });
        table
    }
}

/// A file, or a row of one, that a fault can be pinned on.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    reader: &'a Reader<'a>,
    file: &'static str,
    row: Option<u64>,
}

impl Place<'_> {
    fn report(self, column: Option<&str>, reason: &dyn Display) {
        let fault =
            Fault { row: self.row, column: column.map(str::to_owned), ..Fault::in_file(self.file, reason) };
        self.reader.faults.borrow_mut().add(fault);
    }
}

pub(crate) struct Row<'a, T> {
    place: Place<'a>,
    record: T,
}

impl<T> Row<'_, T> {
    pub fn fault(&self, column: &str, reason: impl Display) {
        self.place.report(Some(column), &reason);
    }

    pub fn require(&self, holds: bool, column: &str, reason: impl Display) {
        if !holds {
            self.fault(column, reason);
        }
    }

    /// Passes on what a cell refers to, or reports that it refers to nothing.
    pub fn found<U>(&self, target: Option<U>, column: &str, reason: impl Display) -> Option<U> {
        self.require(target.is_some(), column, reason);
        target
    }

    pub fn parsed<U>(&self, result: Result<U, ParseError>, column: &str) -> Option<U> {
        result.map_err(|error| self.fault(column, error)).ok()
    }
}

impl<T> Deref for Row<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.record
    }
}

/// The rows of one file that could be read.
pub(crate) struct Table<'a, T> {
    file: Place<'a>,
    rows: Vec<Row<'a, T>>,
    /// Whether every row could be read. Counting the rows of a broken table would only echo its faults.
    whole: bool,
}

impl<'a, T> Table<'a, T> {
    pub fn fault(&self, reason: impl Display) {
        self.file.report(None, &reason);
    }

    pub fn require(&self, holds: bool, reason: impl Display) {
        if !holds {
            self.fault(reason);
        }
    }

    /// Sorts by a key that no two rows may share, so that row order never matters.
    pub fn keyed<K: Ord>(mut self, column: &str, key: impl Fn(&T) -> K) -> Self {
        // This sort is compiled for each type of key, not of row, which keeps the WASM small.
        self.rows.sort_by_cached_key(|row| key(row));
        self.rows.dedup_by(|later, first| {
            let repeated = key(later) == key(first);
            if repeated {
                later.fault(column, format_args!("repeats row {}", first.place.row.unwrap_or_default()));
            }
            repeated
        });
        self
    }

    /// Sorts by a key and requires exactly one row for each of `expected`, so that the key can
    /// index the rows.
    pub fn covering<K: Ord + Display>(
        self,
        column: &str,
        expected: impl IntoIterator<Item = K>,
        key: impl Fn(&T) -> K,
    ) -> Self {
        let mut table = self.keyed(column, &key);
        let expected: Vec<K> = expected.into_iter().collect();
        let mut whole = table.whole;
        for row in table.rows.iter().filter(|row| !expected.contains(&key(row))) {
            row.fault(column, format_args!("{} does not belong in this table", key(row)));
            whole = false;
        }
        for wanted in expected.iter().filter(|_| table.whole) {
            if table.rows.binary_search_by(|row| key(row).cmp(wanted)).is_err() {
                table.file.report(Some(column), &format_args!("there is no row for {wanted}"));
                whole = false;
            }
        }
        table.whole = whole;
        table
    }

    pub fn whole(&self) -> Option<&[Row<'a, T>]> {
        self.whole.then_some(&self.rows)
    }

    pub fn into_values(self) -> Option<Vec<T>> {
        self.whole.then(|| self.rows.into_iter().map(|row| row.record).collect())
    }
}

impl<'a, T> Deref for Table<'a, T> {
    type Target = [Row<'a, T>];

    fn deref(&self) -> &Self::Target {
        &self.rows
    }
}

/// Like collecting into an `Option`, but visits every item so that each reports its own faults.
pub(crate) fn all<T>(items: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    let visited: Vec<_> = items.into_iter().collect();
    visited.into_iter().collect()
}
