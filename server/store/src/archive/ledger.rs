//! Moves ledger entries into the archive, and after 90 days out of it.
//!
//! Their sums never leave `ledger`, so the audit and the mend read no block.

use std::collections::BTreeMap;

use engine::units::Time;

use super::Left;
use super::block::{pack, unpack};
use crate::commit::ENTER;
use crate::error::unless_stale;
use crate::value::Value;
use crate::{AccountId, Connection, Result, Statement, Store, Write, rows};

/// Few enough that a door behind them hardly waits.
const ENTRIES_IN_A_BLOCK: i64 = 3000;
/// A block expires with its last entry, so it must not span much.
const BLOCK_MILLIS: i64 = 7 * Time::DAY_MILLIS.cast_signed();

/// An entry as a block holds it: revision, line, book, amount, reason, time and subject.
pub(crate) type LedgerRow = (i64, i64, String, i64, String, i64, Option<String>);

/// The entries that may be archived. Wraithgold's stay in the ledger for good.
macro_rules! entries {
    () => {
        "FROM ledger WHERE account_id = $1 AND revision > 0 AND LOWER(book) NOT LIKE '%wraithgold%'"
    };
}

/// Stands for many entries, at a revision that no door has.
#[derive(Clone, Copy)]
struct Summary {
    revision: i64,
    reason: &'static str,
}

const ARCHIVED: Summary = Summary { revision: -1, reason: "archived" };
const CARRIED: Summary = Summary { revision: 0, reason: "carried_forward" };

impl Store {
    /// Packs the entries of the account's earliest doors.
    pub(super) async fn archive_ledger(&self, account: AccountId) -> Result<Left> {
        const EARLIEST: &str = concat!(
            "SELECT revision, line, book, amount, reason, entered_at, subject ",
            entries!(),
            " AND revision <= (SELECT MAX(revision) FROM (SELECT revision ",
            entries!(),
            " ORDER BY revision LIMIT $2) AS earliest) ORDER BY revision, line"
        );
        const CLEAR: &str = concat!("DELETE ", entries!(), " AND revision BETWEEN $2 AND $3");
        const KEEP: &str = "INSERT INTO ledger_archive \
            (account_id, first_revision, last_revision, last_line, last_entered_at, block) \
            VALUES ($1, $2, $3, $4, $5, $6)";

        let earliest = sqlx::query_as(EARLIEST).bind(account.0).bind(ENTRIES_IN_A_BLOCK);
        let mut entries: Vec<LedgerRow> = earliest.fetch_all(&self.background).await?;
        let is_all = entries.len() < ENTRIES_IN_A_BLOCK as usize;
        let later = entries.split_off(within_a_span(&entries));
        let (Some(&(first, ..)), Some(&(last, line, ..))) = (entries.first(), entries.last()) else {
            return Ok(Left::Nothing);
        };
        let (count, sums) = (entries.len() as u64, Sums::of(account, entries.clone()));
        let keep = Statement::new(KEEP).bind(account).bind(first).bind(last).bind(line).bind(sums.latest);
        let swap = vec![
            Statement::require_whole(account),
            Statement::new(CLEAR).bind(account).bind(first).bind(last).touching(count),
            keep.bind(pack(entries).await?),
        ];
        self.write((swap, Summing { sums, into: ARCHIVED, out_of: None })).await?;
        Ok(if is_all && later.is_empty() { Left::Nothing } else { Left::More })
    }

    /// Carries forward the sums of a block that has no entry after `cutoff`.
    pub(crate) async fn expire_ledger(&self, account: AccountId, cutoff: i64) -> Result<Left> {
        const OLDEST: &str = "SELECT last_revision, block FROM ledger_archive \
            WHERE account_id = $1 AND last_entered_at <= $2 ORDER BY last_revision LIMIT 1";
        const CLEAR: &str = "DELETE FROM ledger_archive WHERE account_id = $1 AND last_revision = $2";

        let oldest = sqlx::query_as(OLDEST).bind(account.0).bind(cutoff).fetch_optional(&self.background);
        let Some((last, block)): Option<(i64, _)> = oldest.await? else { return Ok(Left::Nothing) };
        // An unreadable block's sums stay among the archived, where they balance the books as well.
        let entries = unpack(block).await?;
        let clear = Statement::new(CLEAR).bind(account).bind(last).required();
        let sums = Sums { latest: cutoff, ..Sums::of(account, entries) };
        let carry = Summing { sums, into: CARRIED, out_of: Some(ARCHIVED) };
        unless_stale(self.write(((Statement::require_whole(account), clear), carry)).await)?;
        Ok(Left::More)
    }
}

/// How many of the first entries belong in one block. A door's stay together.
fn within_a_span(entries: &[LedgerRow]) -> usize {
    let Some(&(.., began, _)) = entries.first() else { return 0 };
    let doors = entries.chunk_by(|(revision, ..), (next, ..)| revision == next);
    doors
        .take_while(|door| matches!(door, [(.., at, _), ..] if at - began < BLOCK_MILLIS))
        .map(<[_]>::len)
        .sum()
}

/// A book's sum, with the kind of thing that a book of one uid counts.
#[derive(Clone, Default)]
struct Sum {
    amount: i64,
    subject: Option<String>,
}

impl Sum {
    fn add(&mut self, amount: i64, subject: Option<String>) {
        self.amount = self.amount.saturating_add(amount);
        self.subject = self.subject.take().max(subject);
    }
}

struct Sums {
    account: AccountId,
    by_book: BTreeMap<String, Sum>,
    /// When the last of them was entered.
    latest: i64,
}

impl Sums {
    fn of(account: AccountId, entries: Vec<LedgerRow>) -> Self {
        let mut sums = Self { account, by_book: BTreeMap::new(), latest: 0 };
        for (_, _, book, amount, _, time, subject) in entries {
            sums.by_book.entry(book).or_default().add(amount, subject);
            sums.latest = sums.latest.max(time);
        }
        sums
    }

    /// Adds them to a summary's entries, or with a `sign` of -1 takes them out. An entry of 0 goes.
    async fn enter(&self, transaction: &mut Connection, summary: Summary, sign: i64) -> Result<()> {
        const READ: &str =
            "SELECT line, book, amount, subject FROM ledger WHERE account_id = $1 AND revision = $2";
        const REMOVE: &str = "DELETE FROM ledger WHERE (account_id, revision, line) IN (VALUES ..)";

        let (Summary { revision, reason }, account) = (summary, self.account);
        let entered: Vec<(i64, String, i64, Option<String>)> =
            sqlx::query_as(READ).bind(account.0).bind(revision).fetch_all(&mut *transaction).await?;
        let first_free = entered.iter().map(|(line, ..)| line + 1).max().unwrap_or(1);
        let (mut sums, mut replaced) = (self.by_book.clone(), Vec::<[Value; 3]>::new());
        sums.values_mut().for_each(|sum| sum.amount = sum.amount.saturating_mul(sign));
        for (line, book, amount, subject) in entered {
            if let Some(sum) = sums.get_mut(&book) {
                sum.add(amount, subject);
                replaced.push([account.into(), revision.into(), line.into()]);
            }
        }
        let entry = |(line, (book, Sum { amount, subject })): (i64, (String, Sum))| -> [Value; 8] {
            let (at, subject) = (self.latest.into(), Value::Text(subject.map(Into::into)));
            [
                account.into(),
                revision.into(),
                line.into(),
                book.into(),
                amount.into(),
                reason.into(),
                at,
                subject,
            ]
        };
        sums.retain(|_, sum| sum.amount != 0);
        let entries: Vec<_> = (first_free..).zip(sums).map(entry).collect();
        rows::execute(transaction, REMOVE, &replaced).await?;
        rows::execute(transaction, ENTER, &entries).await?;
        Ok(())
    }
}

struct Summing {
    sums: Sums,
    into: Summary,
    out_of: Option<Summary>,
}

impl Write for Summing {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        if let Some(summary) = self.out_of {
            self.sums.enter(transaction, summary, -1).await?;
        }
        self.sums.enter(transaction, self.into, 1).await
    }
}
