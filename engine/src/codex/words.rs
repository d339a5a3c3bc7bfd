//! The tables that hold only words.

use super::Codex;
use super::sheet::{Reader, record};
use crate::units::word_enum;

word_enum! {
    WordMatch { Anywhere, Whole }
}

record! {
    pub struct BlockedWord {
        word: String = "Word",
        matching: WordMatch = "Match",
        /// It would pass a player off as staff, and is harmless in a sentence.
        names_only: bool = "Names_Only",
    }
}

impl BlockedWord {
    fn is_in(&self, word: &str) -> bool {
        let blocked = self.word.to_lowercase();
        match self.matching {
            WordMatch::Anywhere => word.contains(&blocked),
            WordMatch::Whole => word == blocked,
        }
    }

    /// Whether it has been spaced out over these words, from the first of them to the last.
    fn is_spread_over(&self, words: &[String]) -> bool {
        /// Two words that merely meet in it, as "Rabbit Chaser" do, have more letters to spare.
        const MOST_BEFORE: usize = 1;
        const MOST_AFTER: usize = 3;

        let [first, between @ .., last] = words else { return false };
        let (blocked, joined) = (self.word.to_lowercase(), words.concat());
        let is_spread = |(before, _)| {
            let after = joined.len() - before - blocked.len();
            let is_deliberate = !between.is_empty() || (before <= MOST_BEFORE && after <= MOST_AFTER);
            before < first.len() && after < last.len() && is_deliberate
        };
        match self.matching {
            WordMatch::Anywhere => joined.match_indices(&blocked).any(is_spread),
            WordMatch::Whole => joined == blocked,
        }
    }
}

impl Codex {
    /// The word filter for what players write to each other. Words are judged one by one.
    pub fn blocks_text(&self, text: &str) -> bool {
        let blocked = || self.blocked_words.iter().filter(|entry| !entry.names_only);
        words(text).any(|word| blocked().any(|entry| entry.is_in(&word)))
    }

    /// The word filter for a name, which also finds a word that has been spaced out.
    pub fn blocks_name(&self, name: &str) -> bool {
        let words: Vec<_> = words(name).filter(|word| !word.is_empty()).collect();
        let runs = || (2..=words.len()).flat_map(|length| words.windows(length));
        self.blocked_words.iter().any(|entry| {
            words.iter().any(|word| entry.is_in(word)) || runs().any(|run| entry.is_spread_over(run))
        })
    }
}

/// In lower case, with the digits inside a word read as the letters that they stand in for.
fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric()).map(|word| {
        let word = word.to_lowercase();
        let is_number = word.chars().all(|letter| letter.is_ascii_digit());
        let plain = |letter| "013457".find(letter).map_or(letter, |index| char::from(b"oieast"[index]));
        if is_number { word } else { word.chars().map(plain).collect() }
    })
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
