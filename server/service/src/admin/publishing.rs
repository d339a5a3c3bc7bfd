//! From an uploaded table to a live edition.

use std::collections::BTreeMap;
use std::sync::Arc;

use doors::display::format::plural;
use engine::codex::{CellChange, Codex, Faults, Sources, derive, difference, formulas};
use store::{Draft, KeepDraft, Notification, Overrides, Publication, Publish, StoreError};
use tokio::task::spawn_blocking;

use crate::Admin;
use crate::admin_log::AdminLog;
use crate::codex::add_file;
use crate::core::Core;
use crate::editions::Edition;

/// How many changed cells the admin log spells out. The edition itself keeps them all.
const CELLS_LOGGED: usize = 20;

/// The tables as they would be, beside those that are live.
pub struct Proposal {
    pub live: Arc<Edition>,
    pub next: Result<Arc<Edition>, Faults>,
    pub changes: Vec<CellChange>,
}

#[derive(Debug, thiserror::Error)]
pub enum PublishFault {
    #[error("Another edition has been published since this draft was made. Make the draft again.")]
    Outdated,
    #[error("The draft has faults.")]
    Faulty,
    #[error("The draft changes nothing.")]
    Unchanged,
    #[error("Players would lose what they own: {}.", holders(.0))]
    Orphans(BTreeMap<String, usize>),
    #[error("Nothing was published. Read what players would lose, and tick the box to publish all the same.")]
    Unaccepted,
    #[error(transparent)]
    Store(#[from] StoreError),
}

fn holders(orphans: &BTreeMap<String, usize>) -> String {
    let held = orphans.iter().map(|(orphan, &count)| format!("{orphan} ({})", plural(count, "player")));
    held.collect::<Vec<_>>().join(", ")
}

pub struct Publishing {
    pub(crate) core: Arc<Core>,
    pub(crate) log: AdminLog,
    pub(crate) columns: Columns,
}

impl Publishing {
    /// Lays uploaded files over the published tables. A derived table that matched its formulas follows them.
    pub async fn propose_upload(&self, files: Vec<(&'static str, Vec<u8>)>) -> Result<Proposal, StoreError> {
        let columns = self.columns.clone();
        self.propose(move |live, own| {
            let published = live.published();
            let mut sources = published.clone();
            for (name, bytes) in &files {
                add_file(&mut sources, name, bytes);
            }
            if let (Ok(before), Ok(after)) = (derive::tables(&published), derive::tables(&sources)) {
                for ((name, before), (_, after)) in before.into_iter().zip(after) {
                    let matched = difference(
                        name,
                        &columns.of(name),
                        &before,
                        published.text(name).unwrap_or_default(),
                    );
                    if before != after
                        && matched.is_empty()
                        && files.iter().all(|(uploaded, _)| *uploaded != name)
                    {
                        sources.insert(name, &after);
                    }
                }
            }
            let mut faults = Codex::load(&sources).err().unwrap_or_default();
            for (name, _) in &files {
                let text = sources.text(name).unwrap_or_default();
                formulas(name, &columns.of(name), text).for_each(|fault| faults.add(fault));
            }
            let differing = live.codex.files.iter().filter_map(|&name| {
                let text = sources.text(name).filter(|&text| Some(text) != own.text(name))?;
                Some((name.to_owned(), text.to_owned()))
            });
            (differing.collect(), faults)
        })
        .await
    }

    pub async fn propose_overrides(&self, overrides: Overrides) -> Result<Proposal, StoreError> {
        self.propose(|_, _| (overrides, Faults::default())).await
    }

    async fn propose(
        &self,
        draft: impl FnOnce(&Edition, &Sources) -> (Overrides, Faults) + Send + 'static,
    ) -> Result<Proposal, StoreError> {
        self.core.editions.follow(&self.core.store).await?;
        let (live, own, columns) =
            (self.core.editions.live(), self.core.editions.own_tables(), self.columns.clone());
        let proposal = spawn_blocking(move || {
            let (overrides, faults) = draft(&live, &own);
            let published = live.published();
            let changes = live.codex.files.iter().filter_map(|&name| {
                let (old, new) =
                    (published.text(name)?, overrides.get(name).map(String::as_str).or(own.text(name))?);
                (old != new).then(|| difference(name, &columns.of(name), old, new))
            });
            // Comparing a table that is mostly faults would take much memory, and show little.
            let changes = if faults.unlisted == 0 { changes.flatten().collect() } else { Vec::new() };
            let next = match faults.count() {
                0 => Edition::load(&own, live.number + 1, overrides).map(Arc::new),
                _ => Err(faults),
            };
            Proposal { live, next, changes }
        });
        proposal.await.map_err(|_| StoreError::Closed)
    }

    /// Answers the draft's number.
    pub async fn keep_draft(&self, admin: &Admin, draft: Draft, origin: &str) -> Result<i64, StoreError> {
        self.log.write(self.log.entry(admin, "draft", None, origin), KeepDraft(draft, self.core.now())).await
    }

    /// `accepted` holds the [risks](super::Impact::risks) that the admin has agreed to.
    pub async fn publish(
        &self,
        admin: &Admin,
        draft: Draft,
        note: String,
        accepted: &[&str],
    ) -> Result<u32, PublishFault> {
        let Proposal { live, next, changes } = self.propose_overrides(draft.overrides).await?;
        if live.number != draft.based_on {
            return Err(PublishFault::Outdated);
        }
        let next = next.map_err(|_| PublishFault::Faulty)?;
        if changes.is_empty() && live.set_aside.is_none() {
            return Err(PublishFault::Unchanged);
        }
        let impact = self.impact(&live, &next.codex).await?;
        if !impact.orphans.is_empty() {
            return Err(PublishFault::Orphans(impact.orphans));
        }
        if !impact.risks().all(|risk| accepted.contains(&risk)) {
            return Err(PublishFault::Unaccepted);
        }

        let (number, at) = (next.number, self.core.now());
        let cells = changes.iter().take(CELLS_LOGGED).map(|CellChange { file, row, column, old, new }| {
            format!("\n{file}, {row}, {column}: {old} → {new}")
        });
        let detail = format!(
            "Edition {number}, {}. {note}{}",
            plural(changes.len(), "cell"),
            cells.collect::<String>()
        );
        let publication = Publication { number, at, admin: admin.name.clone(), note, levers: changes };
        match self
            .log
            .write(
                self.log.entry(admin, "publish", None, detail),
                Publish(publication, next.overrides.clone()),
            )
            .await
        {
            Err(StoreError::Stale) => return Err(PublishFault::Outdated),
            logged => logged?,
        }
        self.core.editions.adopt(next);
        self.core.store.announce(Notification::Codex).await;
        Ok(number)
    }
}

/// Each table's columns, as the built-in codex heads them. An operator's own may have a title above them.
#[derive(Clone)]
pub(crate) struct Columns(pub Arc<Sources>);

impl Columns {
    fn of(&self, file: &str) -> Vec<String> {
        let header = self.0.text(file).and_then(|text| text.lines().next());
        header.into_iter().flat_map(|header| header.split(',')).map(str::to_owned).collect()
    }
}
