//! Guests, their sessions, and the one window that plays each account.

use engine::units::Time;
use sqlx::FromRow;

use crate::{AccountId, Connection, Result, Store, Token, Write};

pub(super) const FIND: &str = "SELECT id, window_id, age_band, erase_at, asked.column1 FROM (VALUES ..) AS asked \
    JOIN sessions ON token_hash = asked.column2 JOIN accounts ON id = account_id";

/// A token, and what it signs in to.
pub struct Session {
    pub token: Token,
    pub account: AccountId,
    /// The window that plays the account.
    pub window: Option<String>,
    pub has_told_age: bool,
    /// When the account will be erased, if its player has deleted it.
    pub erase_at: Option<Time>,
}

impl Store {
    /// Makes an empty account that the token signs in to.
    pub async fn add_guest(&self, token: &Token, window: Option<String>, now: Time) -> Result<()> {
        self.write(Guest { token_hash: token.hash(), window, now }).await
    }

    pub async fn session(&self, token: Token) -> Result<Option<Session>> {
        let Some(row) = self.sessions.find(vec![token.hash().into()]).await? else { return Ok(None) };
        let (id, window, age_band, erase_at): (_, _, Option<String>, Option<i64>) = FromRow::from_row(&row)?;
        let erase_at = erase_at.map(|at| Time(at.cast_unsigned()));
        Ok(Some(Session {
            token,
            account: AccountId(id),
            window,
            has_told_age: age_band.is_some(),
            erase_at,
        }))
    }

    /// Makes this the one window that plays the account.
    pub async fn claim(&self, account: AccountId, window: String) -> Result<()> {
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
    const ADD: &str = "INSERT INTO accounts (revision, window_id, created_at, archived_at) VALUES (0, $1, $2, $2) RETURNING id";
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
