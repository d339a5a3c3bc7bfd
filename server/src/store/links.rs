//! Sign-in links.

use engine::units::Time;
use sqlx::SqliteConnection;

use super::writer::{Write, add_session};
use super::{AccountId, Result, Store, StoreError};
use crate::secret::Token;

impl Store {
    /// Makes an empty account that the link signs in to.
    pub(crate) async fn add_linked_account(
        &self,
        link: &Token,
        now: Time,
        expires: Time,
    ) -> Result<AccountId> {
        self.writer.write(Write::LinkedAccount { link_hash: link.hash(), now, expires }).await?;
        self.linked_account(link, now).await
    }

    /// Reads a link without spending it.
    pub(crate) async fn linked_account(&self, link: &Token, now: Time) -> Result<AccountId> {
        let id = sqlx::query_scalar(
            "SELECT account_id FROM sign_in_links WHERE token_hash = $1 AND expires_at > $2",
        )
        .bind(link.hash())
        .bind(now.0.cast_signed())
        .fetch_optional(&self.readers)
        .await?;
        id.map(AccountId).ok_or(StoreError::DeadLink)
    }

    /// Spends the link on a new session.
    pub(crate) async fn follow_link(&self, link: &Token, session: &Token, now: Time) -> Result<()> {
        self.writer.write(Write::FollowLink { link_hash: link.hash(), token_hash: session.hash(), now }).await
    }
}

pub(super) async fn add(
    transaction: &mut SqliteConnection,
    link_hash: &str,
    account: i64,
    expires: Time,
) -> Result<()> {
    sqlx::query("INSERT INTO sign_in_links (token_hash, account_id, expires_at) VALUES ($1, $2, $3)")
        .bind(link_hash)
        .bind(account)
        .bind(expires.0.cast_signed())
        .execute(transaction)
        .await?;
    Ok(())
}

pub(super) async fn follow(
    transaction: &mut SqliteConnection,
    link_hash: &str,
    token_hash: &str,
    now: Time,
) -> Result<()> {
    let account = sqlx::query_scalar(
        "DELETE FROM sign_in_links WHERE token_hash = $1 AND expires_at > $2 RETURNING account_id",
    )
    .bind(link_hash)
    .bind(now.0.cast_signed())
    .fetch_optional(&mut *transaction)
    .await?;
    add_session(transaction, token_hash, account.ok_or(StoreError::DeadLink)?, now).await
}
