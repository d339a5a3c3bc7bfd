//! The game's own named values.

use crate::{Connection, Result, Store, Write};

impl Store {
    /// The game's secret, which becomes `proposed` if it has none yet.
    pub async fn secret(&self, proposed: String) -> Result<String> {
        self.write(FirstValue { name: "secret", value: proposed }).await
    }
}

/// Sets a value unless it is set, and answers the one that stands.
struct FirstValue {
    name: &'static str,
    value: String,
}

impl Write for FirstValue {
    type Output = String;

    async fn execute(&self, transaction: &mut Connection) -> Result<String> {
        sqlx::query("INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING")
            .bind(self.name)
            .bind(&self.value)
            .execute(&mut *transaction)
            .await?;
        let read = sqlx::query_scalar("SELECT value FROM settings WHERE name = $1").bind(self.name);
        Ok(read.fetch_one(transaction).await?)
    }
}
