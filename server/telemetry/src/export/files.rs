//! The export's folder: what is written into it, and what becomes of an earlier export there.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine::units::Time;
use serde_json::Value;
use time::format_description::well_known::Iso8601;

use super::columns;
use super::purge::Players;
use crate::dates::date;
use crate::event::Shape;

const NDJSON: &str = "ndjson";
const PARQUET: &str = "parquet";
/// Names the game that the folder is for. To any other, all of its players would seem erased.
const GAME_FILE: &str = ".game";
/// Retention spares these, so each export holds all that there are.
const LASTING: [&str; 2] = ["rating", "lever"];

/// Players come one at a time, so the NDJSON is appended to. Each file becomes Parquet at the end.
pub struct Files {
    folder: PathBuf,
    /// The day that retention is erasing, of which an earlier export holds more than the store.
    eroded: String,
    /// The columns of each file written, by kind and day.
    begun: BTreeMap<(String, String), Vec<(&'static str, Shape)>>,
    counts: BTreeMap<&'static str, usize>,
}

impl Files {
    pub fn open(folder: &Path, game: &str, oldest_kept: Time) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let mark = folder.join(GAME_FILE);
        let marked = match fs::read_to_string(&mark) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::write(&mark, game).map(|()| game.to_owned())
            }
            read => read,
        };
        let marked = marked.with_context(|| format!("cannot use {}", mark.display()))?;
        ensure!(marked == game, "{} holds another game's export; choose another folder", folder.display());
        Ok(Self {
            folder: folder.to_owned(),
            eroded: date(oldest_kept),
            begun: BTreeMap::new(),
            counts: BTreeMap::new(),
        })
    }

    pub fn add(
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
            let path = self.path(NDJSON, kind, &day)?;
            let is_eroded = day <= self.eroded && !LASTING.contains(&kind);
            let key = (kind.to_owned(), day);
            if is_eroded && path.exists() && !self.begun.contains_key(&key) {
                continue;
            }
            let is_new = self.begun.insert(key, columns.to_vec()).is_none();
            let file =
                OpenOptions::new().create(true).write(true).truncate(is_new).append(!is_new).open(&path);
            file.and_then(|mut file| file.write_all(lines.as_bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    /// Answers how many records of each kind there were.
    pub fn finish(self, players: &Players) -> Result<BTreeMap<&'static str, usize>> {
        for ((kind, day), columns) in &self.begun {
            let (from, to) = (self.path(NDJSON, kind, day)?, self.path(PARQUET, kind, day)?);
            let rows =
                BufReader::new(File::open(from)?).lines().map(|line| Ok(serde_json::from_str(&line?)?));
            columns::write_file(&to, columns, rows)
                .with_context(|| format!("cannot write {}", to.display()))?;
        }
        for format in [NDJSON, PARQUET] {
            for (kind, file) in self.left_from_before(format) {
                let purged = match format {
                    _ if LASTING.contains(&kind.as_str()) => fs::remove_file(&file).map_err(Into::into),
                    NDJSON => players.purge_ndjson(&file),
                    _ => players.purge_parquet(&file),
                };
                purged.with_context(|| format!("cannot bring {} up to date", file.display()))?;
            }
        }
        Ok(self.counts)
    }

    /// The days' files that this export has not written, each with its kind.
    fn left_from_before(&self, format: &str) -> Vec<(String, PathBuf)> {
        let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
        let files = entries(self.folder.join(format)).flat_map(|kind| entries(kind.path()));
        let left = files.filter_map(|file| {
            let path = file.path();
            let (kind, day) = (path.parent()?.file_name()?.to_str()?, path.file_stem()?.to_str()?);
            let is_ours = path.extension()? == format && time::Date::parse(day, &Iso8601::DATE).is_ok();
            let key = (kind.to_owned(), day.to_owned());
            (is_ours && !self.begun.contains_key(&key)).then_some((key.0, path))
        });
        left.collect()
    }

    fn path(&self, format: &str, kind: &str, day: &str) -> Result<PathBuf> {
        let folder = self.folder.join(format).join(kind);
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        Ok(folder.join(format!("{day}.{format}")))
    }
}
