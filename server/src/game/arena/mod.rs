//! The arena. Nothing of it lives in memory: each step reads rows, asks the engine, and writes one
//! guarded transaction, so any number of servers may take any step.

mod attack;
mod boards;
mod codes;
mod contest;
mod downtime;
mod host;
mod queue;
mod replays;
mod week;

use app::doors::DoorError;
use app::doors::arena::{Command, Duel, Invitation, Lobby, PastMatch, Queued};
pub(super) use downtime::Downtime;
use engine::account::Account;
use engine::battle::Side;
use engine::door::Situation;
use engine::pvp::Setback;
use engine::refusal::Refusal;

use super::Game;
use super::door::{ATTEMPTS, check_request_id, fingerprint};
use crate::store::arena::Ticket;
use crate::store::{AccountId, Commit, Notice, Statement, StoreError};
use crate::telemetry::event::Event;

type Result<T> = std::result::Result<T, DoorError>;

const PAST_MATCHES: u32 = 50;

/// What one step writes, and whom it concerns.
#[derive(Default)]
struct Step {
    commits: Vec<Commit>,
    statements: Vec<Statement>,
    told: Vec<AccountId>,
    /// For telemetry, once the step is written.
    events: Vec<(AccountId, Event)>,
}

impl From<Vec<Statement>> for Step {
    fn from(statements: Vec<Statement>) -> Self {
        Self { statements, ..Self::default() }
    }
}

impl From<StoreError> for DoorError {
    fn from(error: StoreError) -> Self {
        super::internal(error)
    }
}

impl Game {
    pub(crate) async fn lobby(&self, id: AccountId) -> Result<Lobby> {
        // The revision is read first, so that a lobby never claims to be newer than its match.
        let revision = self.store.revision(id).await?;
        let (playing, now) = (self.match_of(id).await?, self.clock.now());
        let duel = playing.map(|(kept, side, summary)| {
            let ratings_if_lost = kept.terms.ratings_if_lost(&self.codex().rules, side);
            let contest = kept.terms.contest;
            Duel {
                id: kept.id,
                version: kept.version,
                mode: contest.mode(),
                side,
                clocks: Side::ALL.map(|side| contest.clock(side, now)),
                clock_held: contest.is_clock_held(),
                ratings_if_lost,
                ratings: summary.and_then(|summary| summary.ratings),
                lineup: contest.lineup,
                backdrop: contest.backdrop,
                games: contest.games,
                winners: contest.winners,
                ending: contest.ending,
            }
        });
        let ticket = self.store.ticket(id).await?;
        let setback = ticket.as_ref().and_then(|ticket| ticket.setback);
        let ticket = ticket.filter(|_| setback != Some(Setback::Missed));
        let queue = ticket.map(|Ticket { place, offer, joined, .. }| Queued {
            waited_millis: now.millis_since(place.since),
            join_millis: offer.map(|(_, until)| until.millis_since(now)),
            joined,
        });
        let code = self.attend_code(id).await?.map(|held| Invitation {
            code: held.code,
            millis: held.expires.millis_since(now),
            waiting: held.waiting_until.is_some(),
        });
        let defences = self.store.unreported_defences(id).await?;
        let held = defences.iter().filter(|defence| defence.won == Some(true)).count();
        Ok(Lobby { revision, queue, setback, code, duel, defences: (defences.len() as u32, held as u32) })
    }

    /// Carries a command out, and at most once for each `request_id`.
    pub(crate) async fn command(
        &self,
        id: AccountId,
        request_id: Option<&str>,
        command: &Command,
    ) -> Result<()> {
        request_id.map(check_request_id).transpose()?;
        // A match that is under way may be played out, since its clocks do not stop.
        match Command::system_of(command.route()) {
            Some(_) => self.admit_change(id).await?,
            None => self.edicts().admit_reading(Some(id))?,
        }
        let fingerprint = fingerprint(command.route(), command)?;
        for _ in 0..ATTEMPTS {
            let mut remember = None;
            if let Some(request_id) = request_id {
                let standing = self.store.standing(id, request_id).await?;
                match standing.receipt {
                    Some(receipt) if receipt.fingerprint == fingerprint => return Ok(()),
                    Some(_) => return Err(DoorError::ReusedRequestId),
                    None => {
                        remember = Some(Statement::remember(id, standing.revision, request_id, &fingerprint));
                    }
                }
            }
            let mut step = self.plan(id, command).await?;
            step.statements.extend(remember);
            step.told.push(id);
            if self.take_step(step).await? {
                return if let Command::Join {} = command {
                    self.start_if_both_joined(id).await
                } else {
                    Ok(())
                };
            }
        }
        Err(StoreError::Stale.into())
    }

    async fn plan(&self, id: AccountId, command: &Command) -> Result<Step> {
        let (codex, account) = (self.codex(), self.character(id).await?);
        let situation = Situation { codex: &codex, account: &account, now: self.clock.now() };
        Command::system_of(command.route()).map_or(Ok(()), |system| situation.require_open(system))?;
        match command {
            Command::Attack {} => self.attack(id, situation).await,
            Command::Queue {} => queue::enter(id, situation),
            Command::Leave {} => {
                Ok(vec![Statement::drop_ticket(id), Statement::wait_on_code(id, None)].into())
            }
            Command::Join {} => self.join(id, situation).await,
            Command::Code { wait } => self.offer_code(id, situation, *wait).await,
            Command::Challenge { code, mode } => self.challenge(id, situation, code, *mode).await,
            Command::Start { id: which } => self.start_clock(id, situation, *which).await,
            Command::Order(order) => self.order(id, situation, order).await,
            Command::Concede { id: which } => self.concede(id, *which).await,
            Command::Dismiss { defences } => Ok(vec![Statement::dismiss(id, *defences)].into()),
        }
    }

    async fn past_matches(&self, id: AccountId) -> Result<Vec<PastMatch>> {
        Ok(self.store.past_matches(id, PAST_MATCHES, self.clock.now()).await?)
    }

    /// A failure is logged where it is met, and its chore is tried again next time.
    pub(super) async fn tend_arena(&self) {
        self.keep_time().await.ok();
        self.tend_queue().await.ok();
        self.close_weeks().await.ok();
        self.cut_boards().await.ok();
    }

    /// Answers false if somebody else moved first, in which case nothing was written.
    async fn take_step(&self, Step { mut commits, statements, mut told, events }: Step) -> Result<bool> {
        // Two transactions that lock accounts in one order cannot deadlock.
        commits.sort_by_key(|commit| commit.account);
        match self.store.write((commits, statements)).await {
            Err(StoreError::Stale) => return Ok(false),
            written => written?,
        };
        events.into_iter().for_each(|(id, event)| self.telemetry.record(id, event));
        told.sort();
        told.dedup();
        for id in told {
            self.store.announce(Notice::Arena(id)).await;
        }
        Ok(true)
    }

    async fn character(&self, id: AccountId) -> Result<Account> {
        Ok(self.snapshot(id).await?.account.ok_or(Refusal::NoCharacter)?)
    }
}

fn foul(reason: engine::pvp::Foul) -> DoorError {
    Refusal::from(reason).into()
}
