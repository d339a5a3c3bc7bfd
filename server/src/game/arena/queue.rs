//! The two ways into a live match: the queue with its ready check, and a challenge code.

use app::doors::DoorError;
use engine::door::Situation;
use engine::pvp::{self, Code, Foul, Mode};
use engine::refusal::Refusal;
use engine::units::round;
use futures::future::join_all;

use super::{Result, Step, foul};
use crate::game::Game;
use crate::game::door::ATTEMPTS;
use crate::store::arena::{Invitation, Ticket};
use crate::store::{AccountId, Statement};

/// An owner whose window has not been heard from for so long is no longer waiting on their code.
const PRESENCE_MILLIS: u64 = 30_000;

pub(super) fn enter(id: AccountId, Situation { codex, account, now }: Situation) -> Result<Step> {
    if account.career.engaged.is_some() {
        return Err(Refusal::InMatch.into());
    }
    let rating = round(account.career.skill(&codex.rules, Mode::Live, now).rating);
    Ok(vec![Statement::add_ticket(id, rating, now), Statement::wait_on_code(id, None)].into())
}

impl Game {
    /// Ends the ready checks that have run out, and pairs the tickets that are free.
    pub(super) async fn tend_queue(&self) -> Result<()> {
        let (codex, now) = (self.codex(), self.clock.now());
        let (offered, free): (Vec<_>, Vec<_>) =
            self.store.tickets().await?.into_iter().partition(|ticket| ticket.offer.is_some());
        let lapsed = offered.iter().filter(|ticket| ticket.offer.is_some_and(|(_, until)| until <= now));
        let told: Vec<_> = lapsed.map(|ticket| ticket.account).collect();
        if !told.is_empty() {
            self.take_step(Step { told, ..Statement::lapse_offers(now).into() }).await?;
        }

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
    async fn begin_live(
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

    pub(super) async fn offer_code(
        &self,
        id: AccountId,
        Situation { codex, account, now }: Situation<'_>,
        wait: bool,
    ) -> Result<Step> {
        if account.career.engaged.is_some() {
            return Err(Refusal::InMatch.into());
        }
        let mut statements = Vec::new();
        if self.store.invitation_of(id, now).await?.is_none() {
            let expires = now.plus_millis(u64::from(codex.rules.code_minutes) * 60_000);
            statements.push(Statement::put_code(
                id,
                &Code::roll(&mut self.secret.arena_dice(id, now.0)),
                expires,
            ));
        }
        statements.push(Statement::wait_on_code(id, wait.then(|| now.plus_millis(PRESENCE_MILLIS))));
        statements.extend(wait.then(|| Statement::drop_ticket(id)));
        Ok(statements.into())
    }

    /// The player's code. Asking shows that they are still there to wait on it.
    pub(super) async fn attend_code(&self, id: AccountId) -> Result<Option<Invitation>> {
        let now = self.clock.now();
        let held = self.store.invitation_of(id, now).await?;
        if held
            .as_ref()
            .is_some_and(|held| (1..PRESENCE_MILLIS / 2).contains(&held.waiting_until.millis_since(now)))
        {
            self.store.write(Statement::keep_waiting(id, now.plus_millis(PRESENCE_MILLIS))).await?;
        }
        Ok(held)
    }

    pub(super) async fn challenge(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        typed: &str,
    ) -> Result<Step> {
        let code: Code = typed.parse().map_err(foul)?;
        let invitation = self.store.invitation(&code, situation.now).await?;
        let Invitation { owner, waiting_until, .. } = invitation.ok_or_else(|| foul(Foul::UnknownCode))?;
        if owner == id {
            return Err(foul(Foul::OwnCode));
        }
        if waiting_until <= situation.now {
            return self.attack_player(id, situation, owner).await;
        }
        let statements =
            vec![Statement::spend_code(&code), Statement::drop_ticket(id), Statement::drop_ticket(owner)];
        let begun = self.begin_live(statements.into(), [id, owner]).await?;
        begun.map_err(|(busy, reason)| if busy == id { reason.into() } else { foul(Foul::OwnerBusy) })
    }
}
