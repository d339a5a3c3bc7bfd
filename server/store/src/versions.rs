//! The few figures by which a change to an account can be noticed without reading it.

use std::collections::HashMap;

use doors::game::Version;
use sqlx::FromRow;

use crate::value::Value;
use crate::{AccountId, Result, Store, rows};

#[derive(Clone, PartialEq)]
pub struct AccountStatus {
    pub version: Version,
    /// These two change with a takeover and a sign-out.
    window: Option<String>,
    sessions: i64,
}

impl Store {
    /// An account that has been erased is missing from the answer.
    pub async fn statuses(&self, ids: &[AccountId]) -> Result<HashMap<AccountId, AccountStatus>> {
        const FIND: &str = "SELECT id, revision, window_id, \
                (SELECT COUNT(*) FROM sessions WHERE account_id = accounts.id), \
                (SELECT COUNT(*) FROM match_players WHERE account_id = accounts.id \
                    AND seen = 0 AND part = 'defence' AND summary IS NOT NULL) \
            FROM (VALUES ..) AS asked JOIN accounts ON id = asked.column1";
        let keys: Vec<_> = ids.iter().map(|id| [Value::from(id.0)]).collect();
        let read = self
            .readers
            .with(|connection| Box::pin(async move { Ok(rows::fetch(connection, FIND, &keys).await?) }));
        let found = read.await?;
        let status = |row| {
            let (id, revision, window, sessions, defences): (_, i64, _, _, i64) = FromRow::from_row(row)?;
            let version = Version { revision: revision.cast_unsigned(), defences: defences as u32 };
            Ok((AccountId(id), AccountStatus { version, window, sessions }))
        };
        found.iter().map(status).collect()
    }
}
