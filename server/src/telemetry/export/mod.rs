//! Telemetry as files: for each kind of record and each day, one of NDJSON and one of Parquet.

mod columns;

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use engine::codex::Codex;
use engine::units::Time;
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::History;
use super::event::{Event, Shape};
use crate::game::Game;
use crate::site::parts::date;

type Columns = Vec<(&'static str, Shape)>;

const COMMON: [(&str, Shape); 5] = [
    ("analytics_id", Shape::Text),
    ("ts", Shape::Moment),
    ("best_floor", Shape::Whole),
    ("zone", Shape::Whole),
    ("tenure_days", Shape::Whole),
];
const RATING: [(&str, Shape); 6] = [
    ("analytics_id", Shape::Text),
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

/// Answers how many records of each kind it wrote. A day's files replace those of an earlier export.
pub async fn export(game: &Arc<Game>, folder: &Path) -> Result<BTreeMap<&'static str, usize>> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let mut files = Files {
        folder: folder.to_owned(),
        eroded: date(game.oldest_kept()),
        begun: BTreeMap::new(),
        counts: BTreeMap::new(),
    };

    let ratings = game.ratings_by_player().await?.into_iter().map(|(player, rating)| {
        let (player, opinion) = (player.map(|player| player.0), rating.opinion);
        let row = json!({
            "analytics_id": player, "ts": timestamp(rating.at), "form": rating.form, "stars": opinion.stars,
            "tags": opinion.tags, "comment": opinion.comment,
        });
        (rating.at, row)
    });
    files.add("rating", &RATING, ratings)?;

    let publications = game.store().publications().await?;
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
    files.add("lever", &LEVER, levers)?;

    let codex = game.codex();
    game.survey(Time(0), move |histories| {
        for history in histories {
            files.add_history(&codex, &history?)?;
        }
        files.finish()
    })
    .await
}

/// An event as one flat object.
fn row(codex: &Codex, history: &History, event: &Event) -> Value {
    let mut row = event.fact.fields();
    row["record"] = json!(event.fact.name());
    row["analytics_id"] = json!(history.player.0);
    row["ts"] = json!(timestamp(event.at));
    row["best_floor"] = json!(event.best);
    row["zone"] = json!(codex.floors.row(event.best).zone);
    row["tenure_days"] = json!(history.tenure(event));
    row
}

fn timestamp(time: Time) -> Option<String> {
    OffsetDateTime::from_unix_timestamp_nanos(i128::from(time.0) * 1_000_000).ok()?.format(&Rfc3339).ok()
}

/// Players come one at a time, so the NDJSON is appended to. Each file becomes Parquet at the end.
struct Files {
    folder: PathBuf,
    /// The day that retention is erasing, of which an earlier export holds more than the store.
    eroded: String,
    /// By kind and day.
    begun: BTreeMap<(&'static str, String), Columns>,
    counts: BTreeMap<&'static str, usize>,
}

impl Files {
    fn add_history(&mut self, codex: &Codex, history: &History) -> Result<()> {
        let mut events: Vec<_> = history.events.iter().collect();
        events.sort_by_key(|event| event.fact.name());
        for alike in events.chunk_by(|one, other| one.fact.name() == other.fact.name()) {
            let rows = alike.iter().map(|event| (event.at, row(codex, history, event)));
            self.add(alike[0].fact.name(), &[&COMMON, alike[0].fact.columns()].concat(), rows)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        kind: &'static str,
        columns: &[(&'static str, Shape)],
        rows: impl Iterator<Item = (Time, Value)>,
    ) -> Result<()> {
        let mut days: BTreeMap<String, String> = BTreeMap::new();
        for (at, row) in rows {
            days.entry(date(at)).or_default().push_str(&format!("{row}\n"));
            *self.counts.entry(kind).or_default() += 1;
        }
        for (day, lines) in days {
            let path = self.path("ndjson", kind, &day)?;
            let is_eroded = day <= self.eroded && !matches!(kind, "rating" | "lever");
            if is_eroded && path.exists() && !self.begun.contains_key(&(kind, day.clone())) {
                continue;
            }
            let is_new = self.begun.insert((kind, day), columns.to_vec()).is_none();
            let file =
                OpenOptions::new().create(true).write(true).truncate(is_new).append(!is_new).open(&path);
            file.and_then(|mut file| file.write_all(lines.as_bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    fn finish(self) -> Result<BTreeMap<&'static str, usize>> {
        for ((kind, day), columns) in &self.begun {
            let (from, to) = (self.path("ndjson", kind, day)?, self.path("parquet", kind, day)?);
            columns::convert(&from, &to, columns)
                .with_context(|| format!("cannot write {}", to.display()))?;
        }
        Ok(self.counts)
    }

    fn path(&self, format: &str, kind: &str, day: &str) -> Result<PathBuf> {
        let folder = self.folder.join(format).join(kind);
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(folder.join(format!("{day}.{format}")))
    }
}
