//! The errors that a door can return.

use std::fmt::Display;
use std::time::Duration;

use engine::refusal::Refusal;
use leptos::server_fn::codec::JsonEncoding;
use leptos::server_fn::error::{FromServerFnError, ServerFnErrorErr};
use serde::{Deserialize, Serialize};

use crate::provider::Provider;

/// Its JSON names the cause under `error`, and its text is what the player is shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "error", rename_all = "snake_case")]
pub enum DoorError {
    #[error("You are not signed in. Reload the page.")]
    NoSession,
    #[error(
        "The game needs a cookie to know you by, and this browser did not keep it. Allow cookies for this site, then reload."
    )]
    NoCookies,
    #[error("The game is open in another window. Only one plays at a time.")]
    Superseded,
    #[error("The request could not be read: {cause}.")]
    Malformed { cause: String },
    #[error("The request is larger than {limit} bytes.")]
    TooLarge { limit: usize },
    #[error("The request must be sent as application/json.")]
    NotJson,
    #[error("A door takes only POST requests.")]
    NotPost,
    #[error("The request came from another site.")]
    ForeignOrigin,
    #[error("That request_id was already used for a different request.")]
    ReusedRequestId,
    #[error("The game has been updated, and this price may have changed. Reload to see it.")]
    Repriced,
    #[error("Too many requests. Try again in {seconds} s.")]
    RateLimited { seconds: u64 },
    #[error("The server is full. Try again in {seconds} s.")]
    Busy { seconds: u64 },
    #[error("The tower is read-only {cause}. Nothing is lost.")]
    ReadOnly { cause: ReadOnlyCause },
    #[error("The tower is closed while its keepers work. Nothing is lost.")]
    Closed,
    #[error("This account is locked, and cannot be played. {reason}")]
    AccountLocked { reason: String },
    #[error(
        "Part of this account's save cannot be read, so it cannot be played. Nothing has been overwritten. Ask whoever runs this server to mend account {account}."
    )]
    AccountDamaged { account: i64 },
    #[error("This server has blocked your address.")]
    AddressBlocked,
    #[error("This account is banned. {reason}")]
    Banned { reason: String },
    #[error("A report needs a {part} of 1 to {longest} characters.")]
    #[serde(rename = "bad_letter")]
    BadReport { part: String, longest: usize },
    #[error("You have sent many reports in the last hour. Send this one later.")]
    TooManyReports,
    #[error("There is no such door.")]
    UnknownDoor,
    #[error("The server cannot be reached.")]
    Unreachable,
    #[error("The server's answer could not be read. Reload the page.")]
    Outdated,
    #[error("Something went wrong on the server. Try again in a moment.")]
    Internal,
    #[error(transparent)]
    #[serde(untagged)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    #[serde(untagged)]
    Denied(#[from] AccountError),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum ReadOnlyCause {
    #[error("while its keepers work")]
    Ordered,
    #[error("because its published tables no longer load, until its keepers choose which to play by")]
    Edition,
}

impl DoorError {
    pub fn malformed(cause: impl Display) -> Self {
        // A cause may quote the request, which can be long.
        const LONGEST_CAUSE: usize = 200;
        Self::Malformed { cause: cause.to_string().chars().take(LONGEST_CAUSE).collect() }
    }

    /// How long the server asks to be left alone before the same request is sent again.
    pub fn retry_after(&self) -> Option<Duration> {
        match *self {
            Self::RateLimited { seconds } | Self::Busy { seconds } => Some(Duration::from_secs(seconds)),
            Self::Refused(Refusal::TooSoon { millis }) => Some(Duration::from_millis(millis)),
            _ => None,
        }
    }

    /// Whether an admin has done it, and so can undo it.
    pub fn can_be_lifted(&self) -> bool {
        matches!(self, Self::Banned { .. } | Self::AddressBlocked)
    }

    /// Whether a page that meets it can play no more until it is reloaded.
    pub fn is_fatal(&self) -> bool {
        self.can_be_lifted()
            || matches!(
                self,
                Self::Superseded
                    | Self::NoSession
                    | Self::NoCookies
                    | Self::AccountDamaged { .. }
                    | Self::Outdated
                    | Self::Denied(AccountError::Leaving { .. } | AccountError::TooYoung)
            )
    }

    /// Whether the same request, under the same id, may yet succeed.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Unreachable | Self::Internal | Self::Busy { .. } | Self::ReadOnly { .. } | Self::Closed
        )
    }
}

/// Its JSON names the cause under `error`, and its text is what the player is shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "error", rename_all = "snake_case")]
pub enum AccountError {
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

impl AccountError {
    pub fn unless_typed(word: &str, typed: &str) -> Result<(), Self> {
        if typed.trim().eq_ignore_ascii_case(word) {
            Ok(())
        } else {
            Err(Self::Unconfirmed { word: word.into() })
        }
    }
}

impl FromServerFnError for DoorError {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        match error {
            ServerFnErrorErr::Deserialization(cause) => Self::malformed(cause),
            _ => Self::Internal,
        }
    }
}
