//! Packs the answers of an account's receipts. Their ids stay, so a door finds them as quickly as ever.

use std::collections::BTreeMap;

use super::block::{pack, unpack};
use crate::commit::RECEIVE;
use crate::value::Value;
use crate::{AccountId, Connection, Result, Statement, Store, StoreError, Write, rows};

/// By request id.
type Answers = BTreeMap<String, String>;

/// A request's id, revision, fingerprint and answer.
type ReceiptRow = (String, i64, String, String);

/// Of the receipts whose own answer is empty.
async fn archived_answers(connection: &mut Connection, account: AccountId) -> Result<Answers> {
    let read = sqlx::query_scalar("SELECT block FROM receipt_archive WHERE account_id = $1").bind(account.0);
    match read.fetch_optional(connection).await? {
        Some(block) => unpack(block).await,
        None => Ok(Answers::new()),
    }
}

/// The latest first, each with its answer wherever that is kept.
pub(crate) async fn whole_receipts(instant: &mut Connection, account: AccountId) -> Result<Vec<ReceiptRow>> {
    const READ: &str = "SELECT request_id, revision, fingerprint, answer FROM receipts WHERE account_id = $1 ORDER BY revision DESC";
    let mut receipts: Vec<ReceiptRow> = sqlx::query_as(READ).bind(account.0).fetch_all(&mut *instant).await?;
    let mut archived = archived_answers(instant, account).await?;
    for (id, .., answer) in receipts.iter_mut().filter(|(.., answer)| answer.is_empty()) {
        *answer = archived.remove(id).unwrap_or_default();
    }
    Ok(receipts)
}

impl Store {
    /// Stale if the account has moved past `revision`.
    pub(super) async fn archive_receipts(&self, account: AccountId, revision: i64) -> Result<()> {
        const HOLD: &str = "UPDATE accounts SET revision = revision WHERE id = $1 AND revision = $2";
        const KEEP: &str = "INSERT INTO receipt_archive (account_id, block) VALUES ($1, $2) \
            ON CONFLICT (account_id) DO UPDATE SET block = excluded.block";

        let read = self.background.at_one_instant(move |instant| Box::pin(whole_receipts(instant, account)));
        let (mut stubs, mut answers) = (Vec::new(), Answers::new());
        for (id, revision, fingerprint, answer) in read.await? {
            answers.insert(id.clone(), answer);
            stubs.push([account.into(), id.into(), revision.into(), fingerprint.into(), "".into()]);
        }
        if stubs.is_empty() {
            return Ok(());
        }
        let keep = vec![
            Statement::new(HOLD).bind(account).bind(revision).required(),
            Statement::new(KEEP).bind(account).bind(pack(answers).await?),
        ];
        self.write((keep, Stubs { account, stubs })).await.map(drop)
    }

    pub(crate) async fn archived_answer(&self, account: AccountId, request_id: &str) -> Result<String> {
        let mut answers =
            self.readers.with(|connection| Box::pin(archived_answers(connection, account))).await?;
        answers.remove(request_id).ok_or(StoreError::Stale)
    }
}

/// Receipts without their answers, in place of the whole ones. SQLite frees no page when its rows only
/// shrink, so they are written anew.
struct Stubs {
    account: AccountId,
    stubs: Vec<[Value<'static>; 5]>,
}

impl Write for Stubs {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        const CLEAR: &str = "DELETE FROM receipts WHERE (account_id, request_id) IN (VALUES ..)";
        const OTHER_STUB: &str =
            "SELECT revision FROM receipts WHERE account_id = $1 AND answer = '' LIMIT 1";

        let keys: Vec<_> = self.stubs.iter().map(|stub| &stub[..2]).collect();
        let cleared = rows::execute(transaction, CLEAR, &keys).await?;
        // Another server may have packed a later receipt, whose answer the new block lacks.
        let other = sqlx::query(OTHER_STUB).bind(self.account.0).fetch_optional(&mut *transaction).await?;
        if cleared != keys.len() as u64 || other.is_some() {
            return Err(StoreError::Stale);
        }
        Ok(rows::execute(transaction, RECEIVE, &self.stubs).await.map(drop)?)
    }
}
