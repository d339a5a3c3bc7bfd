//! The reader that every parser of the grammar shares.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Percent;
use crate::units::ParseError;

/// A cell, word by word. A colon is a word of its own.
#[derive(Debug, Clone, Copy)]
pub(super) struct Words<'a> {
    whole: &'a str,
    rest: &'a str,
}

impl<'a> Words<'a> {
    /// Reads all of `text` with `read`, and refuses anything left over.
    pub fn read_all<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let mut words = Self { whole: text.trim(), rest: text.trim() };
        let value = read(&mut words)?;
        match words.rest {
            "" => Ok(value),
            extra => Err(ParseError::new(extra, "nothing more")),
        }
    }

    pub fn peek(&self) -> Option<&'a str> {
        let end = self.rest.find(|c: char| c.is_whitespace() || c == ':').unwrap_or(self.rest.len());
        // `rest` is trimmed, so an empty word means a colon or the end.
        self.rest.get(..end.max(1))
    }

    pub fn skip(&mut self) {
        self.rest = self.rest[self.peek().map_or(0, str::len)..].trim_start();
    }

    pub fn at(&self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| word.eq_ignore_ascii_case(keyword))
    }

    /// Whether the word after the next one is `keyword`.
    pub fn then_at(mut self, keyword: &str) -> bool {
        self.skip();
        self.at(keyword)
    }

    /// Takes the next word if it is `keyword`.
    pub fn eat(&mut self, keyword: &str) -> bool {
        self.take(|word| word.eq_ignore_ascii_case(keyword).then_some(())).is_some()
    }

    /// Takes the next word if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.skip();
        Some(value)
    }

    pub fn expect(&mut self, keyword: &str) -> Result<(), ParseError> {
        if self.eat(keyword) { Ok(()) } else { Err(self.error(&format!("\"{keyword}\""))) }
    }

    /// Takes one of `keywords`, and answers with it as the list spells it.
    pub fn one_of(&mut self, keywords: &[&'static str]) -> Result<&'static str, ParseError> {
        let found = keywords.iter().copied().find(|keyword| self.eat(keyword));
        found.ok_or_else(|| self.error(&format!("one of {}", keywords.join(", "))))
    }

    /// Takes a value that has a parser of its own; `noun` names it when the cell ends too soon.
    pub fn parse<T: FromStr<Err = ParseError>>(&mut self, noun: &str) -> Result<T, ParseError> {
        let value = self.peek().ok_or_else(|| self.error(noun))?.parse()?;
        self.skip();
        Ok(value)
    }

    pub fn number(&mut self, noun: &str, range: RangeInclusive<u8>) -> Result<u8, ParseError> {
        self.take(|word| word.parse().ok().filter(|number| range.contains(number)))
            .ok_or_else(|| self.error(&format!("{noun} from {} to {}", range.start(), range.end())))
    }

    /// A percentage of either sign.
    pub fn change(&mut self) -> Result<Percent, ParseError> {
        self.parse("a percentage")
    }

    /// A percentage above zero.
    pub fn gain(&mut self) -> Result<Percent, ParseError> {
        self.change_where("a percentage above 0%", |percent| percent > Percent::ZERO)
    }

    /// A part of a whole.
    pub fn share(&mut self) -> Result<Percent, ParseError> {
        self.change_where("a share above 0% and up to 100%", |percent| {
            Percent::ZERO < percent && percent <= Percent::WHOLE
        })
    }

    pub fn change_where(
        &mut self,
        noun: &str,
        fits: impl Fn(Percent) -> bool,
    ) -> Result<Percent, ParseError> {
        let before = *self;
        let percent = self.change()?;
        if fits(percent) { Ok(percent) } else { Err(before.error(noun)) }
    }

    /// The next word is not what was `expected`.
    pub fn error(&self, expected: &str) -> ParseError {
        match self.peek() {
            Some(word) => ParseError::new(word, expected),
            None => self.flaw(&format!("{expected} at the end")),
        }
    }

    /// The text as a whole is not what was `expected`.
    pub fn flaw(&self, expected: &str) -> ParseError {
        ParseError::new(self.whole, expected)
    }
}
