//! The doors for the account itself: sign-in, recovery codes, sign-out, reset and deletion.

use serde::{Deserialize, Serialize};

use crate::declare::doors;
use crate::error::DoorError;
use crate::provider::Provider;

/// The words that a player types to show that they mean it.
pub const RESET_WORD: &str = "RESET";
pub const DELETE_WORD: &str = "DELETE";
/// How long a deleted account waits before it is erased.
pub const GRACE_DAYS: u64 = 7;

/// The answer to `membership`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AccountAccess {
    /// The providers that this server is set up for.
    pub offered: Vec<Provider>,
    pub linked: Vec<Provider>,
    pub has_code: bool,
    /// Whether this session is the only way to sign in to something that the player would lose.
    pub is_only_key: bool,
    /// Whether `age` must be answered before `create`.
    pub asks_age: bool,
}

impl AccountAccess {
    /// Whether a login would remain without this one, and the player could still sign in.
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

/// The answer to `consequences`: what a reset and a deletion would each do to this account.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Consequences {
    pub reset: GoesAndStays,
    pub deletion: GoesAndStays,
    /// When an account that is deleted now would be erased, in words.
    pub erased_on: String,
}

/// Two lists in words, such as "3 creatures, 120 Ichor and your settings". Either may be empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GoesAndStays {
    pub goes: String,
    pub stays: String,
}

doors! {
    AccountApi {}

    Retried fn membership() -> AccountAccess;
    SentOnce fn age(years: u8) -> ();
    /// Answers a new code, which takes the place of the last.
    SentOnce fn recovery_code() -> String;
    /// With `make_code`, an account that this leaves without a key gets a recovery code, which is the answer.
    SentOnce fn recover(code: String, #[server(default)] make_code: bool) -> Option<String>;
    /// Answers the provider's address, for the browser to go to. The desktop shell opens it in the
    /// system's browser, and listens for the provider's answer on `loopback_port`.
    SentOnce fn sign_in(provider: Provider, #[server(default)] loopback_port: Option<u16>) -> String;
    SentOnce fn unlink(provider: Provider) -> ();
    SentOnce fn sign_out(#[server(default)] everywhere: bool) -> ();
    SentOnce fn consequences() -> Consequences;
    SentOnce fn reset(request_id: String, confirm: String) -> ();
    SentOnce fn delete_account(confirm: String) -> ();
    SentOnce fn keep_account() -> ();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_that_the_server_no_longer_offers_is_no_way_back() {
        let (offered, linked) = (vec![Provider::Google], vec![Provider::Steam, Provider::Google]);
        let membership = AccountAccess { offered, linked, ..AccountAccess::default() };
        assert!(membership.can_unlink(Provider::Steam) && !membership.can_unlink(Provider::Google));
        assert!(AccountAccess { has_code: true, ..membership }.can_unlink(Provider::Google));
    }
}
