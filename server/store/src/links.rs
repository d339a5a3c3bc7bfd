//! Sign-in links.

use engine::units::Time;

use crate::sessions::{add_account, add_session};
use crate::{AccountId, Connection, Result, Store, StoreError, Token, Write};

impl Store {
    /// Makes an empty demo account that the link signs in to.
    pub async fn add_demo_account(&self, link: &Token, now: Time, expires: Time) -> Result<AccountId> {
        self.write(DemoAccount { link_hash: link.hash(), now, expires }).await
    }

    /// Reads a link without spending it.
    pub async fn linked_account(&self, link: &Token, now: Time) -> Result<AccountId> {
        let id = sqlx::query_scalar(
            "SELECT account_id FROM sign_in_links WHERE token_hash = $1 AND expires_at > $2",
        )
        .bind(link.hash())
        .bind(now.0.cast_signed())
        .fetch_optional(&self.readers)
        .await?;
        id.map(AccountId).ok_or(StoreError::DeadLink)
    }

    /// Looks first, so that an idle game writes nothing.
    pub async fn clear_dead_links(&self, now: Time) -> Result<()> {
        let any = sqlx::query("SELECT expires_at FROM sign_in_links WHERE expires_at <= $1 LIMIT 1");
        let any = any.bind(now.0.cast_signed()).fetch_optional(&self.readers).await?;
        if any.is_some() { self.write(ClearDeadLinks(now)).await } else { Ok(()) }
    }

    /// Spends the link on a new session.
    pub async fn follow_link(&self, link: &Token, session: &Token, now: Time) -> Result<()> {
        self.write(FollowLink { link_hash: link.hash(), token_hash: session.hash(), now }).await
    }
}

struct DemoAccount {
    link_hash: String,
    now: Time,
    expires: Time,
}

impl Write for DemoAccount {
    type Output = AccountId;

    async fn execute(&self, transaction: &mut Connection) -> Result<AccountId> {
        let account = add_account(transaction, None, self.now).await?;
        let mark = sqlx::query("UPDATE accounts SET is_demo = 1 WHERE id = $1");
        mark.bind(account.0).execute(&mut *transaction).await?;
        sqlx::query("INSERT INTO sign_in_links (token_hash, account_id, expires_at) VALUES ($1, $2, $3)")
            .bind(&self.link_hash)
            .bind(account.0)
            .bind(self.expires.0.cast_signed())
            .execute(transaction)
            .await?;
        Ok(account)
    }
}

struct FollowLink {
    link_hash: String,
    token_hash: String,
    now: Time,
}

impl Write for FollowLink {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        const SPEND: &str =
            "DELETE FROM sign_in_links WHERE token_hash = $1 AND expires_at > $2 RETURNING account_id";
        let spend = sqlx::query_scalar(SPEND).bind(&self.link_hash).bind(self.now.0.cast_signed());
        let account = spend.fetch_optional(&mut *transaction).await?.ok_or(StoreError::DeadLink)?;
        add_session(transaction, &self.token_hash, AccountId(account), self.now).await
    }
}

struct ClearDeadLinks(Time);

impl Write for ClearDeadLinks {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let clear = sqlx::query("DELETE FROM sign_in_links WHERE expires_at <= $1");
        clear.bind(self.0.0.cast_signed()).execute(transaction).await?;
        Ok(())
    }
}
