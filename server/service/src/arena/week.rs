//! The weekly close.

use std::sync::Arc;

use engine::calendar;
use engine::pvp::{self, Prize};
use futures::future::join_all;
use store::{AccountId, Notification, Statement};

use super::Result;
use crate::accounts::{Accounts, Writes};
use crate::core::Core;
use crate::moderation::Moderation;

const REASON: &str = "weekly_close";
/// So that a large close holds up the other jobs only briefly.
const PAID_AT_ONCE: usize = 200;

pub struct Weeks {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) moderation: Arc<Moderation>,
}

impl Weeks {
    /// Pays some of each week that is over, however long ago that was.
    pub(crate) async fn close_weeks(&self) -> Result<()> {
        for week in self.core.store.unpaid_weeks(calendar::week(self.core.now())).await? {
            self.close_week(week).await?;
        }
        Ok(())
    }

    async fn close_week(&self, week: u64) -> Result<()> {
        self.core.store.write(Statement::seal_week(week)).await?;
        let rows = self.core.store.entrants(week).await?;
        let moderation_state = self.moderation.state();
        let entrants = rows.iter().map(|&(id, mut entrant, _)| {
            entrant.mark = entrant.mark.filter(|_| !moderation_state.sanctions.contains_key(&id));
            entrant
        });
        let entrants: Vec<_> = entrants.collect();
        let owed =
            rows.iter().zip(pvp::prizes(&self.core.codex(), week, &entrants)).filter(|((.., paid), _)| !paid);
        let payments: Vec<_> =
            owed.take(PAID_AT_ONCE).map(|(&(id, ..), prize)| self.pay_prize(id, prize)).collect();
        // Whoever could not be paid keeps this week open, and no other.
        join_all(payments).await;
        Ok(self.core.store.write(Statement::close_week(week)).await?)
    }

    async fn pay_prize(&self, id: AccountId, prize: Prize) -> Result<bool> {
        let commit = self.accounts.plan_change(id, REASON, |draft| pvp::pay(draft, &prize)).await?;
        let mut writes =
            Writes::from(vec![Statement::mark_paid(prize.week, id)]).notifying([Notification::Arena(id)]);
        writes.transaction.commits.push(commit);
        Ok(self.accounts.write(writes).await?)
    }
}
