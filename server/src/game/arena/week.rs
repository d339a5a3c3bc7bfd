//! The weekly close.

use engine::pvp::{self, Prize};
use futures::future::join_all;

use super::{Result, Step};
use crate::game::Game;
use crate::store::{AccountId, Statement};

const REASON: &str = "weekly_close";
/// So that a large close holds up the other chores only briefly.
const PAID_AT_ONCE: usize = 200;

impl Game {
    /// Pays some of each week that is over, however long ago that was.
    pub(super) async fn close_weeks(&self) -> Result<()> {
        for week in self.store.unpaid_weeks(pvp::week(self.clock.now())).await? {
            self.close_week(week).await?;
        }
        Ok(())
    }

    async fn close_week(&self, week: u64) -> Result<()> {
        self.store.write(Statement::seal_week(week)).await?;
        let rows = self.store.entrants(week).await?;
        let edicts = self.edicts();
        let entrants = rows.iter().map(|&(id, mut entrant, _)| {
            entrant.mark = entrant.mark.filter(|_| !edicts.sanctions.contains_key(&id));
            entrant
        });
        let entrants: Vec<_> = entrants.collect();
        let owed =
            rows.iter().zip(pvp::prizes(&self.codex(), week, &entrants)).filter(|((.., paid), _)| !paid);
        let payments: Vec<_> =
            owed.take(PAID_AT_ONCE).map(|(&(id, ..), prize)| self.pay_prize(id, prize)).collect();
        // Whoever could not be paid keeps this week open, and no other.
        join_all(payments).await;
        Ok(self.store.write(Statement::close_week(week)).await?)
    }

    async fn pay_prize(&self, id: AccountId, prize: Prize) -> Result<bool> {
        let commit = self.amendment(id, REASON, |draft| pvp::pay(draft, &prize)).await?;
        self.take_step(Step {
            commits: vec![commit],
            statements: vec![Statement::mark_paid(prize.week, id)],
            told: vec![id],
            events: Vec::new(),
        })
        .await
    }
}
