//! Guests, their sessions, and the one window that plays each account.

use engine::units::Time;

use super::{AccountId, Connection, Result, Store, Write};
use crate::secret::Token;

/// A token, and what it signs in to.
pub(crate) struct Session {
    pub token: Token,
    pub account: AccountId,
    /// The window that plays the account.
    pub window: Option<String>,
}

impl Store {
    /// Makes an empty account that the token signs in to.
    pub(crate) async fn add_guest(&self, token: &Token, window: Option<String>, now: Time) -> Result<()> {
        self.write(Guest { token_hash: token.hash(), window, now }).await
    }

    pub(crate) async fn session(&self, token: Token) -> Result<Option<Session>> {
        const FIND: &str =
            "SELECT id, window_id FROM sessions JOIN accounts ON id = account_id WHERE token_hash = $1";
        let found = sqlx::query_as(FIND).bind(token.hash()).fetch_optional(&self.readers).await?;
        Ok(found.map(|(id, window)| Session { token, account: AccountId(id), window }))
    }

    /// Makes this the one window that plays the account.
    pub(crate) async fn claim(&self, account: AccountId, window: String) -> Result<()> {
        self.write(Claim { account, window }).await
    }
}

struct Guest {
    token_hash: String,
    window: Option<String>,
    now: Time,
}

impl Write for Guest {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let account = add_account(transaction, self.window.clone(), self.now).await?;
        add_session(transaction, &self.token_hash, account, self.now).await
    }
}

struct Claim {
    account: AccountId,
    window: String,
}

impl Write for Claim {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let claim = sqlx::query("UPDATE accounts SET window_id = $2 WHERE id = $1");
        claim.bind(self.account.0).bind(&self.window).execute(transaction).await?;
        Ok(())
    }
}

pub(super) async fn add_account(
    transaction: &mut Connection,
    window: Option<String>,
    now: Time,
) -> Result<AccountId> {
    const ADD: &str =
        "INSERT INTO accounts (revision, window_id, created_at) VALUES (0, $1, $2) RETURNING id";
    Ok(AccountId(
        sqlx::query_scalar(ADD).bind(window).bind(now.0.cast_signed()).fetch_one(transaction).await?,
    ))
}

pub(super) async fn add_session(
    transaction: &mut Connection,
    token_hash: &str,
    account: AccountId,
    now: Time,
) -> Result<()> {
    sqlx::query("INSERT INTO sessions (token_hash, account_id, created_at) VALUES ($1, $2, $3)")
        .bind(token_hash)
        .bind(account.0)
        .bind(now.0.cast_signed())
        .execute(transaction)
        .await?;
    Ok(())
}
