//! The game's own named values.

use super::{Connection, Result, Store, StoreError, Write};
use crate::secret::Secret;

impl Store {
    /// The game's secret, which becomes `proposed` if it has none yet.
    pub(crate) async fn secret(&self, proposed: Secret) -> Result<Secret> {
        let stored = self.write(FirstValue { name: "secret", value: proposed.to_hex() }).await?;
        stored.parse().map_err(|_| StoreError::Damaged("the game's secret is unreadable".into()))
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
