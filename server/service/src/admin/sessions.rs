//! Signing admins in and out.

use std::sync::Arc;

use store::{EndAdminSessions, IssueAdminLink, SpendAdminLink, StoreError, Token};

use crate::admin_log::{Admin, AdminLog};
use crate::core::Core;

pub struct AdminSessions {
    pub(crate) core: Arc<Core>,
    pub(crate) log: AdminLog,
}

impl AdminSessions {
    /// Answers the path of a new one-time link.
    pub async fn make_link(&self, admin: &Admin) -> anyhow::Result<String> {
        let (link, now) = (Token::random().map_err(anyhow::Error::msg)?, self.core.now());
        let (path, expires) =
            (format!("/admin/sign-in/{}", link.0), now.plus_millis(Admin::LINK_MINUTES * 60_000));
        let issue = IssueAdminLink { link, admin: admin.name.clone(), now, expires };
        self.log.write(self.log.entry(admin, "make link", None, ""), issue).await?;
        Ok(path)
    }

    pub async fn sign_in(&self, link: Token, session: Token) -> Result<(), StoreError> {
        let now = self.core.now();
        let expires = now.plus_millis(Admin::SESSION_HOURS * 3_600_000);
        self.core.store.write(SpendAdminLink { link, session, now, expires }).await
    }

    pub async fn find(&self, session: &Token) -> Result<Option<Admin>, StoreError> {
        Ok(self.core.store.admin(session, self.core.now()).await?.map(|name| Admin { name, form: None }))
    }

    /// Without a session, it signs every admin out.
    pub async fn sign_out(&self, admin: &Admin, session: Option<Token>) -> Result<(), StoreError> {
        let whom = if session.is_some() { "" } else { "every admin" };
        self.log.write(self.log.entry(admin, "sign out", None, whom), EndAdminSessions(session)).await
    }
}
