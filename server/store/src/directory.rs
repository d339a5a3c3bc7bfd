//! Finding accounts, for admins.

use std::collections::BTreeMap;

use engine::units::Time;
use futures::TryStreamExt;

use crate::{AccountCopy, AccountId, Connection, Result, Store};

impl Store {
    /// The accounts of that number or with that text in their name, newest first, and when each was made.
    pub async fn find_accounts(&self, sought: &str, most: i64) -> Result<Vec<(AccountId, Time)>> {
        const FIND: &str = "SELECT id, created_at FROM accounts WHERE id = $1 OR folded_name LIKE $2 ESCAPE '!' \
            ORDER BY CASE WHEN id = $1 OR folded_name = $3 THEN 0 ELSE 1 END, id DESC LIMIT $4";
        let name = sought.to_ascii_lowercase();
        let number: i64 = sought.trim_start_matches('#').parse().unwrap_or(0);
        let find = sqlx::query_as(FIND).bind(number).bind(containing(&name)).bind(name).bind(most);
        let rows: Vec<(i64, i64)> = find.fetch_all(&self.background).await?;
        Ok(rows.into_iter().map(|(id, made)| (AccountId(id), Time(made.cast_unsigned()))).collect())
    }

    /// The accounts of which a copy has that text in its name, each with that name.
    pub async fn find_former_names(&self, sought: &str) -> Result<BTreeMap<AccountId, String>> {
        let sought = sought.to_ascii_lowercase();
        self.background.with(|connection| Box::pin(find_former_names(connection, sought))).await
    }

    pub async fn holder_of_name(&self, name: &str) -> Result<Option<AccountId>> {
        let find = sqlx::query_scalar("SELECT id FROM accounts WHERE folded_name = $1");
        Ok(find.bind(name.to_ascii_lowercase()).fetch_optional(&self.readers).await?.map(AccountId))
    }

    /// When the account was made, if there is one.
    pub async fn made_at(&self, id: AccountId) -> Result<Option<Time>> {
        let read = sqlx::query_scalar("SELECT created_at FROM accounts WHERE id = $1").bind(id.0);
        Ok(read.fetch_optional(&self.readers).await?.map(|made: i64| Time(made.cast_unsigned())))
    }

    pub async fn has_character(&self, id: AccountId) -> Result<bool> {
        let find =
            sqlx::query("SELECT id FROM accounts WHERE id = $1 AND folded_name IS NOT NULL").bind(id.0);
        Ok(find.fetch_optional(&self.readers).await?.is_some())
    }

    pub async fn character_count(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT COUNT(folded_name) FROM accounts").fetch_one(&self.background).await?)
    }
}

async fn find_former_names(
    connection: &mut Connection,
    sought: String,
) -> Result<BTreeMap<AccountId, String>> {
    const FIND: &str = "SELECT account_id, id, taken_at, reason, records FROM account_copies \
        WHERE LOWER(records) LIKE $1 ESCAPE '!' ORDER BY id";
    let mut found = BTreeMap::new();
    let mut rows = sqlx::query_as(FIND).bind(containing(&sought)).fetch(connection);
    while let Some((id, number, at, reason, records)) = rows.try_next().await? {
        let copy = AccountCopy::read((number, at, reason, records));
        let name = copy.name().filter(|name| name.unique_key().contains(&sought));
        found.extend(name.map(|name| (AccountId(id), name.as_str().to_owned())));
    }
    Ok(found)
}

/// A pattern for `LIKE … ESCAPE '!'`.
fn containing(text: &str) -> String {
    format!("%{}%", text.replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}
