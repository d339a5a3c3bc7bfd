//! The Competitive queue and its ready check.

use std::collections::BTreeMap;

use doors::DoorError;
use engine::pvp::{self, Mode, judges};
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::units::Time;
use futures::future::join_all;
use store::arena::Ticket;
use store::{AccountId, Notification, Statement};

use super::{Matchmaking, Result};
use crate::accounts::{ATTEMPTS, Writes};

pub(super) fn enter(id: AccountId, situation: Situation) -> Result<Writes> {
    let pvp::Ticket { rating, since } = judges::queue(situation)?;
    Ok(vec![Statement::add_ticket(id, rating, since), Statement::wait_on_code(id, None)].into())
}

impl Matchmaking {
    /// Ends the ready checks that have failed, and pairs the tickets that are free.
    pub(crate) async fn tend_queue(&self) -> Result<()> {
        let now = self.core.now();
        let (offered, free): (Vec<_>, Vec<_>) =
            self.core.store.tickets().await?.into_iter().partition(|ticket| ticket.offer.is_some());
        self.end_ready_checks(&offered, now).await?;
        let (demos, players): (Vec<_>, Vec<_>) = free.into_iter().partition(|ticket| ticket.is_demo);
        self.pair(&players, now).await?;
        self.pair(&demos, now).await
    }

    async fn pair(&self, free: &[Ticket], now: Time) -> Result<()> {
        let codex = self.core.codex();
        let until = now.plus_millis(u64::from(codex.rules.ready_seconds) * 1000);
        let places: Vec<_> = free.iter().map(|ticket| ticket.place).collect();
        let offers = pvp::pair(&codex.rules, &places, now).into_iter().map(|[one, other]| {
            let [first, second] = [one.min(other), one.max(other)].map(|index| free[index].account);
            let statements =
                vec![Statement::offer(first, second, until), Statement::offer(second, first, until)];
            self.accounts.write(Writes::from(statements).notifying([first, second].map(Notification::Arena)))
        });
        Ok(join_all(offers).await.into_iter().try_for_each(|offered| offered.map(drop))?)
    }

    async fn end_ready_checks(&self, offered: &[Ticket], now: Time) -> Result<()> {
        let offers: BTreeMap<_, _> =
            offered.iter().filter_map(|ticket| Some((ticket.account, ticket.offer?))).collect();
        let mut writes = Writes::default();
        for (&account, &(partner, until)) in &offers {
            let is_declined = offers.get(&partner) != Some(&(account, until));
            writes
                .transaction
                .statements
                .extend(is_declined.then(|| Statement::offer_declined(account, partner, until)));
            writes.notices.extend((is_declined || until <= now).then_some(Notification::Arena(account)));
        }
        if !writes.notices.is_empty() {
            writes.add(Statement::lapse_offers(now));
            self.accounts.write(writes).await?;
        }
        Ok(())
    }

    pub(super) async fn join(&self, id: AccountId, situation: Situation<'_>) -> Result<Writes> {
        let offer = self.core.store.ticket(id).await?.and_then(|ticket| ticket.offer);
        let partner = judges::join(situation, offer)?;
        Ok(vec![Statement::set_joined(id, partner, true)].into())
    }

    /// Each player looks after their own press is written, so at least one of them sees both.
    pub(super) async fn start_if_both_joined(&self, id: AccountId) -> Result<()> {
        let joined =
            |ticket: Option<Ticket>| ticket.filter(|ticket| ticket.joined)?.offer.map(|(partner, _)| partner);
        for _ in 0..ATTEMPTS {
            let Some(partner) = joined(self.core.store.ticket(id).await?) else { break };
            if joined(self.core.store.ticket(partner).await?) != Some(id) {
                break;
            }
            let [home, away] = [id.min(partner), id.max(partner)];
            let tickets = vec![Statement::spend_ticket(home, away), Statement::spend_ticket(away, home)];
            let writes = match self.begin_live(tickets.into(), [home, away]).await? {
                Ok(writes) => writes,
                // They joined, and then began something that a match cannot interrupt.
                Err((busy, _)) => {
                    let partner = if busy == home { away } else { home };
                    Writes::from(vec![Statement::set_joined(busy, partner, false)])
                        .notifying([Notification::Arena(busy)])
                }
            };
            if self.accounts.write(writes).await? {
                break;
            }
        }
        Ok(())
    }

    /// The inner error names the player who cannot fight now, and why.
    pub(super) async fn begin_live(
        &self,
        mut writes: Writes,
        players: [AccountId; 2],
    ) -> Result<std::result::Result<Writes, (AccountId, Refusal)>> {
        let home = self.matches.admit(&mut writes, players[0], Mode::Live).await;
        let away = self.matches.admit(&mut writes, players[1], Mode::Live).await;
        match (home, away) {
            (Err(DoorError::Refused(reason)), _) => Ok(Err((players[0], reason))),
            (_, Err(DoorError::Refused(reason))) => Ok(Err((players[1], reason))),
            (home, away) => self.matches.begin(writes, Mode::Live, [home?, away?]).map(Ok),
        }
    }
}
