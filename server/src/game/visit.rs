//! One request's caller, as the server functions meet the game.

use std::net::IpAddr;
use std::sync::{Arc, OnceLock};

use app::doors::arena::Command;
use app::doors::{Answer, Context, Denial, DoorError, Filed, Host, HostFuture, Letter, Snapshot, Welcome};
use engine::door::{Intent, Situation};

use super::{Game, ShownPrices, internal};
use crate::secret::Token;
use crate::store::{AccountId, Notice, Session};

const HOUR_MILLIS: u64 = 60 * 60 * 1000;

pub(crate) struct Visit {
    pub(super) game: Arc<Game>,
    pub(super) session: Option<Session>,
    /// The browser window that is calling. A program names none.
    window: Option<String>,
    pub prices: ShownPrices,
    pub(super) issued: OnceLock<Token>,
}

impl Visit {
    /// A token that signs in to no account counts as none.
    pub async fn begin(
        game: Arc<Game>,
        token: Option<Token>,
        window: Option<String>,
    ) -> Result<Self, DoorError> {
        let session = match token {
            Some(token) => game.store.session(token).await.map_err(internal)?,
            None => None,
        };
        Ok(Self { game, session, window, prices: ShownPrices::Current, issued: OnceLock::new() })
    }

    /// The token that the answer must set as the cookie.
    pub fn issued(&self) -> Option<&Token> {
        self.issued.get()
    }

    /// Counts the request against the caller's account, or without one against its address.
    pub fn admit(&self, route: &'static str, address: IpAddr) -> Result<(), DoorError> {
        match &self.session {
            Some(session) => self.game.limits.admit_player(session.account, route),
            None => self.game.limits.admit_stranger(address, route),
        }
    }

    /// Turns away a blocked address or a banned account, and everyone while the game is closed. Telemetry hears of the rest.
    pub fn arrive(&self, address: IpAddr, context: Option<Context>) -> Result<(), DoorError> {
        let account = self.session.as_ref().map(|session| session.account);
        let edicts = self.game.edicts();
        edicts.admit_address(address).and_then(|()| edicts.admit_reading(account))?;
        if let Some(account) = account {
            self.game.telemetry.hear(account, context, self.game.clock.now());
        }
        Ok(())
    }

    /// Refuses a door whose system is still locked, knowing nothing of its arguments.
    pub async fn require_open(&self, route: &str) -> Result<(), DoorError> {
        let Some(system) = Intent::system_of(route).or(Command::system_of(route)) else { return Ok(()) };
        let Snapshot { account: Some(account), now, .. } = self.snapshot().await? else { return Ok(()) };
        Ok(Situation { codex: &self.game.codex(), account: &account, now }.require_open(system)?)
    }

    /// The caller's account, unless a newer window has taken it over or it waits to be erased.
    pub fn account(&self) -> Result<AccountId, DoorError> {
        let session = self.session.as_ref().ok_or(DoorError::NoSession)?;
        if let Some(erasure) = session.erase_at {
            let hours = erasure.millis_since(self.game.clock.now()).div_ceil(HOUR_MILLIS);
            return Err(Denial::Leaving { hours }.into());
        }
        match (&self.window, &session.window) {
            (Some(calling), Some(playing)) if calling != playing => Err(DoorError::Superseded),
            _ => Ok(session.account),
        }
    }

    async fn take_over(&self, session: &Session) -> Result<Token, DoorError> {
        if let Some(window) = self.window.clone() {
            self.game.store.claim(session.account, window).await.map_err(internal)?;
            self.game.store.announce(Notice::Account(session.account)).await;
        }
        Ok(session.token.clone())
    }

    async fn new_guest(&self) -> Result<Token, DoorError> {
        self.game.require_writable(None)?;
        let token = Token::random().map_err(internal)?;
        self.game
            .store
            .add_guest(&token, self.window.clone(), self.game.clock.now())
            .await
            .map_err(internal)?;
        Ok(token)
    }
}

impl Host for Visit {
    fn guest(&self) -> HostFuture<'_, Welcome> {
        Box::pin(async {
            // Setting a valid cookie again puts off its expiry.
            let token = match &self.session {
                Some(session) => self.take_over(session).await?,
                None => self.new_guest().await?,
            };
            self.issued.get_or_init(|| token);
            Ok(Welcome { returning: self.session.is_some() })
        })
    }

    fn snapshot(&self) -> HostFuture<'_, Snapshot> {
        Box::pin(async { self.game.snapshot(self.account()?).await })
    }

    fn report(&self, request_id: String, letter: Letter) -> HostFuture<'_, Filed> {
        Box::pin(async { self.game.file_report(self.account()?, request_id, letter).await })
    }

    fn open(&self, request_id: String, intent: Intent) -> HostFuture<'_, Answer> {
        Box::pin(async {
            let owes_age = self.session.as_ref().is_some_and(|session| self.game.asks_age(session));
            if owes_age && matches!(intent, Intent::Create(_)) {
                return Err(Denial::AgeUnanswered.into());
            }
            self.game.open_door(self.account()?, request_id, intent, self.prices).await
        })
    }
}
