//! The tables that hold only words.

use super::sheet::{Reader, record};
use crate::units::word_enum;

word_enum! {
    WordMatch { Anywhere, Whole }
}

record! {
    pub struct BlockedWord {
        word: String = "Word",
        matching: WordMatch = "Match",
    }
}

record! {
    struct Tip {
        number: u16 = "Number",
        text: String = "Tip",
    }
}

pub(super) fn load_blocked<'a>(reader: &'a Reader<'a>) -> Option<Vec<BlockedWord>> {
    reader.table("blocked_words.csv").keyed("Word", |row: &BlockedWord| row.word.clone()).into_values()
}

pub(super) fn load_tips<'a>(reader: &'a Reader<'a>) -> Option<Vec<String>> {
    let tips = reader.table("tips.csv").keyed("Number", |tip: &Tip| tip.number).into_values()?;
    Some(tips.into_iter().map(|tip| tip.text).collect())
}
