//! Time in which no server could take orders is given back to every match under way.
//!
//! Servers note in the store that they are serving. One that starts, or gets its database back, finds
//! from that note how long nobody was.

use engine::units::Time;
use store::{Statement, StoreError};
use tokio::sync::Mutex;

use super::{Matches, Result};
use crate::accounts::ATTEMPTS;

/// A match may be given back up to this much more than it lost.
const NOTE_EVERY_MILLIS: u64 = 5000;

/// When this server's last absence ended, until the matches have been made up for it.
pub(crate) struct Downtime(Mutex<Option<Time>>);

impl Downtime {
    pub fn until(end: Time) -> Self {
        Self(Mutex::new(Some(end)))
    }
}

impl Matches {
    /// A store that cannot take this note takes no orders either, so its failure counts as downtime.
    pub(super) async fn note_serving(&self) -> Result<()> {
        let noted = async {
            self.give_back_downtime().await?;
            if self.core.store.has_match_under_way().await? {
                let (last, now) = (self.core.store.last_served().await?, self.core.now());
                if now.0.abs_diff(last.0) >= NOTE_EVERY_MILLIS {
                    self.accounts.write(vec![Statement::move_last_served(last, now)].into()).await?;
                }
            }
            Ok(())
        };
        let noted = noted.await;
        if noted.is_err() {
            *self.downtime.0.lock().await = Some(self.core.now());
        }
        noted
    }

    /// Must come before any match is held to its deadline. Answers whether there was any to see to.
    pub(super) async fn give_back_downtime(&self) -> Result<bool> {
        let mut downtime = self.downtime.0.lock().await;
        let Some(end) = *downtime else { return Ok(false) };
        for _ in 0..ATTEMPTS {
            let last = self.core.store.last_served().await?;
            let mut statements = Vec::new();
            for (mut stored, began) in self.core.store.matches_under_way().await? {
                let lost = end.millis_since(last.max(began));
                if lost > 0 {
                    stored.body.state.extend(lost);
                    statements.push(Statement::save_match(&stored)?);
                }
            }
            if !statements.is_empty() {
                statements.push(Statement::move_last_served(last, end));
                if !self.accounts.write(statements.into()).await? {
                    continue;
                }
            }
            *downtime = None;
            return Ok(true);
        }
        Err(StoreError::Stale.into())
    }
}
