//! Reads an account's ledger from its start, a page at a time.

use engine::units::Time;

use crate::{AccountId, Result, Store};

const PAGE_ROWS: i64 = 2000;

/// A row's revision and line. The default comes before them all.
#[derive(Clone, Copy, Default)]
pub struct Cursor(i64, i64);

pub struct Movement {
    pub place: Cursor,
    pub book: String,
    pub amount: i64,
    pub reason: String,
    pub time: Time,
    /// At a uid's birth, the JSON of its kind.
    pub subject: Option<String>,
}

impl Store {
    /// Of currencies and things, but not of XP. The page is empty at the end.
    pub async fn movements_after(&self, id: AccountId, after: Cursor) -> Result<Vec<Movement>> {
        type Columns = (i64, i64, String, i64, String, i64, Option<String>);
        let rows: Vec<Columns> = sqlx::query_as(
            "SELECT revision, line, book, amount, reason, entered_at, subject FROM ledger \
             WHERE account_id = $1 AND (revision, line) > ($2, $3) AND book NOT LIKE 'xp/%' \
             ORDER BY revision, line LIMIT $4",
        )
        .bind(id.0)
        .bind(after.0)
        .bind(after.1)
        .bind(PAGE_ROWS)
        .fetch_all(&self.background)
        .await?;
        let movements =
            rows.into_iter().map(|(revision, line, book, amount, reason, time, subject)| Movement {
                place: Cursor(revision, line),
                book,
                amount,
                reason,
                time: Time(time.cast_unsigned()),
                subject,
            });
        Ok(movements.collect())
    }
}
