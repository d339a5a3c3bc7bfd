//! Challenge codes.

use std::str::FromStr;

use super::Foul;
use crate::dice::Dice;

/// Without the letters and digits that are taken for one another.
const ALPHABET: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    pub const LENGTH: usize = 6;

    pub fn roll(dice: &mut Dice) -> Self {
        Self((0..Self::LENGTH).map(|_| char::from(ALPHABET[dice.below(ALPHABET.len())])).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Code {
    type Err = Foul;

    fn from_str(typed: &str) -> Result<Self, Foul> {
        let code: String = typed.chars().filter(|&letter| !letter.is_whitespace() && letter != '-').collect();
        let is_code = code.len() == Self::LENGTH && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_code.then(|| Self(code.to_ascii_uppercase())).ok_or(Foul::BadCode)
    }
}
