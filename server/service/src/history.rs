//! An account's ledger in words that a player can read.

use std::collections::HashMap;
use std::sync::Arc;

use doors::display::looks::Looks;
use engine::account::{Book, Kind, Provenance};
use engine::codex::Codex;
use engine::units::{Currency, Uid};
use serde::Serialize;
use store::Movement;
use telemetry::dates::timestamp;

#[derive(Serialize)]
pub struct Event {
    /// The door that did it.
    pub source: String,
    pub time: String,
    pub what: String,
    pub amount: i64,
    pub detail: String,
}

/// Reads from the ledger's start, because only a uid's birth says what it is.
pub struct LedgerReader {
    codex: Arc<Codex>,
    /// Each living uid's name, and how many there are under it.
    living: HashMap<Uid, (String, i64)>,
}

impl LedgerReader {
    pub fn new(codex: Arc<Codex>) -> Self {
        Self { codex, living: HashMap::new() }
    }

    /// XP is left out.
    pub fn read(&mut self, Movement { book, amount, reason, time, subject, .. }: Movement) -> Option<Event> {
        if book.starts_with("xp/") {
            return None;
        }
        let wraithgold = |provenance: Provenance| (Currency::Wraithgold.to_string(), provenance.to_string());
        let (what, detail) = match book.parse() {
            Ok(Book::Currency(Currency::Wraithgold)) => wraithgold(Provenance::Earned),
            Ok(Book::PaidWraithgold) => wraithgold(Provenance::Paid),
            Ok(Book::Currency(currency)) => (currency.to_string(), String::new()),
            Ok(Book::Life(uid)) => (self.name(uid, amount, subject), format!("uid {uid}")),
            _ => (book, String::new()),
        };
        let source = if reason == "round" { "battle".into() } else { reason };
        Some(Event { source, time: timestamp(time), what, amount, detail })
    }

    fn name(&mut self, uid: Uid, amount: i64, subject: Option<String>) -> String {
        let (name, count) = self.living.entry(uid).or_insert_with(|| {
            let kind = subject.and_then(|json| serde_json::from_str(&json).ok());
            (kind.map_or_else(|| "Something".into(), |kind| describe(&self.codex, &kind)), 0)
        });
        *count += amount;
        let name = name.clone();
        if *count <= 0 {
            self.living.remove(&uid);
        }
        name
    }
}

fn describe(codex: &Codex, kind: &Kind) -> String {
    let Looks { name, grade, .. } = Looks::of(codex, kind);
    match grade {
        Some(grade) if !matches!(kind, Kind::Consumables(_)) => format!("{grade} {name}"),
        _ => name,
    }
}
