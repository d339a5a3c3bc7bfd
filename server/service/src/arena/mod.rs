//! The arena. Nothing of it lives in memory: each step reads rows, asks the engine, and writes one
//! guarded transaction, so any number of servers may take any step.

mod attack;
mod badge_counts;
mod boards;
mod codes;
mod downtime;
mod drafts;
mod matches;
mod queue;
mod replays;
mod week;

use std::sync::Arc;

pub use attack::Matchmaking;
pub use boards::Boards;
use doors::DoorError;
use doors::pvp::{ChallengeCode, Lobby, MatchView, PastMatch, Queued};
pub(crate) use downtime::Downtime;
use engine::battle::Side;
use engine::pvp::{Command, Setback};
use engine::refusal::{PvpError, Refusal};
use engine::situation::Situation;
pub use matches::Matches;
pub use replays::Replays;
use store::arena::Ticket;
use store::{AccountId, Notification, Statement};
pub use week::Weeks;

use crate::accounts::{Accounts, Operation, Request, Writes, check_request_id, fingerprint};
use crate::core::Core;
use crate::moderation::Moderation;

type Result<T> = std::result::Result<T, DoorError>;

const PAST_MATCHES: u32 = 50;

/// Answers the lobby, and carries out commands.
pub struct Arena {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) matches: Arc<Matches>,
    pub(crate) matchmaking: Arc<Matchmaking>,
}

impl Arena {
    pub async fn lobby(&self, id: AccountId) -> Result<Lobby> {
        // The revision is read first, so that a lobby never claims to be newer than its match.
        let revision = self.core.store.revision(id).await?;
        let (playing, now) = (self.matches.match_of(id).await?, self.core.now());
        let current_match = playing.map(|(stored, side, summary)| {
            let ratings_if_lost = stored.body.ratings_if_lost(&self.core.codex().rules, side);
            let state = stored.body.state;
            MatchView {
                id: stored.id,
                version: stored.version,
                mode: state.mode(),
                drafted: state.is_drafted,
                draft: state.draft.as_ref().map(|draft| draft.view(side, now)),
                side,
                clocks: Side::ALL.map(|side| state.clock(side, now)),
                clock_held: state.is_clock_held(),
                ratings_if_lost,
                ratings: summary.and_then(|summary| summary.ratings),
                lineup: state.lineup,
                backdrop: state.backdrop,
                games: state.games,
                winners: state.winners,
                ending: state.ending,
            }
        });
        let ticket = self.core.store.ticket(id).await?;
        let setback = ticket.as_ref().and_then(|ticket| ticket.setback);
        let ticket = ticket.filter(|_| setback != Some(Setback::Missed));
        let queue = ticket.map(|Ticket { place, offer, joined, .. }| Queued {
            waited_millis: now.millis_since(place.since),
            join_millis: offer.map(|(_, until)| until.millis_since(now)),
            joined,
        });
        let code = self.matchmaking.attend_code(id).await?.map(|held| ChallengeCode {
            code: held.code,
            millis: held.expires.millis_since(now),
            waiting: held.waiting_until.is_some(),
            drafted: held.is_for_a_draft,
        });
        let defences = self.core.store.unreported_defences(id).await?;
        let held = defences.iter().filter(|defence| defence.won == Some(true)).count();
        Ok(Lobby {
            revision,
            queue,
            setback,
            code,
            current_match,
            defences: (defences.len() as u32, held as u32),
        })
    }

    /// Carries a command out, and at most once for each `request_id`.
    pub async fn command(&self, id: AccountId, request_id: Option<&str>, command: &Command) -> Result<()> {
        request_id.map(check_request_id).transpose()?;
        // A match that is under way may be played out, since its clocks do not stop.
        if command.seeks_a_match() {
            self.moderation.admit_change(id).await?;
        } else {
            self.moderation.admit_reading(Some(id))?;
        }
        let request =
            Request { account: id, id: request_id, fingerprint: fingerprint(command.route(), command)? };
        self.accounts.carry_out(request, Commanded { arena: self, id, command }).await?;
        if let Command::Join {} = command { self.matchmaking.start_if_both_joined(id).await } else { Ok(()) }
    }

    async fn plan(&self, id: AccountId, command: &Command) -> Result<Writes> {
        let (codex, account) = (self.core.codex(), self.accounts.character(id).await?);
        let situation = Situation { codex: &codex, account: &account, now: self.core.now() };
        Command::system_of(command.route()).map_or(Ok(()), |system| situation.require_open(system))?;
        match command {
            Command::Attack {} => self.matchmaking.attack(id, situation).await,
            Command::Queue {} => queue::enter(id, situation),
            Command::Leave {} => {
                Ok(vec![Statement::drop_ticket(id), Statement::wait_on_code(id, None)].into())
            }
            Command::Join {} => self.matchmaking.join(id, situation).await,
            Command::Code { wait } => self.matchmaking.offer_code(id, situation, *wait).await,
            Command::Challenge { code, mode } => self.matchmaking.challenge(id, situation, code, *mode).await,
            Command::DraftCode {} => self.matchmaking.offer_draft_code(id, situation).await,
            Command::DraftDuel { code } => self.matchmaking.draft_duel(id, situation, code.as_deref()).await,
            &Command::DraftPick { id: which, pick, option } => {
                self.matches.draft_pick(id, which, pick, option).await
            }
            Command::Start { id: which } => self.matches.start_clock(id, situation, *which).await,
            Command::Order(order) => self.matches.order(id, situation, order).await,
            Command::Concede { id: which } => self.matches.concede(id, *which).await,
            Command::Dismiss { defences } => Ok(vec![Statement::dismiss(id, *defences)].into()),
        }
    }

    pub(crate) async fn past_matches(&self, id: AccountId) -> Result<Vec<PastMatch>> {
        Ok(self.core.store.past_matches(id, PAST_MATCHES, self.core.now()).await?)
    }
}

struct Commanded<'a> {
    arena: &'a Arena,
    id: AccountId,
    command: &'a Command,
}

impl Operation for Commanded<'_> {
    /// The door answers the lobby as it then stands, so the receipt keeps nothing.
    type Answer = ();

    async fn plan(&mut self, _: u64) -> Result<Option<(Writes, ())>> {
        let writes = self.arena.plan(self.id, self.command).await?;
        Ok(Some((writes.notifying([Notification::Arena(self.id)]), ())))
    }

    fn recall(_: &str) -> serde_json::Result<()> {
        Ok(())
    }
}

fn refuse(reason: PvpError) -> DoorError {
    Refusal::from(reason).into()
}
