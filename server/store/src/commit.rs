//! What one door writes.

use engine::account::{Book, Change, Entry, Key, Record};
use engine::recording::Recording;
use engine::units::Time;

use crate::value::Value;
use crate::{AccountId, Connection, Receipt, Result, StoreError, rows};

/// An account always has the receipts of at least this many of its latest doors.
pub const RECEIPTS_KEPT: u64 = 256;
/// Older ones are cleared at every so many doors, which spares the rest a statement.
const RECEIPTS_CLEARED_EVERY: u64 = 32;
/// As many as the journal in the browser lists.
const BATTLES_KEPT: u64 = 20;

pub(super) const ENTER: &str =
    "INSERT INTO ledger (account_id, revision, line, book, amount, reason, entered_at, subject) VALUES ..";
pub(super) const RECEIVE: &str =
    "INSERT INTO receipts (account_id, request_id, revision, fingerprint, answer) VALUES ..";
pub(super) const CLEAR_RECEIPTS: &str = "DELETE FROM receipts WHERE account_id = $1 AND revision <= $2";

pub struct Commit {
    pub account: AccountId,
    /// The revision that this commit makes. It fails unless the account is at the one before.
    pub revision: u64,
    now: Time,
    reason: &'static str,
    new_name: Option<String>,
    rows: Vec<Row>,
    ledger: Vec<Entry>,
    /// The number and the recording of the battle that it ends.
    battle: Option<(u64, String)>,
    /// The request's id and its receipt. A change that no player asked for has none.
    pub(super) receipt: Option<(String, Receipt)>,
}

/// A change, encoded beforehand so that the writer spends its time only on the database.
struct Row {
    key: Key,
    body: Option<String>,
    /// A thing's kind, by which the ledger can still name it once it is gone.
    kind: Option<String>,
}

impl Row {
    fn new(change: &Change) -> serde_json::Result<Self> {
        let body = match change {
            Change::Put(record) => Some(serde_json::to_string(record)?),
            Change::Remove(_) => None,
        };
        let kind = match change {
            Change::Put(Record::Thing(thing)) => Some(serde_json::to_string(&thing.kind)?),
            _ => None,
        };
        Ok(Self { key: change.key(), body, kind })
    }
}

/// Takes a few statements, however many commits there are.
pub(super) async fn write_together(transaction: &mut Connection, commits: &[&Commit]) -> Result<()> {
    const RAISE: &str = "UPDATE accounts SET revision = raised.column2 FROM (VALUES ..) AS raised \
        WHERE id = raised.column1 AND revision = raised.column2 - 1";
    const PUT: &str = "INSERT INTO records (account_id, record_key, body) VALUES .. \
        ON CONFLICT (account_id, record_key) DO UPDATE SET body = excluded.body";
    const REMOVE: &str = "DELETE FROM records WHERE (account_id, record_key) IN (VALUES ..)";
    const KEEP_BATTLE: &str = "INSERT INTO battles (account_id, slot, number, body) VALUES .. \
        ON CONFLICT (account_id, slot) DO UPDATE SET number = excluded.number, body = excluded.body";

    let Tables { revisions, put, removed, ledger, battles, receipts } = Tables::of(commits);
    if rows::execute(transaction, RAISE, &revisions).await? != commits.len() as u64 {
        return Err(StoreError::Stale);
    }
    rows::execute(transaction, PUT, &put).await?;
    rows::execute(transaction, REMOVE, &removed).await?;
    rows::execute(transaction, ENTER, &ledger).await?;
    rows::execute(transaction, KEEP_BATTLE, &battles).await?;
    rows::execute(transaction, RECEIVE, &receipts).await?;
    for commit in commits {
        commit.claim_name(transaction).await?;
        commit.clear_old_receipts(transaction).await?;
    }
    Ok(())
}

#[derive(Default)]
struct Tables<'a> {
    revisions: Vec<[Value<'a>; 2]>,
    put: Vec<[Value<'a>; 3]>,
    removed: Vec<[Value<'a>; 2]>,
    ledger: Vec<[Value<'a>; 8]>,
    battles: Vec<[Value<'a>; 4]>,
    receipts: Vec<[Value<'a>; 5]>,
}

impl<'a> Tables<'a> {
    fn of(commits: &[&'a Commit]) -> Self {
        let mut tables = Self::default();
        for commit in commits {
            let account = || Value::from(commit.account.0);
            let revision = || Value::from(commit.revision.cast_signed());
            tables.revisions.push([account(), revision()]);
            for Row { key, body, .. } in &commit.rows {
                match body {
                    Some(body) => tables.put.push([account(), key.to_string().into(), body.as_str().into()]),
                    None => tables.removed.push([account(), key.to_string().into()]),
                }
            }
            for (line, Entry { book, amount }) in (1_i64..).zip(commit.ledger.iter().copied()) {
                let subject = Value::Text(commit.born(book, amount).map(Into::into));
                let (book, reason, now) =
                    (book.to_string().into(), commit.reason.into(), commit.now.0.cast_signed());
                tables.ledger.push([
                    account(),
                    revision(),
                    line.into(),
                    book,
                    amount.into(),
                    reason,
                    now.into(),
                    subject,
                ]);
            }
            if let Some((number, recording)) = &commit.battle {
                tables.battles.push([
                    account(),
                    (number % BATTLES_KEPT).into(),
                    (*number).into(),
                    recording.as_str().into(),
                ]);
            }
            if let Some((request_id, Receipt { fingerprint, answer })) = &commit.receipt {
                let [request_id, fingerprint, answer] =
                    [request_id, fingerprint, answer].map(|text| text.as_str().into());
                tables.receipts.push([account(), request_id, revision(), fingerprint, answer]);
            }
        }
        tables
    }
}

impl Commit {
    /// Follows the account's revision `after`. `reason` is what the ledger gives, such as a door's name.
    pub fn new<'a>(
        account: AccountId,
        after: u64,
        now: Time,
        reason: &'static str,
        changes: impl IntoIterator<Item = &'a Change>,
        ledger: Vec<Entry>,
    ) -> Result<Self> {
        let rows = changes.into_iter().map(Row::new).collect::<serde_json::Result<_>>()?;
        Ok(Self {
            account,
            revision: after + 1,
            now,
            reason,
            new_name: None,
            rows,
            ledger,
            battle: None,
            receipt: None,
        })
    }

    /// Reserves the character's name, in its unique form, if there is one to reserve.
    pub fn claiming(self, new_name: Option<String>) -> Self {
        Self { new_name, ..self }
    }

    /// Keeps the recording among the account's latest.
    pub fn keep_battle(&mut self, number: u64, recording: &Recording) -> Result<()> {
        self.battle = Some((number, serde_json::to_string(recording)?));
        Ok(())
    }

    /// The kind of the thing that an entry brings into being.
    fn born(&self, book: Book, amount: i64) -> Option<&str> {
        let (Book::Life(uid), 1..) = (book, amount) else { return None };
        self.rows.iter().find(|row| row.key == Key::Thing(uid))?.kind.as_deref()
    }

    async fn claim_name(&self, transaction: &mut Connection) -> Result<()> {
        let Some(name) = &self.new_name else { return Ok(()) };
        let claim =
            sqlx::query("UPDATE accounts SET folded_name = $2 WHERE id = $1").bind(self.account.0).bind(name);
        match claim.execute(transaction).await {
            Ok(_) => Ok(()),
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Err(StoreError::NameTaken),
            Err(error) => Err(error.into()),
        }
    }

    async fn clear_old_receipts(&self, transaction: &mut Connection) -> Result<()> {
        if self.revision > RECEIPTS_KEPT && self.revision.is_multiple_of(RECEIPTS_CLEARED_EVERY) {
            let clear = sqlx::query(CLEAR_RECEIPTS).bind(self.account.0);
            clear.bind((self.revision - RECEIPTS_KEPT).cast_signed()).execute(transaction).await?;
        }
        Ok(())
    }
}
