//! Admins' one-time links, and the sessions that they are spent on.

use engine::units::Time;

use crate::{Connection, Result, Store, StoreError, Token, Write};

impl Store {
    /// The name of the admin whose session this is.
    pub async fn admin(&self, session: &Token, now: Time) -> Result<Option<String>> {
        const FIND: &str = "SELECT admin_name FROM admin_keys WHERE token_hash = $1 AND kind = 'session' AND expires_at > $2";
        Ok(sqlx::query_scalar(FIND)
            .bind(session.hash())
            .bind(now.0.cast_signed())
            .fetch_optional(&self.readers)
            .await?)
    }
}

pub struct IssueAdminLink {
    pub link: Token,
    pub admin: String,
    pub now: Time,
    pub expires: Time,
}

impl Write for IssueAdminLink {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let clear = sqlx::query("DELETE FROM admin_keys WHERE expires_at <= $1");
        clear.bind(self.now.0.cast_signed()).execute(&mut *transaction).await?;
        sqlx::query(
            "INSERT INTO admin_keys (token_hash, kind, admin_name, expires_at) VALUES ($1, 'link', $2, $3)",
        )
        .bind(self.link.hash())
        .bind(&self.admin)
        .bind(self.expires.0.cast_signed())
        .execute(transaction)
        .await?;
        Ok(())
    }
}

pub struct SpendAdminLink {
    pub link: Token,
    pub session: Token,
    pub now: Time,
    pub expires: Time,
}

impl Write for SpendAdminLink {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let admin = sqlx::query_scalar(
            "UPDATE admin_keys SET token_hash = $1, kind = 'session', expires_at = $2 \
             WHERE token_hash = $3 AND kind = 'link' AND expires_at > $4 RETURNING admin_name",
        )
        .bind(self.session.hash())
        .bind(self.expires.0.cast_signed())
        .bind(self.link.hash())
        .bind(self.now.0.cast_signed())
        .fetch_optional(&mut *transaction)
        .await?
        .ok_or(StoreError::DeadLink)?;
        let signed_in = crate::AdminLogEntry {
            at: self.now,
            admin,
            action: "sign in".into(),
            subject: None,
            detail: String::new(),
            form: None,
        };
        signed_in.execute(transaction).await
    }
}

/// Ends one session, or without one every session and link.
pub struct EndAdminSessions(pub Option<Token>);

impl Write for EndAdminSessions {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let end = match &self.0 {
            Some(session) => sqlx::query("DELETE FROM admin_keys WHERE token_hash = $1").bind(session.hash()),
            None => sqlx::query("DELETE FROM admin_keys"),
        };
        end.execute(transaction).await?;
        Ok(())
    }
}
