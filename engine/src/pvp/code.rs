//! Challenge codes.

use std::str::FromStr;

use crate::dice::Dice;
use crate::refusal::{CODE_LENGTH, PvpError};

/// Without the letters and digits that are taken for one another.
const ALPHABET: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    pub fn roll(dice: &mut Dice) -> Self {
        Self((0..CODE_LENGTH).map(|_| char::from(ALPHABET[dice.below(ALPHABET.len())])).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Code {
    type Err = PvpError;

    fn from_str(typed: &str) -> Result<Self, PvpError> {
        let code: String = typed.chars().filter(|&letter| !letter.is_whitespace() && letter != '-').collect();
        let is_code = code.len() == CODE_LENGTH && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_code.then(|| Self(code.to_ascii_uppercase())).ok_or(PvpError::BadCode)
    }
}
