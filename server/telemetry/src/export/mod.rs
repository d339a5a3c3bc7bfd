//! Telemetry as files: for each kind of record and each day, one of NDJSON and one of Parquet.

mod columns;
mod files;
mod purge;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::Result;
use engine::codex::Codex;
use engine::units::Time;
use files::Files;
use purge::Players;
use serde_json::{Value, json};
use store::{PlayerId, Publication, Rating};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use crate::HistoryPage;
use crate::event::{Event, Shape};

const PLAYER: &str = "analytics_id";
const COMMON: [(&str, Shape); 5] = [
    (PLAYER, Shape::Text),
    ("ts", Shape::Moment),
    ("best_floor", Shape::Whole),
    ("zone", Shape::Whole),
    ("tenure_days", Shape::Whole),
];
const RATING: [(&str, Shape); 6] = [
    (PLAYER, Shape::Text),
    ("ts", Shape::Moment),
    ("form", Shape::Text),
    ("stars", Shape::Whole),
    ("tags", Shape::Json),
    ("comment", Shape::Text),
];
const LEVER: [(&str, Shape); 8] = [
    ("ts", Shape::Moment),
    ("edition", Shape::Whole),
    ("note", Shape::Text),
    ("file", Shape::Text),
    ("row_key", Shape::Text),
    ("column_name", Shape::Text),
    ("old_value", Shape::Text),
    ("new_value", Shape::Text),
];

/// An export under way. A day's files replace those of an earlier export, and what has been erased since
/// goes from the rest.
pub struct Export(Files);

impl Export {
    /// `game` tells this game from others. Days before `oldest_kept` are no longer whole in the store.
    pub fn begin(folder: &Path, game: &str, oldest_kept: Time) -> Result<Self> {
        Files::open(folder, game, oldest_kept).map(Self)
    }

    pub fn add_ratings(&mut self, ratings: Vec<(Option<PlayerId>, Rating)>) -> Result<()> {
        let ratings = ratings.into_iter().map(|(player, rating)| {
        let (player, opinion) = (player.map(|player| player.0), rating.opinion);
        let row = json!({
            "analytics_id": player, "ts": timestamp(rating.at), "form": rating.form, "stars": opinion.stars,
            "tags": opinion.tags, "comment": opinion.comment,
        });
        (rating.at, row)
    });
        self.0.add("rating", &RATING, ratings)
    }

    pub fn add_levers(&mut self, publications: &[Publication]) -> Result<()> {
        let levers = publications.iter().flat_map(|publication| {
            publication.levers.iter().map(move |lever| {
            let row = json!({
                "ts": timestamp(publication.at), "edition": publication.number, "note": publication.note,
                "file": lever.file, "row_key": lever.row, "column_name": lever.column, "old_value": lever.old,
                "new_value": lever.new,
            });
            (publication.at, row)
        })
        });
        self.0.add("lever", &LEVER, levers)
    }

    /// `players` holds every analytics ID that may stay. Answers how many records of each kind were written.
    pub fn finish(self, players: HashSet<String>) -> Result<BTreeMap<&'static str, usize>> {
        self.0.finish(&Players(players))
    }

    pub fn add_page(&mut self, codex: &Codex, page: &HistoryPage) -> Result<()> {
        let mut events: Vec<_> = page.events.iter().collect();
        events.sort_by_key(|event| event.fact.name());
        for alike in events.chunk_by(|one, other| one.fact.name() == other.fact.name()) {
            let rows = alike.iter().map(|event| (event.at, row(codex, page, event)));
            self.0.add(alike[0].fact.name(), &[&COMMON, alike[0].fact.columns()].concat(), rows)?;
        }
        Ok(())
    }
}

/// An event as one flat object.
fn row(codex: &Codex, page: &HistoryPage, event: &Event) -> Value {
    let mut row = event.fact.fields();
    row["record"] = json!(event.fact.name());
    row[PLAYER] = json!(page.player.0);
    row["ts"] = json!(timestamp(event.at));
    row["best_floor"] = json!(event.best);
    row["zone"] = json!(codex.floors.row(event.best).zone);
    row["tenure_days"] = json!(page.tenure(event));
    row
}

fn timestamp(time: Time) -> Option<String> {
    OffsetDateTime::from_unix_timestamp_nanos(i128::from(time.0) * 1_000_000).ok()?.format(&Rfc3339).ok()
}
