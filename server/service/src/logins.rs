//! Signing in with a provider: the redirect, the return, and linking or merging accounts.

use std::sync::Arc;

use doors::{AccountError, DoorError, Provider};
use engine::account::{Account, Provenance};
use engine::refusal::Refusal;
use engine::units::{Currency, Time};
use store::{
    AccountId, Attempt, Login, Notification, Session, Stage, Statement, StoreError, StoredAccount, Token,
    move_logins,
};

use crate::accounts::Accounts;
use crate::core::Core;
use crate::errors::internal;
use crate::identity::{AuthError, Return, SignInConfig, state_for};
use crate::moderation::Moderation;
use crate::sessions::{Sessions, fresh_token};

const SIGN_IN_DAYS: u64 = 90;
/// How long a player may stay at a provider, or take over a choice.
const ATTEMPT_MILLIS: u64 = 15 * 60 * 1000;

pub enum Arrival {
    SignedIn(Token),
    /// The login now opens the climb that this browser was playing.
    Linked(Token),
    /// The login has a climb of its own. The ticket goes with the choice.
    TwoClimbs {
        ticket: Token,
        climbs: Box<[Climb; 2]>,
    },
}

/// One of two accounts, of which only one can stay.
pub struct Climb {
    id: AccountId,
    revision: u64,
    pub account: Option<Account>,
    pub paid_wraithgold: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum SignInError {
    #[error("the attempt is over, or is another browser's")]
    Lapsed,
    #[error("the account to be dropped holds paid Wraithgold")]
    HoldsPaid,
    /// An admin has stopped one of the accounts, or the whole game, from changing.
    #[error(transparent)]
    Barred(DoorError),
    #[error(transparent)]
    AuthError(#[from] AuthError),
    #[error(transparent)]
    Failed(#[from] DoorError),
}

impl From<StoreError> for SignInError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Stale => Self::Lapsed,
            error => Self::Failed(internal(error)),
        }
    }
}

pub struct Logins {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) admission: Arc<SignInConfig>,
}

impl Logins {
    /// Answers the provider's address.
    pub(crate) async fn begin(
        &self,
        session: &Session,
        provider: Provider,
        loopback_port: Option<u16>,
    ) -> Result<String, DoorError> {
        let auth_provider =
            self.admission.auth_provider(provider).ok_or(AccountError::NotOffered { provider })?;
        let (state, verifier) = (state_for(fresh_token()?, loopback_port), fresh_token()?.0);
        let address = auth_provider.authorize_url(&state.0, &verifier);
        let attempt = Attempt { session, provider, state, stage: Stage::Away };
        self.core.store.write(attempt.begin(&verifier, self.attempt_deadline())).await.map_err(internal)?;
        Ok(address.into())
    }

    pub async fn finish(
        &self,
        session: &Session,
        provider: Provider,
        query: &Return,
    ) -> Result<Arrival, SignInError> {
        let auth_provider = self.admission.auth_provider(provider).ok_or(SignInError::Lapsed)?;
        let state = query.get("state").ok_or(SignInError::Lapsed)?;
        let attempt = Attempt { session, provider, state: Token(state.into()), stage: Stage::Away };
        let verifier =
            self.core.store.held_by(&attempt, self.core.now()).await?.ok_or(SignInError::Lapsed)?;
        self.core.store.write(attempt.end()).await?;
        let login = Login { provider, subject: auth_provider.verify(query, state, &verifier).await? };
        self.sign_in_with(session, &login).await
    }

    async fn sign_in_with(&self, session: &Session, login: &Login) -> Result<Arrival, SignInError> {
        let (here, token) = (self.climb(session.account).await?, fresh_token()?);
        let is_playing = here.account.is_some();
        let Some(there) = self.core.store.opened_by(login).await? else {
            let link = login.link(here.id, self.core.now());
            self.core.store.write((link, self.signing_in(session, &token, here.id))).await?;
            return Ok(if is_playing { Arrival::Linked(token) } else { Arrival::SignedIn(token) });
        };
        if there == here.id || (!is_playing && !self.sessions.access(session).await?.is_only_key) {
            self.core.store.write(self.signing_in(session, &token, there)).await?;
            return Ok(Arrival::SignedIn(token));
        }
        let there = self.climb(there).await?;
        if there.revision == 0 {
            return self.merge(session, &here, &there, None).await.map(Arrival::Linked);
        }
        let attempt = Attempt { session, provider: login.provider, state: token, stage: Stage::Choosing };
        self.core.store.write(attempt.begin(&login.subject, self.attempt_deadline())).await?;
        Ok(Arrival::TwoClimbs { ticket: attempt.state, climbs: Box::new([here, there]) })
    }

    /// Keeps this browser's climb or the login's, and erases the other.
    pub async fn choose_climb(
        &self,
        session: &Session,
        provider: Provider,
        ticket: Token,
        keeps_this_one: bool,
    ) -> Result<Token, SignInError> {
        let attempt = Attempt { session, provider, state: ticket, stage: Stage::Choosing };
        let subject = self.core.store.held_by(&attempt, self.core.now()).await?.ok_or(SignInError::Lapsed)?;
        let there = self.core.store.opened_by(&Login { provider, subject }).await?;
        let there = there.filter(|&there| there != session.account).ok_or(SignInError::Lapsed)?;
        let (here, there) = (self.climb(session.account).await?, self.climb(there).await?);
        let (kept, dropped) = if keeps_this_one { (here, there) } else { (there, here) };
        self.merge(session, &kept, &dropped, Some(attempt.end())).await
    }

    /// Moves the dropped account's logins, shared replays and Wraithgold across and erases it, in one write.
    async fn merge(
        &self,
        session: &Session,
        kept: &Climb,
        dropped: &Climb,
        consent: Option<Statement>,
    ) -> Result<Token, SignInError> {
        for id in [kept.id, dropped.id] {
            self.moderation.admit_change(id).await.map_err(SignInError::Barred)?;
        }
        if dropped.paid_wraithgold > 0 {
            return Err(SignInError::HoldsPaid);
        }
        let earned = dropped.account.as_ref().map_or(0, |account| account.wraithgold(Provenance::Earned));
        if earned > 0 && kept.account.is_none() {
            // There is no wallet for it to move into.
            return Err(SignInError::Barred(Refusal::NoCharacter.into()));
        }
        let transfer = if earned > 0 {
            Some(
                self.accounts
                    .plan_change(kept.id, "link", |draft| {
                        draft.pay(Currency::Wraithgold, earned.cast_signed())
                    })
                    .await?,
            )
        } else {
            None
        };
        let token = fresh_token()?;
        let moves = [
            Statement::require_whole(kept.id),
            move_logins(dropped.id, kept.id),
            Statement::move_replays(dropped.id, kept.id),
        ];
        let moves: Vec<_> = consent.into_iter().chain(moves).collect();
        let erasure = self.core.row_owner(dropped.id).erase_at_revision(dropped.revision);
        self.core
            .store
            .write(((moves, erasure), (self.signing_in(session, &token, kept.id), transfer)))
            .await?;
        for id in [kept.id, dropped.id] {
            self.core.store.announce(Notification::Account(id)).await;
        }
        Ok(token)
    }

    async fn climb(&self, id: AccountId) -> Result<Climb, StoreError> {
        let StoredAccount { revision, account } = self.core.store.load(id).await?;
        let billing = match &account {
            Some(account) => account.billing,
            None => self.core.store.carryover(id).await?.billing,
        };
        Ok(Climb { id, revision, account, paid_wraithgold: billing.paid_wraithgold })
    }

    fn signing_in(&self, session: &Session, token: &Token, account: AccountId) -> Vec<Statement> {
        let now = self.core.now();
        session.trade(token, account, now, Some(now.plus_millis(SIGN_IN_DAYS * Time::DAY_MILLIS)))
    }

    fn attempt_deadline(&self) -> Time {
        self.core.now().plus_millis(ATTEMPT_MILLIS)
    }
}
