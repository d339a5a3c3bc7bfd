//! What can still be read of an account that may be damaged.

use engine::account::{Book, Change, Record, ResetCarryover};
use engine::mend::DamagedAccount;
use serde::Deserialize;

use crate::accounts::decode;
use crate::archive::whole_receipts;
use crate::{AccountId, Connection, Result, Store, Write};

/// The part of a door's answer that says what it changed.
#[derive(Deserialize)]
struct Answered {
    changes: Vec<Change>,
}

impl Store {
    /// With the revision that it belongs to.
    pub async fn damaged(&self, id: AccountId) -> Result<(u64, DamagedAccount)> {
        const ACCOUNT: &str = "SELECT revision, folded_name, legacy FROM accounts WHERE id = $1";
        const RECORDS: &str = "SELECT record_key, body FROM records WHERE account_id = $1";
        const BOOKS: &str = "SELECT book, CAST(SUM(amount) AS BIGINT), MAX(subject) FROM ledger WHERE account_id = $1 GROUP BY book";

        let read = self.background.at_one_instant(move |instant| {
            Box::pin(async move {
                let account: (i64, Option<String>, Option<String>) =
                    sqlx::query_as(ACCOUNT).bind(id.0).fetch_one(&mut *instant).await?;
                let rows: Vec<(String, String)> =
                    sqlx::query_as(RECORDS).bind(id.0).fetch_all(&mut *instant).await?;
                let receipts = whole_receipts(instant, id).await?;
                let books: Vec<(String, i64, Option<String>)> =
                    sqlx::query_as(BOOKS).bind(id.0).fetch_all(instant).await?;
                Ok((account, rows, receipts, books))
            })
        });
        let ((revision, reserved, carryover), rows, receipts, books) = read.await?;

        let mut damaged = DamagedAccount {
            has_character: !rows.is_empty() || reserved.is_some() || (revision > 0 && carryover.is_none()),
            copies: self.copies(id).await?.into_iter().map(|copy| copy.records).collect(),
            carryover: carryover
                .map_or_else(|| Some(ResetCarryover::default()), |json| serde_json::from_str(&json).ok()),
            ..DamagedAccount::default()
        };
        for (key, body) in rows {
            match decode(&key, &body) {
                Ok(record) => damaged.sound.push(record),
                Err(_) => {
                    // A record under the wrong key is still the latest of its own.
                    damaged.recent.extend(serde_json::from_str(&body).ok().map(Change::Put));
                    damaged.unreadable.push(key);
                }
            }
        }
        let answers = receipts.iter().filter_map(|(.., answer)| serde_json::from_str(answer).ok());
        damaged.recent.extend(answers.flat_map(|Answered { changes }| changes));
        for (book, sum, born) in books {
            let Ok(book) = book.parse() else { continue };
            damaged.ledger.insert(book, sum);
            if let (Book::Life(uid), Some(Ok(kind))) = (book, born.as_deref().map(serde_json::from_str)) {
                damaged.births.insert(uid, kind);
            }
        }
        damaged.name = self.free_name(id, &damaged.sound, reserved.as_deref()).await?;
        damaged.is_name_reserved = reserved.is_some_and(|name| name.eq_ignore_ascii_case(&damaged.name));
        Ok((revision.cast_unsigned(), damaged))
    }

    /// The hero's own, or else the one reserved for it, or else one made from the account's number.
    async fn free_name(&self, id: AccountId, sound: &[Record], reserved: Option<&str>) -> Result<String> {
        let own = sound.iter().find_map(|record| match record {
            Record::Hero(hero) => Some(hero.name.as_str()),
            _ => None,
        });
        for name in own.into_iter().chain(reserved) {
            if self.holder_of_name(name).await?.is_none_or(|holder| holder == id) {
                return Ok(name.to_owned());
            }
        }
        // No player can have chosen it, since a name has no #.
        Ok(format!("Climber #{id}"))
    }
}

/// Goes before the commit that writes the mended records.
pub struct ClearDamage {
    pub account: AccountId,
    pub unreadable: Vec<String>,
    pub carryover: Option<ResetCarryover>,
}

impl Write for ClearDamage {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        for key in &self.unreadable {
            let remove = sqlx::query("DELETE FROM records WHERE account_id = $1 AND record_key = $2");
            remove.bind(self.account.0).bind(key).execute(&mut *transaction).await?;
        }
        if let Some(carryover) = &self.carryover {
            let replace = sqlx::query("UPDATE accounts SET legacy = $2 WHERE id = $1").bind(self.account.0);
            replace.bind(serde_json::to_string(carryover)?).execute(transaction).await?;
        }
        Ok(())
    }
}
