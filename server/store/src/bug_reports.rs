//! Players' bug reports.

use engine::units::Time;

use crate::{AccountId, Connection, Result, Store, Write};

const HOUR_MILLIS: i64 = 60 * 60 * 1000;

pub struct StoredReport {
    pub id: i64,
    /// None once the account has been erased.
    pub account: Option<AccountId>,
    pub kind: String,
    pub title: String,
    pub text: String,
    /// JSON.
    pub attached: String,
    pub status: String,
    pub at: Time,
}

/// What is left out takes in every report.
#[derive(Default)]
pub struct ReportFilter<'a> {
    pub status: &'a str,
    pub below: Option<i64>,
}

impl Store {
    /// The newest first.
    pub async fn bug_reports(&self, filter: ReportFilter<'_>, most: i64) -> Result<Vec<StoredReport>> {
        type Row = (i64, Option<i64>, String, String, String, String, String, i64);
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT id, account_id, kind, title, body, attached, status, sent_at FROM bug_reports \
             WHERE id < $1 AND ($2 = '' OR status = $2) ORDER BY id DESC LIMIT $3",
        )
        .bind(filter.below.unwrap_or(i64::MAX))
        .bind(filter.status)
        .bind(most)
        .fetch_all(&self.background)
        .await?;
        let reports = rows.into_iter().map(|(id, account, kind, title, text, attached, status, at)| {
            let (account, at) = (account.map(AccountId), Time(at.cast_unsigned()));
            StoredReport { id, account, kind, title, text, attached, status, at }
        });
        Ok(reports.collect())
    }

    pub async fn bug_report_counts(&self) -> Result<Vec<(String, i64)>> {
        Ok(sqlx::query_as("SELECT status, COUNT(*) FROM bug_reports GROUP BY status")
            .fetch_all(&self.background)
            .await?)
    }
}

pub struct FileReport {
    pub account: AccountId,
    pub request_id: String,
    pub kind: &'static str,
    pub title: String,
    pub text: String,
    pub attached: String,
    pub now: Time,
}

pub enum Filing {
    /// Under this number, now or by an earlier try of the same request.
    Filed(i64),
    ReusedId,
    TooMany,
}

impl FileReport {
    pub const MOST_AN_HOUR: i64 = 10;
}

impl Write for FileReport {
    type Output = Filing;

    async fn execute(&self, transaction: &mut Connection) -> Result<Filing> {
        crate::accounts::hold(transaction, self.account).await?;
        let earlier: Option<(i64, String, String, String)> = sqlx::query_as(
            "SELECT id, kind, title, body FROM bug_reports WHERE account_id = $1 AND request_id = $2",
        )
        .bind(self.account.0)
        .bind(&self.request_id)
        .fetch_optional(&mut *transaction)
        .await?;
        if let Some((id, kind, title, text)) = earlier {
            let is_same = kind == self.kind && title == self.title && text == self.text;
            return Ok(if is_same { Filing::Filed(id) } else { Filing::ReusedId });
        }
        let recent: i64 =
            sqlx::query_scalar("SELECT COUNT(*) FROM bug_reports WHERE account_id = $1 AND sent_at > $2")
                .bind(self.account.0)
                .bind(self.now.0.cast_signed() - HOUR_MILLIS)
                .fetch_one(&mut *transaction)
                .await?;
        if recent >= Self::MOST_AN_HOUR {
            return Ok(Filing::TooMany);
        }
        let id = sqlx::query_scalar(
            "INSERT INTO bug_reports (account_id, request_id, kind, title, body, attached, status, sent_at) \
             VALUES ($1, $2, $3, $4, $5, $6, 'new', $7) RETURNING id",
        )
        .bind(self.account.0)
        .bind(&self.request_id)
        .bind(self.kind)
        .bind(&self.title)
        .bind(&self.text)
        .bind(&self.attached)
        .bind(self.now.0.cast_signed())
        .fetch_one(transaction)
        .await?;
        Ok(Filing::Filed(id))
    }
}

pub struct MarkReport(pub i64, pub &'static str);

impl Write for MarkReport {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        let mark = sqlx::query("UPDATE bug_reports SET status = $2 WHERE id = $1");
        mark.bind(self.0).bind(self.1).execute(transaction).await?;
        Ok(())
    }
}
