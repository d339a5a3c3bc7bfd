//! The secrets: the game's own, each session's, and recovery codes.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use engine::dice::Dice;
use sha2::{Digest, Sha256};
use store::{AccountId, Token};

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

    pub(crate) fn runs_key(&self) -> [u8; 32] {
        self.derive("runs", &[])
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

    /// Stands for an account in telemetry.
    pub(crate) fn analytics_id(&self, account: AccountId) -> String {
        hex::encode(&self.derive("analytics", &account.0.to_le_bytes())[..12])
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

/// Twenty characters of five bits each, which are too many to guess even against a stolen hash.
pub(crate) struct RecoveryCode(Vec<char>);

impl RecoveryCode {
    /// Crockford's, which leaves out the letters that look like digits.
    const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    const LENGTH: usize = 20;
    const GROUP: usize = 5;

    pub fn random() -> Result<Self, getrandom::Error> {
        let letters = random_bytes()?.map(|byte| char::from(Self::ALPHABET[usize::from(byte % 32)]));
        Ok(Self(letters[..Self::LENGTH].to_vec()))
    }

    /// Forgives case, spacing and lookalikes.
    pub fn read(typed: &str) -> Self {
        let letters = typed.chars().filter(char::is_ascii_alphanumeric).map(|letter| {
            match letter.to_ascii_uppercase() {
                'O' => '0',
                'I' | 'L' => '1',
                letter => letter,
            }
        });
        Self(letters.collect())
    }

    pub fn hash(&self) -> String {
        Token(self.0.iter().collect()).hash()
    }
}

impl Display for RecoveryCode {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let groups: Vec<String> = self.0.chunks(Self::GROUP).map(String::from_iter).collect();
        f.write_str(&groups.join("-"))
    }
}

fn random_bytes() -> Result<[u8; 32], getrandom::Error> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)?;
    Ok(bytes)
}
