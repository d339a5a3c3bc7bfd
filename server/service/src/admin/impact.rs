//! What a draft of the codex would do to the accounts as they stand.

use std::collections::BTreeMap;

use engine::admin_action::orphans;
use engine::codex::Codex;
use engine::losses::{Loss, losses};
use store::{AccountId, StoreError};

use super::Publishing;
use crate::editions::Edition;

#[derive(Default)]
pub struct Impact {
    /// Each thing that players hold and the draft lacks, with how many hold it. These bar it.
    pub orphans: BTreeMap<String, usize>,
    pub losses: BTreeMap<Loss, Losers>,
    /// How many players lose anything.
    pub players: usize,
    /// The live edition does not load, so what players had under it cannot be worked out.
    pub is_uncertain: bool,
}

pub struct Losers {
    pub count: usize,
    /// The first of them, and what it loses.
    pub example: (AccountId, String),
}

impl Impact {
    /// The words that an admin must agree to before the draft is published. They name kinds, since on
    /// a busy game the counts move between the question and the answer.
    pub fn risks(&self) -> impl Iterator<Item = &'static str> {
        self.losses.keys().map(|loss| loss.word()).chain(self.is_uncertain.then_some("the unknown"))
    }
}

impl Publishing {
    pub async fn impact(&self, live: &Edition, next: &Codex) -> Result<Impact, StoreError> {
        let live = live.set_aside.is_none().then_some(&*live.codex);
        let mut impact = Impact { is_uncertain: live.is_none(), ..Impact::default() };
        for id in self.core.store.account_ids().await? {
            let account = match self.core.store.load(id).await {
                Ok(stored) => stored.account,
                // No table can harm an account that is damaged already, or was erased meanwhile.
                Err(error) if matches!(error, StoreError::Damaged(_)) || error.is_missing_row() => None,
                Err(error) => return Err(error),
            };
            let Some(account) = account else { continue };
            for orphan in live.into_iter().flat_map(|live| orphans(live, next, &account)) {
                *impact.orphans.entry(orphan).or_default() += 1;
            }
            let lost = losses(live, next, &account);
            impact.players += usize::from(!lost.is_empty());
            for (loss, instance) in lost {
                impact.losses.entry(loss).or_insert(Losers { count: 0, example: (id, instance) }).count += 1;
            }
        }
        Ok(impact)
    }
}
