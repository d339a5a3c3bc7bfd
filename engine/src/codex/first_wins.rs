//! `first_win_drops.csv`: what the first wild wins are sure to pay.

use std::str::FromStr;

use super::Catalog;
use super::sheet::{Reader, record};
use crate::codex::Consumable;
use crate::units::{ItemId, ParseError};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grant {
    /// An egg of the battle's commonest foe.
    Egg,
    Consumable(Consumable),
    OneOf(Vec<ItemId>),
    /// One of these that no earlier win has given.
    Other(Vec<ItemId>),
}

impl FromStr for Grant {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Ok(consumable) = text.parse() {
            return Ok(Self::Consumable(consumable));
        }
        let lower = text.to_ascii_lowercase();
        let words: Vec<_> = lower.split_whitespace().collect();
        let ids = |words: &[&str]| words.iter().map(|word| word.parse()).collect::<Result<_, _>>();
        match words.as_slice() {
            [] | ["other"] => Err(ParseError::new(text, "egg, a consumable, or item IDs")),
            ["egg"] => Ok(Self::Egg),
            ["other", rest @ ..] => ids(rest).map(Self::Other),
            all => ids(all).map(Self::OneOf),
        }
    }
}

record! {
    pub struct FirstWinDrop {
        win: u32 = "Win",
        grant: Grant = "Grant",
    }
}

pub(super) fn load<'a>(reader: &'a Reader<'a>, catalog: Option<&Catalog>) -> Option<Vec<FirstWinDrop>> {
    let table = reader
        .table("first_win_drops.csv")
        .keyed("Grant", |drop: &FirstWinDrop| (drop.win, drop.grant.clone()));
    for drop in table.iter() {
        if let Grant::OneOf(ids) | Grant::Other(ids) = &drop.grant {
            for &id in ids {
                drop.found(catalog?.base(id), "Grant", format_args!("there is no {id}"));
            }
        }
    }
    table.into_values()
}
