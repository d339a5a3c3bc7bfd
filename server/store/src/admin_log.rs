//! The permanent log of what admins do.

use engine::units::Time;

use crate::{AccountId, Connection, Result, Store, StoreError, Write};

/// It is written in the same transaction as what it tells of.
#[derive(Clone)]
pub struct AdminLogEntry {
    pub at: Time,
    pub admin: String,
    pub action: String,
    pub subject: Option<AccountId>,
    pub detail: String,
    /// The form that asked for it. A second entry from the same one is [`StoreError::Repeated`].
    pub form: Option<String>,
}

impl Write for AdminLogEntry {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let entered = sqlx::query(
            "INSERT INTO admin_log (done_at, admin_name, deed, subject, detail, form_id) \
             VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (form_id) DO NOTHING",
        )
        .bind(self.at.0.cast_signed())
        .bind(&self.admin)
        .bind(&self.action)
        .bind(self.subject.map(|account| account.0))
        .bind(&self.detail)
        .bind(self.form.as_deref())
        .execute(transaction)
        .await?;
        if entered.rows_affected() == 1 { Ok(()) } else { Err(StoreError::Repeated) }
    }
}

impl Store {
    pub async fn has_logged_form(&self, form: &str) -> Result<bool> {
        let find = sqlx::query("SELECT id FROM admin_log WHERE form_id = $1").bind(form);
        Ok(find.fetch_optional(&self.readers).await?.is_some())
    }

    /// The latest entries below an id, each with its own, about one account or about anything.
    pub async fn log_entries(
        &self,
        subject: Option<AccountId>,
        below: i64,
        most: i64,
    ) -> Result<Vec<(i64, AdminLogEntry)>> {
        const READ: &str = "SELECT id, done_at, admin_name, deed, subject, detail FROM admin_log \
            WHERE id < $1 AND ($2 = 0 OR subject = $2) ORDER BY id DESC LIMIT $3";
        let read = sqlx::query_as(READ).bind(below).bind(subject.map_or(0, |account| account.0)).bind(most);
        let rows: Vec<(i64, i64, String, String, Option<i64>, String)> =
            read.fetch_all(&self.background).await?;
        let log_entries = rows.into_iter().map(|(id, at, admin, action, subject, detail)| {
            let (at, subject) = (Time(at.cast_unsigned()), subject.map(AccountId));
            (id, AdminLogEntry { at, admin, action, subject, detail, form: None })
        });
        Ok(log_entries.collect())
    }
}
