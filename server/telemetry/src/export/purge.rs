//! Takes the rows of erased players out of the files that an earlier export left.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use super::{PLAYER, columns};

/// The analytics ID of everyone whose rows may stay.
pub struct Players(pub HashSet<String>);

impl Players {
    pub fn purge_ndjson(&self, file: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Row {
            analytics_id: Option<String>,
        }
        let lines = || -> Result<_> {
            Ok(BufReader::new(File::open(file)?).lines().map(|line| {
                let line = line?;
                let Row { analytics_id } = serde_json::from_str(&line)?;
                Ok(self.keeps(analytics_id.as_deref()).then_some(line))
            }))
        };
        replace(file, lines()?, |purged| {
            let mut purged = BufWriter::new(File::create(purged)?);
            for line in lines()?.filter_map(Result::transpose) {
                writeln!(purged, "{}", line?)?;
            }
            Ok(purged.flush()?)
        })
    }

    pub fn purge_parquet(&self, file: &Path) -> Result<()> {
        let all = columns::read_columns(file)?;
        let player: Vec<_> = all.iter().filter(|(name, _)| name == PLAYER).cloned().collect();
        let sift = |row: Result<Value>| row.map(|row| self.keeps(row[PLAYER].as_str()).then_some(row));
        replace(file, columns::read_rows(file, &player)?.map(sift), |purged| {
            columns::write_file(
                purged,
                &all,
                columns::read_rows(file, &all)?.map(sift).filter_map(Result::transpose),
            )
        })
    }

    fn keeps(&self, player: Option<&str>) -> bool {
        player.is_none_or(|player| self.0.contains(player))
    }
}

/// `rows` has `None` for each that must go. The file is the only copy of its day, so the new one
/// is whole before it takes its place.
fn replace<T>(
    file: &Path,
    rows: impl Iterator<Item = Result<Option<T>>>,
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<()> {
    let (mut any_stays, mut any_goes) = (false, false);
    for row in rows {
        *if row?.is_some() { &mut any_stays } else { &mut any_goes } = true;
    }
    if !any_stays {
        fs::remove_file(file)?;
    } else if any_goes {
        let purged = file.with_extension("partial");
        write(&purged)?;
        fs::rename(purged, file)?;
    }
    Ok(())
}
