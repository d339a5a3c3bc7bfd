//! From cells to values.

use super::Cells;
use crate::effect::{Anti, Condition, Effect, Passive, PassiveKind, Signature, Synergy};
use crate::units::*;

/// A value held in one cell.
pub(crate) trait Cell: Sized {
    fn parse(text: &str, decimal_comma: bool) -> Result<Self, ParseError>;
}

/// A value held in one cell, or in a run of columns that share a prefix.
pub(crate) trait Field: Sized {
    /// Whether a table that lacks its columns is refused.
    const REQUIRED: bool = true;

    fn columns(name: &str) -> Vec<String>;
    fn read(cells: &Cells, name: &str) -> Option<Self>;
}

impl<T: Cell> Field for T {
    fn columns(name: &str) -> Vec<String> {
        vec![name.to_owned()]
    }

    fn read(cells: &Cells, name: &str) -> Option<Self> {
        T::parse(&cells.text(name), cells.decimal_comma)
            .map_err(|error| cells.place().report(Some(name), &error))
            .ok()
    }
}

fn read_run<T: Cell, const N: usize>(cells: &Cells, columns: &[String]) -> Option<[T; N]> {
    super::all(columns.iter().map(|column| T::read(cells, column)))?.try_into().ok()
}

/// Numbered columns: `Move_1`, `Move_2` and so on.
impl<T: Cell, const N: usize> Field for [T; N] {
    fn columns(prefix: &str) -> Vec<String> {
        (1..=N).map(|number| format!("{prefix}{number}")).collect()
    }

    fn read(cells: &Cells, prefix: &str) -> Option<Self> {
        read_run(cells, &Self::columns(prefix))
    }
}

macro_rules! column_per {
    ($($table:ident: $key:ty),+) => {$(
        impl<T: Cell> Field for $table<T> {
            fn columns(prefix: &str) -> Vec<String> {
                <$key>::ALL.iter().map(|key| format!("{prefix}{key}")).collect()
            }

            fn read(cells: &Cells, prefix: &str) -> Option<Self> {
                read_run(cells, &Self::columns(prefix)).map(Self)
            }
        }
    )+};
}
column_per!(ByGrade: Grade, ByRarity: Rarity);

/// `12` for a whole number that a cell's format has turned into `12.0` or `1.20E+01`. `12.000` is
/// left alone, since that may be twelve thousand.
fn plain_digits(text: &str) -> Option<String> {
    let (_, decimals) = text.split_once(['.', ','])?;
    let number: f64 = text.replace(',', ".").parse().ok()?;
    (decimals.len() != 3 && number.fract() == 0.0).then(|| number.to_string())
}

/// Makes a `FromStr` type readable from a cell.
macro_rules! parsed_cells {
    ($($kind:ty),+ $(,)?) => {$(
        impl Cell for $kind {
            fn parse(text: &str, _: bool) -> Result<Self, ParseError> {
                plain_digits(text).as_deref().unwrap_or(text).parse()
            }
        }
    )+};
}
parsed_cells!(Anti, Condition, Effect, Passive, PassiveKind, Signature, Synergy);
parsed_cells!(
    Axis, ClassId, Currency, Floor, FormId, Grade, ItemId, Level, PenNumber, Rarity, Stage, Stat, System,
    Tier, Type, Vfx
);
parsed_cells!(
    crate::codex::Boon,
    crate::codex::Cadence,
    crate::codex::Category,
    crate::codex::Deed,
    crate::codex::Feat,
    crate::codex::Gift,
    crate::codex::Grant,
    crate::codex::ItemSlot,
    crate::codex::Ready,
    crate::codex::RewardKind,
    crate::codex::RunFoes,
    crate::codex::RunParty,
    crate::codex::RunPrize,
    crate::codex::Scope,
    crate::codex::Steps,
    crate::codex::Theme,
    crate::codex::WordMatch,
);
parsed_cells!(
    crate::codex::Colour,
    crate::codex::Motion,
    crate::codex::MoveSound,
    crate::codex::Sound,
    crate::codex::Stance,
    crate::codex::Slug,
    crate::codex::Tint,
    crate::codex::Music,
    crate::codex::Wave,
    crate::codex::Weather,
);

macro_rules! whole_number_cells {
    ($($kind:ty),+) => {$(
        impl Cell for $kind {
            fn parse(text: &str, _: bool) -> Result<Self, ParseError> {
                plain_digits(text).as_deref().unwrap_or(text).parse().map_err(|_| {
                    let (min, max) = (Self::MIN, Self::MAX);
                    ParseError::new(text, format!("a whole number from {min} to {max}, in plain digits"))
                })
            }
        }
    )+};
}
whole_number_cells!(i8, u8, u16, u32);

/// No figure in the game is negative or anywhere near this, and the bound keeps every product finite.
const LARGEST_NUMBER: f64 = 1e9;

impl Cell for f64 {
    fn parse(text: &str, decimal_comma: bool) -> Result<Self, ParseError> {
        if text.contains(',') && (!decimal_comma || text.contains('.')) {
            let expected = "a number with one decimal mark (here a comma could mean decimals or thousands)";
            return Err(ParseError::new(text, expected));
        }
        if decimal_comma && could_be_thousands(text) {
            let expected = "a number that cannot be misread (here its mark could mean decimals or thousands; \
                drop the mark, or add a 0 to the decimals)";
            return Err(ParseError::new(text, expected));
        }
        let number =
            text.replace(',', ".").parse().ok().filter(|number| (0.0..=LARGEST_NUMBER).contains(number));
        number.ok_or_else(|| ParseError::new(text, format!("a number from 0 to {LARGEST_NUMBER}")))
    }
}

/// `1.440` or `12,500`, in a file that does not say which mark is the decimal one.
fn could_be_thousands(text: &str) -> bool {
    text.split_once(['.', ',']).is_some_and(|(whole, rest)| {
        whole.parse().is_ok_and(|whole: u16| (1..1000).contains(&whole))
            && rest.len() == 3
            && rest.bytes().all(|byte| byte.is_ascii_digit())
    })
}

impl Cell for bool {
    fn parse(text: &str, _: bool) -> Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "yes" | "true" => Ok(true),
            "no" | "false" => Ok(false),
            _ => Err(ParseError::new(text, "yes or no")),
        }
    }
}

impl Cell for String {
    fn parse(text: &str, _: bool) -> Result<Self, ParseError> {
        if text.is_empty() { Err(ParseError::new(text, "some text")) } else { Ok(text.to_owned()) }
    }
}

impl<T: Cell> Cell for Option<T> {
    fn parse(text: &str, decimal_comma: bool) -> Result<Self, ParseError> {
        (!text.is_empty()).then(|| T::parse(text, decimal_comma)).transpose()
    }
}

/// A cell whose whole column a table may leave out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Omissible<T>(pub Option<T>);

impl<T: Cell> Field for Omissible<T> {
    const REQUIRED: bool = false;

    fn columns(name: &str) -> Vec<String> {
        T::columns(name)
    }

    fn read(cells: &Cells, name: &str) -> Option<Self> {
        Option::read(cells, name).map(Self)
    }
}

/// A share of a draw. An empty cell is 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Weight(pub f64);

impl Cell for Weight {
    fn parse(text: &str, decimal_comma: bool) -> Result<Self, ParseError> {
        Ok(Self(Option::parse(text, decimal_comma)?.unwrap_or(0.0)))
    }
}

impl From<Weight> for f64 {
    fn from(weight: Weight) -> Self {
        weight.0
    }
}

/// A cell whose type depends on another cell of its row.
#[derive(Debug, Clone)]
pub(crate) struct Text {
    text: String,
    decimal_comma: bool,
}

impl Text {
    pub fn parse_as<T: Cell>(&self) -> Result<T, ParseError> {
        T::parse(&self.text, self.decimal_comma)
    }
}

impl Cell for Text {
    fn parse(text: &str, decimal_comma: bool) -> Result<Self, ParseError> {
        Ok(Self { text: text.to_owned(), decimal_comma })
    }
}
