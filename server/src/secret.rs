//! The two kinds of secret: the game's own, and each session's.

use std::str::FromStr;

use engine::dice::Dice;
use sha2::{Digest, Sha256};

use crate::store::AccountId;

/// Every roll of one game grows from this. It never leaves the server.
#[derive(Clone, Copy)]
pub struct Secret([u8; 32]);

impl Secret {
    pub const fn new(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    pub fn random() -> Result<Self, getrandom::Error> {
        random_bytes().map(Self)
    }

    pub(crate) fn to_hex(self) -> String {
        hex::encode(self.0)
    }

    pub(crate) fn account_key(&self, account: AccountId) -> [u8; 32] {
        self.derive("account", &account.0.to_le_bytes())
    }

    /// For matchmaking and challenge codes. Each `occasion` has rolls of its own.
    pub(crate) fn arena_dice(&self, account: AccountId, occasion: u64) -> Dice {
        Dice::keyed(self.derive("arena", &account.0.to_le_bytes()), occasion)
    }

    /// Names the match that an account began at a revision. JavaScript holds it exactly.
    pub(crate) fn match_id(&self, account: AccountId, revision: u64) -> i64 {
        let mut dice = Dice::keyed(self.derive("match id", &account.0.to_le_bytes()), revision);
        (dice.seed().0 >> (u64::BITS - f64::MANTISSA_DIGITS)).cast_signed()
    }

    pub(crate) fn match_key(&self, id: i64) -> [u8; 32] {
        self.derive("match key", &id.to_le_bytes())
    }

    /// Nobody can guess it, and sharing one battle twice gives the same.
    pub(crate) fn replay_id(&self, account: AccountId, recording: &[u8]) -> String {
        hex::encode(&self.derive("replay", &[&account.0.to_le_bytes(), recording].concat())[..10])
    }

    /// Tells this game from others, and says nothing of the secret.
    pub(crate) fn public_tag(&self) -> String {
        hex::encode(&self.derive("tag", &[])[..4])
    }

    fn derive(&self, purpose: &str, subject: &[u8]) -> [u8; 32] {
        Sha256::new().chain_update(self.0).chain_update(purpose).chain_update(subject).finalize().into()
    }
}

impl FromStr for Secret {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

/// What a session cookie holds. Only its hash is stored, so a copy of the database signs no one in.
#[derive(Clone)]
pub(crate) struct Token(pub String);

impl Token {
    pub fn random() -> Result<Self, getrandom::Error> {
        random_bytes().map(hex::encode).map(Self)
    }

    pub fn hash(&self) -> String {
        hex::encode(Sha256::digest(&self.0))
    }
}

fn random_bytes() -> Result<[u8; 32], getrandom::Error> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)?;
    Ok(bytes)
}
