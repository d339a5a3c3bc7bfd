//! Reads an account's ledger a page at a time, whether or not its entries have been archived.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use engine::units::Time;

use crate::archive::{LedgerRow, merge, unpack};
use crate::{AccountId, Connection, Result, Store};

const PAGE_ROWS: i64 = 2000;

/// An entry's revision and line. The default is the history's start, which leaves out the archive's sums
/// at revision -1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub revision: i64,
    line: i64,
}

pub struct Movement {
    pub place: Cursor,
    pub book: String,
    pub amount: i64,
    pub reason: String,
    pub time: Time,
    /// At a uid's birth, the JSON of its kind.
    pub subject: Option<String>,
}

impl From<LedgerRow> for Movement {
    fn from((revision, line, book, amount, reason, time, subject): LedgerRow) -> Self {
        Self {
            place: Cursor { revision, line },
            book,
            amount,
            reason,
            time: Time(time.cast_unsigned()),
            subject,
        }
    }
}

fn movements(entries: Vec<LedgerRow>) -> impl Iterator<Item = Movement> {
    entries.into_iter().map(Movement::from)
}

impl Store {
    /// The page is empty at the end.
    pub async fn movements_after(&self, id: AccountId, after: Cursor) -> Result<Vec<Movement>> {
        self.background.at_one_instant(move |instant| Box::pin(movements_after(instant, id, after))).await
    }

    /// The entries of the latest `doors` revisions below one that touched books of this prefix.
    pub async fn ledger_page(
        &self,
        id: AccountId,
        books: &'static str,
        below: i64,
        doors: usize,
    ) -> Result<Vec<Movement>> {
        self.background
            .at_one_instant(move |instant| Box::pin(ledger_page(instant, id, books, below, doors)))
            .await
    }
}

async fn movements_after(instant: &mut Connection, id: AccountId, after: Cursor) -> Result<Vec<Movement>> {
    const RECENT: &str = "SELECT revision, line, book, amount, reason, entered_at, subject FROM ledger \
        WHERE account_id = $1 AND (revision, line) > ($2, $3) AND revision <= $4 ORDER BY revision, line LIMIT $5";
    const BLOCK: &str = "SELECT last_revision, last_line, block FROM ledger_archive \
        WHERE account_id = $1 AND (last_revision, last_line) > ($2, $3) ORDER BY last_revision LIMIT 1";

    let (mut archived, mut reached) = (Vec::new(), after);
    while archived.is_empty() {
        let block = sqlx::query_as(BLOCK).bind(id.0).bind(reached.revision).bind(reached.line);
        let Some((revision, line, block)) = block.fetch_optional(&mut *instant).await? else { break };
        archived.extend(movements(unpack(block).await?).filter(|movement| movement.place > after));
        reached = Cursor { revision, line };
    }
    let until = archived.last().map_or(i64::MAX, |movement| movement.place.revision);
    let recent =
        sqlx::query_as(RECENT).bind(id.0).bind(after.revision).bind(after.line).bind(until).bind(PAGE_ROWS);
    let recent: Vec<_> = movements(recent.fetch_all(instant).await?).collect();
    let recent_ends = recent.len() < PAGE_ROWS as usize;
    Ok(merge(archived, recent, recent_ends, |movement| movement.place))
}

async fn ledger_page(
    instant: &mut Connection,
    id: AccountId,
    books: &str,
    below: i64,
    doors: usize,
) -> Result<Vec<Movement>> {
    const RECENT: &str = "SELECT revision, line, book, amount, reason, entered_at, subject FROM ledger \
        WHERE account_id = $1 AND book LIKE $2 AND revision IN (SELECT DISTINCT revision FROM ledger \
            WHERE account_id = $1 AND book LIKE $2 AND revision >= 0 AND revision < $3 ORDER BY revision DESC LIMIT $4)";
    const BLOCK: &str = "SELECT first_revision, block FROM ledger_archive \
        WHERE account_id = $1 AND first_revision < $2 ORDER BY last_revision DESC LIMIT 1";

    let recent = sqlx::query_as(RECENT).bind(id.0).bind(format!("{books}%")).bind(below).bind(doors as i64);
    let mut page: Vec<_> = movements(recent.fetch_all(&mut *instant).await?).collect();
    let revisions = |page: &[Movement]| -> BTreeSet<i64> {
        page.iter().map(|movement| movement.place.revision).collect()
    };
    // No entry from this revision up is missing.
    let mut reached = below;
    while revisions(&page).range(reached..).count() < doors {
        let block = sqlx::query_as(BLOCK).bind(id.0).bind(reached).fetch_optional(&mut *instant).await?;
        let Some((first, block)) = block else { break };
        let is_wanted =
            |movement: &Movement| movement.place.revision < below && movement.book.starts_with(books);
        page.extend(movements(unpack(block).await?).filter(is_wanted));
        reached = first;
    }
    let lowest = revisions(&page).into_iter().rev().take(doors).min();
    page.retain(|movement| Some(movement.place.revision) >= lowest);
    page.sort_by_key(|Movement { place, .. }| (Reverse(place.revision), place.line));
    Ok(page)
}
