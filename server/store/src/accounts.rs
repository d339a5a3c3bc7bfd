//! Reads accounts.

use std::collections::BTreeMap;

use engine::account::{Account, Change, Record, ResetCarryover};
use sqlx::FromRow;

use crate::{AccountId, Connection, Result, Store, StoreError};

/// What `erase_at` holds once part of the account's past may have gone.
pub(super) const ERASURE_BEGUN: i64 = 0;

pub(super) const STANDING: &str = "SELECT accounts.revision, fingerprint, answer, asked.column1 \
    FROM (VALUES ..) AS asked JOIN accounts ON id = asked.column2 \
    LEFT JOIN receipts ON account_id = id AND request_id = asked.column3";

/// An account as of one revision. It is empty until a character is created, and after a reset.
pub struct StoredAccount {
    pub revision: u64,
    pub account: Option<Account>,
}

/// Proof that a request was answered.
pub struct Receipt {
    /// A hash of the door and its arguments.
    pub fingerprint: String,
    /// The answer's JSON.
    pub answer: String,
}

/// What a door must know before it is judged.
pub struct RequestStatus {
    pub revision: u64,
    pub receipt: Option<Receipt>,
}

/// An account, and what the rest of the store says of it at the same instant.
pub struct AccountWithLedger {
    pub account: Option<Account>,
    pub carryover: ResetCarryover,
    pub folded_name: Option<String>,
    /// The sum of each book's entries.
    pub ledger: BTreeMap<String, i64>,
}

impl Store {
    pub async fn load(&self, id: AccountId) -> Result<StoredAccount> {
        self.readers.with(|connection| Box::pin(load(connection, id))).await
    }

    pub async fn revision(&self, id: AccountId) -> Result<u64> {
        let query = sqlx::query_scalar("SELECT revision FROM accounts WHERE id = $1").bind(id.0);
        Ok(i64::cast_unsigned(query.fetch_one(&self.readers).await?))
    }

    /// One statement reads both, so a receipt is missing only if that revision never saw its id.
    pub async fn request_status(&self, id: AccountId, request_id: &str) -> Result<RequestStatus> {
        let found = self.standings.find(vec![id.0.into(), request_id.to_owned().into()]).await?;
        let (revision, fingerprint, answer): (i64, Option<String>, Option<String>) =
            FromRow::from_row(&found.ok_or(sqlx::Error::RowNotFound)?)?;
        let mut receipt =
            fingerprint.zip(answer).map(|(fingerprint, answer)| Receipt { fingerprint, answer });
        if let Some(archived) = receipt.as_mut().filter(|receipt| receipt.answer.is_empty()) {
            archived.answer = self.archived_answer(id, request_id).await?;
        }
        Ok(RequestStatus { revision: revision.cast_unsigned(), receipt })
    }

    pub async fn account_ids(&self) -> Result<Vec<AccountId>> {
        let ids =
            sqlx::query_scalar("SELECT id FROM accounts ORDER BY id").fetch_all(&self.background).await?;
        Ok(ids.into_iter().map(AccountId).collect())
    }

    /// An account has none once its erasure has begun.
    pub async fn books(&self, id: AccountId) -> Result<Option<AccountWithLedger>> {
        self.background.at_one_instant(move |instant| Box::pin(books(instant, id))).await
    }
}

async fn books(instant: &mut Connection, id: AccountId) -> Result<Option<AccountWithLedger>> {
    const NAME: &str = "SELECT folded_name FROM accounts WHERE id = $1 AND erase_at IS DISTINCT FROM $2";
    const SUMS: &str =
        "SELECT book, CAST(SUM(amount) AS BIGINT) FROM ledger WHERE account_id = $1 GROUP BY book";
    let name = sqlx::query_scalar(NAME).bind(id.0).bind(ERASURE_BEGUN);
    let Some(folded_name) = name.fetch_optional(&mut *instant).await? else { return Ok(None) };
    let account = load(instant, id).await?.account;
    let carryover = carryover(instant, id).await?;
    let sums: Vec<(String, i64)> = sqlx::query_as(SUMS).bind(id.0).fetch_all(instant).await?;
    Ok(Some(AccountWithLedger { account, carryover, folded_name, ledger: sums.into_iter().collect() }))
}

/// One statement reads the revision with the records, so that they belong together.
async fn load(connection: &mut Connection, id: AccountId) -> Result<StoredAccount> {
    let rows: Vec<(i64, Option<String>, Option<String>)> = sqlx::query_as(
        "SELECT revision, record_key, body FROM accounts LEFT JOIN records ON account_id = id WHERE id = $1",
    )
    .bind(id.0)
    .fetch_all(&mut *connection)
    .await?;
    let revision = rows.first().ok_or(sqlx::Error::RowNotFound)?.0.cast_unsigned();
    let is_bare = rows.iter().all(|(_, key, _)| key.is_none());
    let records = rows.into_iter().filter_map(|(_, key, body)| Some(decode(&key?, &body?).map(Change::Put)));

    let mut account = None;
    Account::apply_all(&mut account, records.collect::<Result<Vec<_>>>()?);
    if account.is_none() && revision > 0 && !(is_bare && was_ever_reset(connection, id).await?) {
        return Err(StoreError::Damaged("the record hero is missing".into()));
    }
    Ok(StoredAccount { revision, account })
}

pub(super) fn decode(key: &str, body: &str) -> Result<Record> {
    match serde_json::from_str::<Record>(body) {
        Ok(record) if record.key().to_string() == key => Ok(record),
        Ok(record) => Err(StoreError::Damaged(format!("the record {key} holds {}", record.key()))),
        Err(error) => Err(StoreError::Damaged(format!("the record {key} is unreadable: {error}"))),
    }
}

/// Makes other servers' writes for this account wait until the transaction ends.
pub(super) async fn hold(transaction: &mut Connection, id: AccountId) -> Result<()> {
    sqlx::query("UPDATE accounts SET revision = revision WHERE id = $1")
        .bind(id.0)
        .execute(transaction)
        .await?;
    Ok(())
}

pub(super) async fn carryover(connection: &mut Connection, id: AccountId) -> Result<ResetCarryover> {
    let read = sqlx::query_scalar("SELECT legacy FROM accounts WHERE id = $1").bind(id.0);
    let json: Option<String> = read.fetch_one(connection).await?;
    Ok(json.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default())
}

pub(super) async fn was_ever_reset(connection: &mut Connection, id: AccountId) -> Result<bool> {
    let find = sqlx::query("SELECT id FROM accounts WHERE id = $1 AND legacy IS NOT NULL").bind(id.0);
    Ok(find.fetch_optional(connection).await?.is_some())
}
