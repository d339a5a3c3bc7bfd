//! One request's caller, as the server functions meet the game.

use std::sync::{Arc, OnceLock};

use app::doors::{Answer, DoorError, Host, HostFuture, Snapshot, Welcome};
use engine::door::{Intent, Situation};

use super::{Game, internal};
use crate::secret::Token;
use crate::store::AccountId;

pub(crate) struct Visit {
    game: Arc<Game>,
    session: Option<(Token, AccountId)>,
    issued: OnceLock<Token>,
}

impl Visit {
    /// A token that signs in to no account counts as none.
    pub async fn begin(game: Arc<Game>, token: Option<Token>) -> Result<Self, DoorError> {
        let account = match &token {
            Some(token) => game.store.account_of(token).await.map_err(internal)?,
            None => None,
        };
        Ok(Self { game, session: token.zip(account), issued: OnceLock::new() })
    }

    /// The token that the answer must set as the cookie.
    pub fn issued(&self) -> Option<&Token> {
        self.issued.get()
    }

    /// Refuses a door whose system is still locked, knowing nothing of its arguments.
    pub async fn require_open(&self, route: &str) -> Result<(), DoorError> {
        let Some(system) = Intent::system_of(route) else { return Ok(()) };
        let Snapshot { account: Some(account), now, .. } = self.snapshot().await? else { return Ok(()) };
        Ok(Situation { codex: &self.game.codex, account: &account, now }.require_open(system)?)
    }

    pub fn account(&self) -> Result<AccountId, DoorError> {
        self.session.as_ref().map(|&(_, account)| account).ok_or(DoorError::NoSession)
    }

    async fn new_guest(&self) -> Result<Token, DoorError> {
        let token = Token::random().map_err(internal)?;
        self.game.store.add_guest(&token, self.game.clock.now()).await.map_err(internal)?;
        Ok(token)
    }
}

impl Host for Visit {
    fn guest(&self) -> HostFuture<'_, Welcome> {
        Box::pin(async {
            // Setting a valid cookie again puts off its expiry.
            let token = match &self.session {
                Some((token, _)) => token.clone(),
                None => self.new_guest().await?,
            };
            self.issued.get_or_init(|| token);
            Ok(Welcome { returning: self.session.is_some() })
        })
    }

    fn snapshot(&self) -> HostFuture<'_, Snapshot> {
        Box::pin(async { self.game.snapshot(self.account()?).await })
    }

    fn open(&self, request_id: String, intent: Intent) -> HostFuture<'_, Answer> {
        Box::pin(async { self.game.open_door(self.account()?, request_id, intent).await })
    }
}
