//! How rare each badge is. Counting reads every badge, so a count serves for a while.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::units::Time;
use store::{AccountId, StoreError};
use tokio::sync::Mutex;

use crate::core::Core;

const LASTS_MILLIS: u64 = 60_000;

#[derive(Default)]
pub(crate) struct BadgeCounts(Mutex<Option<Arc<Count>>>);

struct Count {
    at: Time,
    players: i64,
    holders: BTreeMap<String, i64>,
}

impl BadgeCounts {
    /// The share of players who hold a badge that this account holds. It counts among them, whether or
    /// not a cut has seen the badge yet.
    pub async fn shares(
        &self,
        core: &Core,
        id: AccountId,
    ) -> Result<impl Fn(&str) -> f64 + use<>, StoreError> {
        let (count, counted) = (self.count(core).await?, core.store.counted_badges(id).await?);
        Ok(move |badge: &str| {
            let is_counted = counted.iter().flatten().any(|held| held == badge);
            let holders = (count.holders.get(badge).unwrap_or(&0) + i64::from(!is_counted)).max(1);
            holders as f64 / (count.players + i64::from(counted.is_none())).max(holders) as f64
        })
    }

    async fn count(&self, core: &Core) -> Result<Arc<Count>, StoreError> {
        let (mut last, at) = (self.0.lock().await, core.now());
        if let Some(count) = last.as_ref().filter(|count| count.at.0.abs_diff(at.0) < LASTS_MILLIS) {
            return Ok(Arc::clone(count));
        }
        let (players, holders) = core.store.badge_holders().await?;
        Ok(Arc::clone(last.insert(Arc::new(Count { at, players, holders }))))
    }
}
