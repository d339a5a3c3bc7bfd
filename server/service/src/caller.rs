//! The caller of one request, and the server's implementation of every door.

use std::net::IpAddr;
use std::sync::{Arc, OnceLock};

use doors::account::{AccountAccess, AccountApi, Consequences};
use doors::game::{Answer, GameApi, Snapshot, Version, Welcome};
use doors::pvp::{BattleRef, ChallengePreview, Lobby, PastMatch, Profile, PvpApi, Rankings, Shared};
use doors::runs::{RunsApi, TrialBoard};
use doors::{AccountError, ApiFuture, BugReport, DoorError, Filed, Provider, ScreenContext};
use engine::door::Intent;
use engine::pvp::{Board, Command};
use engine::situation::Situation;
use store::{AccountId, Session, Token};

use crate::game::Game;
use crate::occupancy::Place;
use crate::play::ShownPrices;

const HOUR_MILLIS: u64 = 60 * 60 * 1000;

/// What a request says of where it comes from.
#[derive(Clone)]
pub struct Credentials {
    pub token: Option<Token>,
    /// The browser window that is calling. A program names none.
    pub window: Option<String>,
    pub address: IpAddr,
    pub prices: ShownPrices,
}

pub struct Caller {
    game: Arc<Game>,
    credentials: Credentials,
    session: Option<Session>,
    issued: OnceLock<Token>,
}

impl Caller {
    pub async fn identify(game: Arc<Game>, mut credentials: Credentials) -> Result<Self, DoorError> {
        let session = game.sessions.find(credentials.token.take()).await?;
        Ok(Self { game, credentials, session, issued: OnceLock::new() })
    }

    /// The token that the answer must set as the cookie.
    pub fn issued(&self) -> Option<&Token> {
        self.issued.get()
    }

    /// The caller's account, unless a newer window has taken it over or it waits to be erased.
    pub fn account(&self) -> Result<AccountId, DoorError> {
        let session = self.session()?;
        if let Some(erasure) = session.erase_at {
            let hours = erasure.millis_since(self.game.now()).div_ceil(HOUR_MILLIS);
            return Err(AccountError::Leaving { hours }.into());
        }
        match (&self.credentials.window, &session.window) {
            (Some(calling), Some(playing)) if calling != playing => Err(DoorError::Superseded),
            _ => Ok(session.account),
        }
    }

    /// Counts the request against the caller's account, or without one against its address.
    pub fn limit_rate(&self, route: &'static str) -> Result<(), DoorError> {
        match &self.session {
            Some(session) => self.game.limits.admit_player(session.account, route),
            None => self.game.limits.admit_anonymous(self.credentials.address, route),
        }
    }

    /// Refuses the request while the server is full. Hold the answer until it has been served.
    pub fn take_place(&self) -> Result<Place<'_>, DoorError> {
        self.game.occupancy.enter(self.session.as_ref().map(|session| session.account))
    }

    /// Turns away a blocked address or a banned account, and everyone while the game is closed.
    pub fn admit(&self) -> Result<(), DoorError> {
        self.game.moderation.admit_address(self.credentials.address)?;
        self.game.moderation.admit_reading(self.session.as_ref().map(|session| session.account))
    }

    /// Tells telemetry of the request, and of what its page has on screen.
    pub fn note_screen(&self, context: Option<ScreenContext>) {
        if let Some(session) = &self.session {
            self.game.analytics.collector.hear(session.account, context, self.game.now());
        }
    }

    /// Refuses a door whose system is still locked, knowing nothing of its arguments.
    pub async fn require_open(&self, route: &str) -> Result<(), DoorError> {
        let Some(system) = Intent::system_of(route).or(Command::system_of(route)) else { return Ok(()) };
        let Snapshot { account: Some(account), now, .. } = self.snapshot().await? else { return Ok(()) };
        Ok(Situation { codex: &self.game.codex(), account: &account, now }.require_open(system)?)
    }

    fn session(&self) -> Result<&Session, DoorError> {
        self.session.as_ref().ok_or(DoorError::NoSession)
    }
}

impl GameApi for Caller {
    fn open(&self, request_id: String, intent: Intent) -> ApiFuture<'_, Answer> {
        Box::pin(async move {
            if matches!(intent, Intent::Create(_)) && self.game.sessions.asks_age(self.session()?) {
                return Err(AccountError::AgeUnanswered.into());
            }
            self.game.play.open(self.account()?, &request_id, &intent, self.credentials.prices).await
        })
    }

    fn guest(&self) -> ApiFuture<'_, Welcome> {
        Box::pin(async {
            let (sessions, window) = (&self.game.sessions, self.credentials.window.clone());
            // Setting a valid cookie again puts off its expiry.
            let token = match (&self.session, window) {
                (None, window) => sessions.new_guest(window).await?,
                (Some(session), None) => session.token.clone(),
                (Some(session), Some(window)) => {
                    sessions.take_over(session, window).await.map(|()| session.token.clone())?
                }
            };
            self.issued.get_or_init(|| token);
            Ok(Welcome { returning: self.session.is_some() })
        })
    }

    fn snapshot(&self) -> ApiFuture<'_, Snapshot> {
        Box::pin(async { self.game.accounts.snapshot(self.account()?).await })
    }

    fn version(&self) -> ApiFuture<'_, Version> {
        Box::pin(async {
            let id = self.account()?;
            Ok(self.game.store().statuses(&[id]).await?.get(&id).ok_or(DoorError::NoSession)?.version)
        })
    }

    fn pulse(&self) -> ApiFuture<'_, ()> {
        Box::pin(async { Ok(()) })
    }

    fn report(&self, request_id: String, report: BugReport) -> ApiFuture<'_, Filed> {
        Box::pin(async { self.game.feedback.file_report(self.account()?, request_id, report).await })
    }
}

impl AccountApi for Caller {
    fn membership(&self) -> ApiFuture<'_, AccountAccess> {
        Box::pin(async { Ok(self.game.sessions.access(self.session()?).await?) })
    }

    fn age(&self, years: u8) -> ApiFuture<'_, ()> {
        Box::pin(async move { self.game.sessions.tell_age(self.session()?, years).await })
    }

    fn recovery_code(&self) -> ApiFuture<'_, String> {
        Box::pin(async { self.game.sessions.make_recovery_code(self.session()?).await })
    }

    fn recover(&self, code: String, make_code: bool) -> ApiFuture<'_, Option<String>> {
        Box::pin(async move {
            let (session, address) = (self.session()?, self.credentials.address);
            let (token, made) = self.game.sessions.recover(session, address, &code, make_code).await?;
            self.issued.get_or_init(|| token);
            Ok(made)
        })
    }

    fn sign_in(&self, provider: Provider, loopback_port: Option<u16>) -> ApiFuture<'_, String> {
        Box::pin(async move { self.game.logins.begin(self.session()?, provider, loopback_port).await })
    }

    fn unlink(&self, provider: Provider) -> ApiFuture<'_, ()> {
        Box::pin(async move { self.game.sessions.unlink(self.session()?, provider).await })
    }

    fn sign_out(&self, everywhere: bool) -> ApiFuture<'_, ()> {
        Box::pin(async move { self.game.sessions.sign_out(self.session()?, everywhere).await })
    }

    fn consequences(&self) -> ApiFuture<'_, Consequences> {
        Box::pin(async { self.game.removal.consequences(self.account()?).await })
    }

    fn reset(&self, request_id: String, confirm: String) -> ApiFuture<'_, ()> {
        Box::pin(async move { self.game.removal.reset(self.account()?, &request_id, &confirm).await })
    }

    fn delete_account(&self, confirm: String) -> ApiFuture<'_, ()> {
        Box::pin(async move { self.game.removal.delete(self.account()?, &confirm).await })
    }

    fn keep_account(&self) -> ApiFuture<'_, ()> {
        Box::pin(async { Ok(self.game.store().cancel_erasure(self.session()?.account).await?) })
    }
}

impl PvpApi for Caller {
    fn command(&self, request_id: String, command: Command) -> ApiFuture<'_, Lobby> {
        Box::pin(async move {
            self.game.arena.command(self.account()?, Some(&request_id), &command).await?;
            self.game.arena.lobby(self.account()?).await
        })
    }

    fn pvp(&self) -> ApiFuture<'_, Lobby> {
        Box::pin(async {
            self.game.boards.enrol(self.account()?).await?;
            self.game.arena.lobby(self.account()?).await
        })
    }

    fn pvp_preview(&self, code: String) -> ApiFuture<'_, ChallengePreview> {
        Box::pin(async move { self.game.matchmaking.preview_challenge(self.account()?, &code).await })
    }

    fn pvp_history(&self) -> ApiFuture<'_, Vec<PastMatch>> {
        Box::pin(async { self.game.arena.past_matches(self.account()?).await })
    }

    fn rankings(&self, board: Board) -> ApiFuture<'_, Rankings> {
        Box::pin(async move { self.game.boards.rankings(self.account()?, board).await })
    }

    fn profile(&self, name: String) -> ApiFuture<'_, Profile> {
        Box::pin(async move { self.game.boards.profile(&name).await })
    }

    fn share(&self, battle: BattleRef) -> ApiFuture<'_, Shared> {
        Box::pin(async move { self.game.replays.share(self.account()?, battle).await })
    }
}

impl RunsApi for Caller {
    fn trial_board(&self, yesterday: bool) -> ApiFuture<'_, TrialBoard> {
        Box::pin(async move { self.game.trials.board(self.account()?, yesterday).await })
    }

    fn trial_replay(&self, day: u32, name: String, fight: u8) -> ApiFuture<'_, Shared> {
        Box::pin(async move { self.game.trials.replay(self.account()?, day.into(), &name, fight).await })
    }
}
