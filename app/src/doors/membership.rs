//! The ways into an account and out of it, as both sides see them.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

/// The words that a player types to show that they mean it.
pub const RESET_WORD: &str = "RESET";
pub const DELETE_WORD: &str = "DELETE";
/// How long a deleted account waits before it is erased.
pub const GRACE_DAYS: u64 = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    Steam,
    Google,
    Discord,
}

impl Provider {
    pub const ALL: [Self; 3] = [Self::Steam, Self::Google, Self::Discord];

    /// Its name in paths, arguments and the store.
    pub fn word(self) -> &'static str {
        ["steam", "google", "discord"][self as usize]
    }
}

impl Display for Provider {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(["Steam", "Google", "Discord"][*self as usize])
    }
}

/// The answer to `membership`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership {
    /// The providers that this server is set up for.
    pub offered: Vec<Provider>,
    pub linked: Vec<Provider>,
    pub has_code: bool,
    /// Whether ending this session would shut the player out of something.
    pub is_only_key: bool,
    /// Whether `age` must be answered before `create`.
    pub asks_age: bool,
}

impl Membership {
    /// Whether a login would remain without this one, and some way back with it.
    pub fn can_unlink(&self, provider: Provider) -> bool {
        let linked = self.linked.iter().copied().filter(|&other| other != provider).collect();
        let rest = Self { linked, ..self.clone() };
        !rest.linked.is_empty() && rest.has_way_back()
    }

    /// Whether anything but this browser's cookie opens the account.
    pub fn has_way_back(&self) -> bool {
        self.has_code || self.linked.iter().any(|provider| self.offered.contains(provider))
    }
}

/// The answer to `consequences`: what each ending would do to this account.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Consequences {
    pub reset: Parting,
    pub deletion: Parting,
    /// When an account that is deleted now would be erased, in words.
    pub erased_on: String,
}

/// Two lists in words, such as "3 creatures, 120 Ichor and your settings". Either may be empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parting {
    pub goes: String,
    pub stays: String,
}

/// Its JSON names the cause under `error`, and its text is what the player is shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "error", rename_all = "snake_case")]
pub enum Denial {
    #[error("Answer the age question first.")]
    AgeUnanswered,
    #[error("Your age is not being asked.")]
    AgeNotAsked,
    #[error("Sorry, you cannot have an account here. Nothing about you has been kept.")]
    TooYoung,
    #[error("That code opens no account. Check it, and try again.")]
    WrongCode,
    #[error("Too many codes have been tried from here. Try again in {minutes} min.")]
    TooManyGuesses { minutes: u64 },
    #[error("This browser holds the only key to your account. Make a recovery code first.")]
    NoWayBack,
    #[error("This server does not offer {provider}.")]
    NotOffered { provider: Provider },
    #[error("{provider} is not linked.")]
    NotLinked { provider: Provider },
    #[error("The last login cannot be unlinked.")]
    LastLogin,
    #[error("Type {word} to confirm.")]
    Unconfirmed { word: String },
    #[error("You asked for this account to be deleted. It will be erased within {hours} h.")]
    Leaving { hours: u64 },
}

impl Denial {
    pub fn unless_typed(word: &str, typed: &str) -> Result<(), Self> {
        if typed.trim().eq_ignore_ascii_case(word) {
            Ok(())
        } else {
            Err(Self::Unconfirmed { word: word.into() })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_that_the_server_no_longer_offers_is_no_way_back() {
        let (offered, linked) = (vec![Provider::Google], vec![Provider::Steam, Provider::Google]);
        let membership = Membership { offered, linked, ..Membership::default() };
        assert!(membership.can_unlink(Provider::Steam) && !membership.can_unlink(Provider::Google));
        assert!(Membership { has_code: true, ..membership }.can_unlink(Provider::Google));
    }
}
