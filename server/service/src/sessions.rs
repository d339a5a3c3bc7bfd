//! Sessions, and the keys that open an account without a provider: the cookie, links and recovery codes.

use std::net::IpAddr;
use std::sync::Arc;

use doors::account::AccountAccess;
use doors::{AccountError, DoorError, Provider};
use store::{AccountId, Notification, Session, StoreError, Token, end_every_session, set_recovery_hash};

use crate::core::Core;
use crate::errors::internal;
use crate::identity::SignInConfig;
use crate::limits::RateLimits;
use crate::moderation::Moderation;
use crate::secret::RecoveryCode;

const YOUNGEST: u8 = 13;
const ADULT: u8 = 18;

pub struct Sessions {
    pub(crate) core: Arc<Core>,
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) limits: Arc<RateLimits>,
    pub(crate) admission: Arc<SignInConfig>,
}

impl Sessions {
    /// Browsers share cookies among a host's ports. With a name of its own, a second game on one
    /// machine cannot overwrite a guest's only key to the first.
    pub fn cookie_name(&self) -> String {
        format!("herumon_{}", self.core.secret.public_tag())
    }

    /// A token that signs in to no account counts as none.
    pub async fn find(&self, token: Option<Token>) -> Result<Option<Session>, StoreError> {
        let Some(token) = token else { return Ok(None) };
        self.core.store.session(token).await
    }

    /// The account that a token signs in to, if it has a character.
    pub async fn player(&self, token: Option<Token>) -> Result<Option<AccountId>, StoreError> {
        let Some(session) = self.find(token).await? else { return Ok(None) };
        let has_character =
            session.erase_at.is_none() && self.core.store.has_character(session.account).await?;
        Ok(has_character.then_some(session.account))
    }

    /// Whether following a live link would take the place of a character's only key.
    pub async fn link_displaces(&self, link: &Token, token: Option<Token>) -> Result<bool, StoreError> {
        self.core.store.linked_account(link, self.core.now()).await?;
        let Some(session) = self.find(token).await? else { return Ok(false) };
        Ok(self.access(&session).await?.is_only_key)
    }

    pub(crate) async fn new_guest(&self, window: Option<String>) -> Result<Token, DoorError> {
        self.moderation.require_writable(None)?;
        let token = fresh_token()?;
        self.core.store.add_guest(&token, window, self.core.now()).await?;
        Ok(token)
    }

    /// Makes this the one window that plays the account.
    pub(crate) async fn take_over(&self, session: &Session, window: String) -> Result<(), StoreError> {
        self.core.store.claim(session.account, window).await?;
        self.core.store.announce(Notification::Account(session.account)).await;
        Ok(())
    }

    pub(crate) async fn access(&self, session: &Session) -> Result<AccountAccess, StoreError> {
        let (linked, has_code) = self.core.store.keys(session.account).await?;
        let offered = self.admission.providers.iter().map(|auth_provider| auth_provider.provider).collect();
        let keys =
            AccountAccess { offered, linked, has_code, is_only_key: false, asks_age: self.asks_age(session) };
        let holds_anything =
            session.erase_at.is_none() && self.core.store.revision(session.account).await? > 0;
        Ok(AccountAccess { is_only_key: holds_anything && !keys.has_way_back(), ..keys })
    }

    pub(crate) fn asks_age(&self, session: &Session) -> bool {
        self.admission.asks_age && !session.has_told_age
    }

    pub(crate) async fn tell_age(&self, session: &Session, years: u8) -> Result<(), DoorError> {
        let stored = self.core.store.load(session.account).await?;
        if !self.asks_age(session) || stored.account.is_some() {
            return Err(AccountError::AgeNotAsked.into());
        }
        let band = match years {
            ..YOUNGEST => {
                self.core
                    .store
                    .write(self.core.row_owner(session.account).erase_at_revision(stored.revision))
                    .await?;
                return Err(AccountError::TooYoung.into());
            }
            YOUNGEST..ADULT => "13-17",
            ADULT.. => "18+",
        };
        Ok(self.core.store.set_age_band(session.account, band).await?)
    }

    pub(crate) async fn make_recovery_code(&self, session: &Session) -> Result<String, DoorError> {
        let code = RecoveryCode::random().map_err(internal)?;
        self.core.store.write(set_recovery_hash(session.account, code.hash())).await?;
        Ok(code.to_string())
    }

    /// Answers the new session's token, and the code that was made for the account left behind, if any.
    pub(crate) async fn recover(
        &self,
        session: &Session,
        address: IpAddr,
        code: &str,
        make_code: bool,
    ) -> Result<(Token, Option<String>), DoorError> {
        let way_back = match self.access(session).await?.is_only_key {
            false => None,
            true if make_code => Some(RecoveryCode::random().map_err(internal)?),
            true => return Err(AccountError::NoWayBack.into()),
        };
        self.limits.admit_guess(address)?;
        let found = self.core.store.recovered_by(&RecoveryCode::read(code).hash()).await?;
        let (account, token) = (found.ok_or(AccountError::WrongCode)?, fresh_token()?);
        let keep = way_back.as_ref().map(|code| set_recovery_hash(session.account, code.hash()));
        self.core.store.write((keep, session.trade(&token, account, self.core.now(), None))).await?;
        Ok((token, way_back.map(|code| code.to_string())))
    }

    pub(crate) async fn unlink(&self, session: &Session, provider: Provider) -> Result<(), DoorError> {
        let access = self.access(session).await?;
        if !access.linked.contains(&provider) {
            return Err(AccountError::NotLinked { provider }.into());
        }
        if !access.can_unlink(provider) {
            return Err(AccountError::LastLogin.into());
        }
        self.core.store.unlink(session.account, provider).await.map_err(|error| match error {
            StoreError::Stale => AccountError::LastLogin.into(),
            error => internal(error),
        })
    }

    pub(crate) async fn sign_out(&self, session: &Session, everywhere: bool) -> Result<(), DoorError> {
        if self.access(session).await?.is_only_key {
            return Err(AccountError::NoWayBack.into());
        }
        let ended = if everywhere { end_every_session(session.account) } else { vec![session.end()] };
        self.core.store.write(ended).await?;
        self.core.store.announce(Notification::Account(session.account)).await;
        Ok(())
    }
}

pub(crate) fn fresh_token() -> Result<Token, DoorError> {
    Token::random().map_err(internal)
}
