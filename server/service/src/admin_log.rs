//! Who an admin is, and the log that everything they do goes through.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use store::{AccountId, AdminLogEntry, StoreError, Write};

use crate::core::Core;

/// Someone who followed a link from `herumon admin-link`, by the name that was given there.
#[derive(Debug, Clone)]
pub struct Admin {
    pub name: String,
    /// The ID of the form that they are sending.
    pub form: Option<String>,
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

#[derive(Clone)]
pub struct AdminLog {
    pub(crate) core: Arc<Core>,
}

impl AdminLog {
    pub fn entry(
        &self,
        admin: &Admin,
        action: &str,
        subject: Option<AccountId>,
        detail: impl Display,
    ) -> AdminLogEntry {
        AdminLogEntry {
            at: self.core.now(),
            admin: admin.name.clone(),
            action: action.to_owned(),
            subject,
            detail: detail.to_string(),
            form: admin.form.clone(),
        }
    }

    /// Does something and logs it, or does neither.
    pub async fn write<W: Write>(&self, entry: AdminLogEntry, write: W) -> Result<W::Output, StoreError> {
        Ok(self.core.store.write((write, entry)).await?.0)
    }
}
