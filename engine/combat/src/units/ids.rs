//! IDs. They are stored as the codex writes them, never as a position in a table, so a save
//! outlives a reordered codex.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use super::{ParseError, Stage, serde_as_text};

/// One creature, egg or item of one account. A uid is never used twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Uid(pub u32);

impl Display for Uid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A line of three forms. Line k owns `DFMC-(3k-2)` to `DFMC-(3k)`, and is written as the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineId(u16);

impl LineId {
    pub const FIRST: Self = Self(0);

    /// The first `count` lines of the roster.
    pub fn first(count: u16) -> impl Iterator<Item = Self> {
        (0..count).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn form(self, stage: Stage) -> FormId {
        FormId { line: self, stage }
    }
}

impl Display for LineId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.form(Stage::MIN).fmt(f)
    }
}

impl FromStr for LineId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(|form: FormId| form.line)
    }
}

/// One stage of one line, written `DFMC-001`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FormId {
    pub line: LineId,
    pub stage: Stage,
}

impl FormId {
    pub const fn number(self) -> usize {
        self.line.index() * Stage::COUNT + self.stage.index() + 1
    }
}

impl Display for FormId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "DFMC-{:03}", self.number())
    }
}

impl FromStr for FormId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let index = number_after("DFMC-", text)
            .and_then(|number| number.checked_sub(1))
            .ok_or_else(|| ParseError::new(text, "a creature ID such as DFMC-001"))?;
        Ok(LineId(index / 3).form(Stage::clamped(i64::from(index % 3) + 1)))
    }
}

/// One tier of one item family, written `ITM-0472`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(u16);

impl Display for ItemId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "ITM-{:04}", self.0)
    }
}

impl FromStr for ItemId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        number_after("ITM-", text)
            .map(Self)
            .ok_or_else(|| ParseError::new(text, "an item ID such as ITM-0472"))
    }
}

/// A class line, known by a lower-case key such as `warrior`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(ArrayString<16>);

impl Display for ClassId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for ClassId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ArrayString::from(&text.to_ascii_lowercase())
            .ok()
            .filter(|key| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase()))
            .map(Self)
            .ok_or_else(|| ParseError::new(text, "a class such as warrior"))
    }
}

serde_as_text!(LineId, FormId, ItemId, ClassId);

fn number_after(prefix: &str, text: &str) -> Option<u16> {
    let (head, digits) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then(|| digits.parse().ok())?
}
