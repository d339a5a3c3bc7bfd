//! Admins' verdicts on the codex's entries.

use std::collections::HashMap;

use crate::{Connection, Result, Store, Write};

#[derive(Clone)]
pub struct Review {
    pub subject: String,
    pub status: String,
    pub note: String,
    pub fingerprint: String,
}

impl Store {
    /// By subject.
    pub async fn reviews(&self) -> Result<HashMap<String, Review>> {
        let read = sqlx::query_as("SELECT subject, status, note, fingerprint FROM reviews");
        let rows: Vec<(String, String, String, String)> = read.fetch_all(&self.readers).await?;
        let reviews = rows.into_iter().map(|(subject, status, note, fingerprint)| {
            (subject.clone(), Review { subject, status, note, fingerprint })
        });
        Ok(reviews.collect())
    }
}

impl Write for Review {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        sqlx::query(
            "INSERT INTO reviews (subject, status, note, fingerprint) VALUES ($1, $2, $3, $4) ON CONFLICT (subject) \
             DO UPDATE SET status = excluded.status, note = excluded.note, fingerprint = excluded.fingerprint",
        )
        .bind(&self.subject)
        .bind(&self.status)
        .bind(&self.note)
        .bind(&self.fingerprint)
        .execute(transaction)
        .await?;
        Ok(())
    }
}
