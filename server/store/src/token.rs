//! Session tokens.

use sha2::{Digest, Sha256};

/// What a session cookie holds. Only its hash is stored, so a copy of the database signs no one in.
#[derive(Clone)]
pub struct Token(pub String);

impl Token {
    pub fn random() -> Result<Self, getrandom::Error> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes)?;
        Ok(Self(hex::encode(bytes)))
    }

    pub fn hash(&self) -> String {
        hex::encode(Sha256::digest(&self.0))
    }
}
