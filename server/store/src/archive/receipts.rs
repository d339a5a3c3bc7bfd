//! Packs the answers of an account's receipts. Their ids stay, so a door finds them as quickly as ever.

use std::collections::BTreeMap;

use super::block::{pack, unpack};
use crate::commit::RECEIVE;
use crate::value::Value;
use crate::{AccountId, Connection, Result, Statement, Store, StoreError, Write, rows};

/// By request id.
type Answers = BTreeMap<String, String>;

/// Of the receipts whose own answer is empty.
pub(crate) async fn archived_answers(connection: &mut Connection, account: AccountId) -> Result<Answers> {
    let read = sqlx::query_scalar("SELECT block FROM receipt_archive WHERE account_id = $1").bind(account.0);
    match read.fetch_optional(connection).await? {
        Some(block) => unpack(block).await,
        None => Ok(Answers::new()),
    }
}

impl Store {
    /// Stale if the account has moved past `revision`. Its player is then about to outplay them anyway.
    pub(super) async fn archive_receipts(&self, account: AccountId, revision: i64) -> Result<()> {
        const HOLD: &str = "UPDATE accounts SET revision = revision WHERE id = $1 AND revision = $2";
        const CLEAR: &str = "DELETE FROM receipts WHERE account_id = $1";
        const KEEP: &str = "INSERT INTO receipt_archive (account_id, block) VALUES ($1, $2) \
            ON CONFLICT (account_id) DO UPDATE SET block = excluded.block";

        let (stubs, answers) =
            self.background.at_one_instant(move |instant| Box::pin(read(instant, account))).await?;
        if answers.is_empty() {
            return Ok(());
        }
        // SQLite frees no page when its rows only shrink, so they are written anew.
        let swap = vec![
            Statement::new(HOLD).bind(account).bind(revision).required(),
            Statement::new(CLEAR).bind(account).touching(answers.len() as u64),
            Statement::new(KEEP).bind(account).bind(pack(answers).await?),
        ];
        self.write((swap, stubs)).await.map(drop)
    }

    pub(crate) async fn archived_answer(&self, account: AccountId, request_id: &str) -> Result<String> {
        let mut answers =
            self.readers.with(|connection| Box::pin(archived_answers(connection, account))).await?;
        answers.remove(request_id).ok_or(StoreError::Stale)
    }
}

async fn read(instant: &mut Connection, account: AccountId) -> Result<(Stubs, Answers)> {
    const READ: &str = "SELECT request_id, revision, fingerprint, answer FROM receipts WHERE account_id = $1";
    let receipts: Vec<(String, i64, String, String)> =
        sqlx::query_as(READ).bind(account.0).fetch_all(&mut *instant).await?;
    let mut archived = archived_answers(instant, account).await?;
    let (mut stubs, mut answers) = (Vec::new(), Answers::new());
    for (id, revision, fingerprint, answer) in receipts {
        let answer = if answer.is_empty() { archived.remove(&id).unwrap_or_default() } else { answer };
        answers.insert(id.clone(), answer);
        stubs.push([account.into(), id.into(), revision.into(), fingerprint.into(), "".into()]);
    }
    Ok((Stubs(stubs), answers))
}

/// Receipts without their answers.
struct Stubs(Vec<[Value<'static>; 5]>);

impl Write for Stubs {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        Ok(rows::execute(transaction, RECEIVE, &self.0).await.map(drop)?)
    }
}
