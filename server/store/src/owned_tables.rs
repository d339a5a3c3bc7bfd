//! Every table that holds a player's data, and what exports, resets, rollbacks and erasures do with it.
//!
//! A test fails for any column that refers to an account and is not listed here.

use serde_json::{Map, Value};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Column, Row};

use crate::{AccountId, Connection, Result, Statement, Store};

pub struct OwnedTable {
    pub table: &'static str,
    pub owner: Owner,
    /// The columns that Export My Data gives: never a key, nor another player's secrets.
    pub exported: &'static str,
    /// What the warning before a reset or a deletion calls one row. Empty, it leaves them out.
    pub noun: &'static str,
    pub at_reset: Fate,
    /// When an admin restores a copy, which holds only the records.
    pub at_rollback: Fate,
    pub at_erasure: Fate,
}

/// What says whose a row is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Id(&'static str),
    /// It holds the salted hash by which telemetry knows a player.
    Alias(&'static str),
    /// No column does, but this condition on the account's id, `$1`, finds its rows.
    Condition(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Deleted,
    /// The row stays, with these assignments made.
    Rewritten(&'static str),
}

/// An account, under both of the names that tables know it by.
#[derive(Clone)]
pub struct RowOwner {
    pub id: AccountId,
    pub alias: String,
}

const fn lasting(table: &'static str, exported: &'static str) -> OwnedTable {
    OwnedTable {
        table,
        owner: Owner::Id("account_id"),
        exported,
        noun: "",
        at_reset: Fate::Kept,
        at_rollback: Fate::Kept,
        at_erasure: Fate::Deleted,
    }
}

const fn of_the_climb(table: &'static str, exported: &'static str) -> OwnedTable {
    OwnedTable { at_reset: Fate::Deleted, ..lasting(table, exported) }
}

/// What is true only of the account as it stands.
const fn of_the_moment(table: &'static str, exported: &'static str) -> OwnedTable {
    OwnedTable { at_rollback: Fate::Deleted, ..of_the_climb(table, exported) }
}

/// They are dealt with in this order.
pub const OWNED_TABLES: &[OwnedTable] = &[
    // An export gives the records as the save, and the ledger is the history.
    of_the_moment("records", ""),
    lasting("ledger", ""),
    lasting("ledger_archive", ""),
    of_the_moment("receipts", ""),
    of_the_moment("receipt_archive", ""),
    lasting("sessions", "created_at, expires_at"),
    lasting("sign_in_links", "expires_at"),
    lasting("sign_in_attempts", "provider, expires_at"),
    OwnedTable { noun: "login", ..lasting("logins", "provider, subject, linked_at") },
    // The defence rating is hidden even from its owner.
    OwnedTable {
        at_rollback: Fate::Rewritten("defends = 0"),
        ..of_the_climb("standings", "defends, power, team")
    },
    of_the_moment("board_rows", "board, score, since, team"),
    of_the_moment("badges", "badge"),
    // A match stays for as long as it has another player.
    OwnedTable {
        owner: Owner::Condition(
            "id IN (SELECT match_id FROM match_players WHERE account_id = $1) \
            AND NOT EXISTS (SELECT 1 FROM match_players WHERE match_id = matches.id AND account_id <> $1)",
        ),
        ..lasting("matches", "")
    },
    // A row that is seen before it is settled withdraws its player from the match.
    OwnedTable {
        noun: "arena result",
        at_reset: Fate::Rewritten("seen = 1"),
        at_rollback: Fate::Rewritten("seen = CASE WHEN summary IS NULL THEN 1 ELSE seen END"),
        ..lasting("match_players", "part, started_at, summary")
    },
    of_the_moment("tickets", "rating, since"),
    of_the_moment("challenge_codes", "code, expires_at"),
    of_the_climb("attack_weeks", "week, attacks, rating"),
    of_the_climb("battles", "number, body"),
    OwnedTable {
        noun: "Daily Trial result",
        ..of_the_climb("trial_results", "day, wins, rounds, hp_left, details")
    },
    of_the_climb("trial_fights", "day, fight, body"),
    lasting("replay_players", ""),
    OwnedTable { noun: "shared replay", ..lasting("replays", "id, shared_at") },
    lasting("account_copies", "taken_at, records"),
    lasting("sanctions", "sanction, reason"),
    lasting("creature_ratings", "form, version, stars, tags, remark, rated_at"),
    OwnedTable {
        noun: "bug report",
        at_erasure: Fate::Rewritten("account_id = NULL, attached = '{}'"),
        ..lasting("bug_reports", "kind, title, body, attached, status, sent_at")
    },
    // The admins' log keeps who did what and when. Of the details, these hold a character's name.
    OwnedTable {
        owner: Owner::Condition("subject = $1 AND deed = 'rename'"),
        at_erasure: Fate::Rewritten("detail = ''"),
        ..lasting("admin_log", "")
    },
    // An export reads these a page at a time.
    OwnedTable { owner: Owner::Alias("player"), ..lasting("telemetry", "") },
    OwnedTable { owner: Owner::Alias("player"), ..lasting("telemetry_archive", "") },
    OwnedTable { owner: Owner::Id("id"), ..lasting("accounts", "created_at, age_band, legacy, erase_at") },
];

impl RowOwner {
    fn condition(&self, owner: Owner) -> (String, crate::value::Value<'_>) {
        match owner {
            Owner::Id(column) => (format!("{column} = $1"), self.id.into()),
            Owner::Alias(column) => (format!("{column} = $1"), self.alias.as_str().into()),
            Owner::Condition(condition) => (condition.into(), self.id.into()),
        }
    }

    pub(super) fn apply_fates(&self, fate: impl Fn(&OwnedTable) -> Fate) -> Vec<Statement> {
        let statement = |owned: &OwnedTable| {
            let (table, (condition, value)) = (owned.table, self.condition(owned.owner));
            let sql = match fate(owned) {
                Fate::Kept => return None,
                Fate::Deleted => format!("DELETE FROM {table} WHERE {condition}"),
                Fate::Rewritten(assignments) => format!("UPDATE {table} SET {assignments} WHERE {condition}"),
            };
            Some(Statement::new(sql).bind(value))
        };
        OWNED_TABLES.iter().filter_map(statement).collect()
    }
}

impl Store {
    /// Those that have a noun and any rows, each with how many.
    pub async fn count_owned_rows(&self, row_owner: &RowOwner) -> Result<Vec<(&'static OwnedTable, u64)>> {
        let mut counts = Vec::new();
        for owned in OWNED_TABLES.iter().filter(|owned| !owned.noun.is_empty()) {
            let (condition, value) = row_owner.condition(owned.owner);
            let count = AssertSqlSafe(format!("SELECT COUNT(*) FROM {} WHERE {condition}", owned.table));
            let rows: i64 = value.bind_to(sqlx::query(count)).fetch_one(&self.readers).await?.try_get(0)?;
            counts.extend((rows > 0).then_some((owned, rows.cast_unsigned())));
        }
        Ok(counts)
    }

    /// The player's rows, by table.
    pub async fn owned_rows(&self, row_owner: RowOwner) -> Result<Map<String, Value>> {
        self.background.at_one_instant(|instant| Box::pin(owned_rows(instant, row_owner))).await
    }
}

async fn owned_rows(instant: &mut Connection, row_owner: RowOwner) -> Result<Map<String, Value>> {
    let mut tables = Map::new();
    for &OwnedTable { table, owner, exported, .. } in OWNED_TABLES {
        if !exported.is_empty() {
            let (condition, value) = row_owner.condition(owner);
            let query =
                sqlx::query(AssertSqlSafe(format!("SELECT {exported} FROM {table} WHERE {condition}")));
            let rows = value.bind_to(query).fetch_all(&mut *instant).await?;
            tables.insert(table.into(), rows.iter().map(object).collect::<Result<_>>()?);
        }
    }
    Ok(tables)
}

fn object(row: &AnyRow) -> Result<Value> {
    let field = |column: &<sqlx::Any as sqlx::Database>::Column| {
        let index = column.ordinal();
        let value = row.try_get::<Option<i64>, _>(index).map(Value::from);
        let value = value.or_else(|_| row.try_get::<f64, _>(index).map(Value::from));
        let value = value.or_else(|_| row.try_get::<Option<String>, _>(index).map(Value::from));
        Ok((column.name().to_owned(), value?))
    };
    row.columns().iter().map(field).collect::<Result<Map<_, _>>>().map(Value::Object)
}
