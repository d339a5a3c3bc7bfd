//! The Competitive queue and its ready check.

use std::collections::BTreeMap;

use app::doors::DoorError;
use engine::door::Situation;
use engine::pvp::{self, Foul, Mode};
use engine::refusal::Refusal;
use engine::units::{Time, round};
use futures::future::join_all;

use super::{Result, Step, foul};
use crate::game::Game;
use crate::game::door::ATTEMPTS;
use crate::store::arena::Ticket;
use crate::store::{AccountId, Statement};

pub(super) fn enter(id: AccountId, Situation { codex, account, now }: Situation) -> Result<Step> {
    if account.career.engaged.is_some() {
        return Err(Refusal::InMatch.into());
    }
    let rating = round(account.career.skill(&codex.rules, Mode::Live, now).rating);
    Ok(vec![Statement::add_ticket(id, rating, now), Statement::wait_on_code(id, None)].into())
}

impl Game {
    /// Ends the ready checks that have failed, and pairs the tickets that are free.
    pub(super) async fn tend_queue(&self) -> Result<()> {
        let now = self.clock.now();
        let (offered, free): (Vec<_>, Vec<_>) =
            self.store.tickets().await?.into_iter().partition(|ticket| ticket.offer.is_some());
        self.end_ready_checks(&offered, now).await?;
        let (demos, players): (Vec<_>, Vec<_>) = free.into_iter().partition(|ticket| ticket.is_demo);
        self.pair(&players, now).await?;
        self.pair(&demos, now).await
    }

    async fn pair(&self, free: &[Ticket], now: Time) -> Result<()> {
        let codex = self.codex();
        let until = now.plus_millis(u64::from(codex.rules.ready_seconds) * 1000);
        let places: Vec<_> = free.iter().map(|ticket| ticket.place).collect();
        let offers = pvp::pair(&codex.rules, &places, now).into_iter().map(|[one, other]| {
            let [first, second] = [one.min(other), one.max(other)].map(|index| free[index].account);
            let statements =
                vec![Statement::offer(first, second, until), Statement::offer(second, first, until)];
            self.take_step(Step { told: vec![first, second], ..statements.into() })
        });
        join_all(offers).await.into_iter().try_for_each(|offered| offered.map(drop))
    }

    async fn end_ready_checks(&self, offered: &[Ticket], now: Time) -> Result<()> {
        let offers: BTreeMap<_, _> =
            offered.iter().filter_map(|ticket| Some((ticket.account, ticket.offer?))).collect();
        let mut step = Step::default();
        for (&account, &(partner, until)) in &offers {
            let is_declined = offers.get(&partner) != Some(&(account, until));
            step.statements.extend(is_declined.then(|| Statement::offer_declined(account, partner, until)));
            step.told.extend((is_declined || until <= now).then_some(account));
        }
        if !step.told.is_empty() {
            step.statements.push(Statement::lapse_offers(now));
            self.take_step(step).await?;
        }
        Ok(())
    }

    pub(super) async fn join(&self, id: AccountId, situation: Situation<'_>) -> Result<Step> {
        let offer = self.store.ticket(id).await?.and_then(|ticket| ticket.offer);
        let (partner, _) =
            offer.filter(|&(_, until)| situation.now < until).ok_or_else(|| foul(Foul::NoReadyCheck))?;
        Mode::Live.judge(situation)?;
        Ok(vec![Statement::set_joined(id, partner, true)].into())
    }

    /// Each player looks after their own press is written, so at least one of them sees both.
    pub(super) async fn start_if_both_joined(&self, id: AccountId) -> Result<()> {
        let joined =
            |ticket: Option<Ticket>| ticket.filter(|ticket| ticket.joined)?.offer.map(|(partner, _)| partner);
        for _ in 0..ATTEMPTS {
            let Some(partner) = joined(self.store.ticket(id).await?) else { break };
            if joined(self.store.ticket(partner).await?) != Some(id) {
                break;
            }
            let [home, away] = [id.min(partner), id.max(partner)];
            let tickets = vec![Statement::spend_ticket(home, away), Statement::spend_ticket(away, home)];
            let step = match self.begin_live(tickets.into(), [home, away]).await? {
                Ok(step) => step,
                // They joined, and then began something that a match cannot interrupt.
                Err((busy, _)) => {
                    let partner = if busy == home { away } else { home };
                    Step { told: vec![busy], ..vec![Statement::set_joined(busy, partner, false)].into() }
                }
            };
            if self.take_step(step).await? {
                break;
            }
        }
        Ok(())
    }

    /// The inner error names the player who cannot fight now, and why.
    pub(super) async fn begin_live(
        &self,
        mut step: Step,
        players: [AccountId; 2],
    ) -> Result<std::result::Result<Step, (AccountId, Refusal)>> {
        let home = self.admit(&mut step, players[0], Mode::Live).await;
        let away = self.admit(&mut step, players[1], Mode::Live).await;
        match (home, away) {
            (Err(DoorError::Refused(reason)), _) => Ok(Err((players[0], reason))),
            (_, Err(DoorError::Refused(reason))) => Ok(Err((players[1], reason))),
            (home, away) => self.begin(step, Mode::Live, [home?, away?]).map(Ok),
        }
    }
}
