//! Who is an admin, and the log that everything they do goes through.

use std::fmt::Display;
use std::str::FromStr;

use app::doors::DoorError;
use engine::decree::Decree;

use super::Game;
use crate::secret::Token;
use crate::store::{AccountId, Deed, EndAdminSessions, IssueAdminLink, SpendAdminLink, StoreError, Write};

/// Someone who followed a link from `herumon admin-link`, by the name that was given there.
#[derive(Debug, Clone)]
pub struct Admin {
    pub(crate) name: String,
    /// The ID of the form that they are sending.
    pub(crate) form: Option<String>,
}

impl Admin {
    pub const LINK_MINUTES: u64 = 15;
    pub const SESSION_HOURS: u64 = 12;
    pub(crate) const LEDGER_REASON: &str = "admin";
}

impl FromStr for Admin {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_plain = (1..=40).contains(&name.trim().chars().count()) && !name.contains(char::is_control);
        is_plain
            .then(|| Self { name: name.trim().to_owned(), form: None })
            .ok_or("a name is 1 to 40 printable characters")
    }
}

impl Game {
    /// Answers the path of a new one-time link.
    pub async fn admin_link(&self, admin: &Admin) -> anyhow::Result<String> {
        let (link, now) = (Token::random().map_err(anyhow::Error::msg)?, self.clock.now());
        let (path, expires) =
            (format!("/admin/sign-in/{}", link.0), now.plus_millis(Admin::LINK_MINUTES * 60_000));
        let issue = IssueAdminLink { link, admin: admin.name.clone(), now, expires };
        self.log(self.deed(admin, "make link", None, ""), issue).await?;
        Ok(path)
    }

    pub(crate) async fn admit_admin(&self, link: Token, session: Token) -> Result<(), StoreError> {
        let now = self.clock.now();
        let expires = now.plus_millis(Admin::SESSION_HOURS * 3_600_000);
        self.store.write(SpendAdminLink { link, session, now, expires }).await
    }

    pub(crate) async fn admin(&self, session: &Token) -> Result<Option<Admin>, StoreError> {
        Ok(self.store.admin(session, self.clock.now()).await?.map(|name| Admin { name, form: None }))
    }

    /// Without a session, it signs every admin out.
    pub(crate) async fn dismiss_admin(
        &self,
        admin: &Admin,
        session: Option<Token>,
    ) -> Result<(), StoreError> {
        let whom = if session.is_some() { "" } else { "every admin" };
        self.log(self.deed(admin, "sign out", None, whom), EndAdminSessions(session)).await
    }

    pub(crate) fn deed(
        &self,
        admin: &Admin,
        deed: &str,
        subject: Option<AccountId>,
        detail: impl Display,
    ) -> Deed {
        Deed {
            at: self.clock.now(),
            admin: admin.name.clone(),
            deed: deed.to_owned(),
            subject,
            detail: detail.to_string(),
            form: admin.form.clone(),
        }
    }

    /// Does something and logs it, or does neither.
    pub(crate) async fn log<W: Write>(&self, deed: Deed, write: W) -> Result<W::Output, StoreError> {
        Ok(self.store.write((write, deed)).await?.0)
    }

    pub(crate) async fn decree(
        &self,
        account: AccountId,
        decree: &Decree,
        deed: Deed,
    ) -> Result<(), DoorError> {
        if decree.revokes() {
            self.revoke(account, decree, deed).await
        } else {
            self.amend(account, Admin::LEDGER_REASON, |draft| decree.carry_out(draft), deed).await
        }
    }
}
