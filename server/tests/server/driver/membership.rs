//! Sign-in helpers, and ways to arrange what no door can.

use axum::http::{Request, header};
use engine::account::{Account, Change, Provenance, Record};
use engine::door::{Report, transact};
use engine::draft::Moment;
use engine::units::{Currency, Time};
use serde_json::json;
use service::clock::Clock;
use sqlx::Row;

use super::{Player, Reply, Tower};

impl Player {
    /// Follows a link in this player's browser.
    pub async fn visit(&self, path: &str) -> Reply {
        self.tower.request(Request::get(path).header(header::COOKIE, &self.cookie), "").await
    }

    pub fn take_cookie(&mut self, reply: &Reply) {
        if let Some((cookie, _)) = reply.header("set-cookie").split_once(';') {
            self.cookie = cookie.to_owned();
        }
    }

    pub async fn recovery_code(&self) -> String {
        self.send("recovery_code", json!({})).await.accepted()
    }
}

impl Tower {
    /// Another device, signed in by the code.
    pub async fn recover(&self, code: &str) -> Player {
        let mut device = self.guest().await;
        let reply = device.send("recover", json!({"code": code})).await;
        reply.accepted::<()>();
        device.take_cookie(&reply);
        device
    }

    pub async fn pass_days(&self, days: i64) {
        self.pass_seconds(days * Time::DAY_MILLIS.cast_signed() / 1000);
        service::jobs::run_once(&self.game()).await;
    }

    /// Gives the first account many old entries that sum to nothing, as of things that came and went.
    pub async fn lengthen_the_past(&self, entries: u32) {
        let insert = format!(
            "WITH RECURSIVE past (step) AS (SELECT 0 UNION ALL SELECT step + 1 FROM past WHERE step + 1 < {entries}) \
         INSERT INTO ledger (account_id, revision, line, book, amount, reason, entered_at) \
         SELECT 1, 1 + step / 100, 100 + step % 100, 'currency/Ink', \
         CASE WHEN step < {entries} / 2 THEN 1 ELSE -1 END, 'trade', 0 FROM past"
        );
        self.tamper(&insert).await;
    }

    /// Writes Wraithgold into the store as a purchase or a prize would.
    pub async fn endow(&self, name: &str, provenance: Provenance, amount: i64) {
        let name = name.to_lowercase();
        let id = self.count(&format!("SELECT id FROM accounts WHERE folded_name = '{name}'")).await;
        let rows = self.keep.rows(&format!("SELECT body FROM records WHERE account_id = {id}")).await;
        let records =
            rows.iter().map(|row| serde_json::from_str::<Record>(&row.get::<String, _>(0)).unwrap());
        let mut account = None;
        Account::apply_all(&mut account, records.map(Change::Put));

        let moment = Moment { now: self.clock.now(), key: [0; 32], runs_key: [0; 32], revision: 0 };
        let outcome = transact(&self.game().codex(), &mut account.unwrap(), moment, |draft| {
            match provenance {
                Provenance::Earned => draft.pay(Currency::Wraithgold, amount)?,
                Provenance::Paid => draft.pay_bought(amount)?,
            }
            Ok(Report::Done)
        })
        .unwrap();
        let mut sql = format!(
            "UPDATE accounts SET revision = revision + 1 WHERE id = {id}; \
             INSERT INTO ledger (account_id, revision, line, book, amount, reason, entered_at) \
             SELECT id, revision, 1, '{}', {amount}, 'grant', {} FROM accounts WHERE id = {id};",
            outcome.ledger[0].book, moment.now.0
        );
        for change in outcome.changes {
            let Change::Put(record) = change else { continue };
            sql += &format!(
                "INSERT INTO records (account_id, record_key, body) VALUES ({id}, '{}', '{}') \
                 ON CONFLICT (account_id, record_key) DO UPDATE SET body = excluded.body;",
                record.key(),
                json!(record)
            );
        }
        self.tamper(&sql).await;
    }
}
