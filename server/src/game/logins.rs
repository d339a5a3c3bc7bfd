//! Going to a provider, coming back, and what the login then opens.

use app::doors::{Denial, DoorError, Provider};
use engine::account::{Account, Provenance};
use engine::refusal::Refusal;
use engine::units::{Currency, Time};

use super::{Game, internal};
use crate::identity::{Return, Unvouched};
use crate::secret::Token;
use crate::store::{
    AccountId, Attempt, Login, Notice, Session, Stage, Statement, StoreError, Stored, move_logins,
};

const SIGN_IN_DAYS: u64 = 90;
/// How long a player may stay at a provider, or take over a choice.
const ATTEMPT_MILLIS: u64 = 15 * 60 * 1000;

pub(crate) enum Arrival {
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
pub(crate) struct Climb {
    id: AccountId,
    revision: u64,
    pub account: Option<Account>,
    pub paid_wraithgold: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SignInError {
    #[error("the attempt is over, or is another browser's")]
    Lapsed,
    #[error("the account to be dropped holds paid Wraithgold")]
    HoldsPaid,
    /// An admin has stopped one of the accounts, or the whole game, from changing.
    #[error(transparent)]
    Barred(DoorError),
    #[error(transparent)]
    Unvouched(#[from] Unvouched),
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

impl Game {
    /// Answers the provider's address.
    pub(super) async fn depart(&self, session: &Session, provider: Provider) -> Result<String, DoorError> {
        let voucher = self.admission.voucher(provider).ok_or(Denial::NotOffered { provider })?;
        let (state, verifier) = (fresh_token()?, fresh_token()?.0);
        let address = voucher.departure(&state.0, &verifier);
        let attempt = Attempt { session, provider, state, stage: Stage::Away };
        self.store.write(attempt.begin(&verifier, self.attempt_deadline())).await.map_err(internal)?;
        Ok(address.into())
    }

    pub(crate) async fn arrive(
        &self,
        session: &Session,
        provider: Provider,
        query: &Return,
    ) -> Result<Arrival, SignInError> {
        let voucher = self.admission.voucher(provider).ok_or(SignInError::Lapsed)?;
        let state = query.get("state").ok_or(SignInError::Lapsed)?;
        let attempt = Attempt { session, provider, state: Token(state.into()), stage: Stage::Away };
        let verifier = self.store.held_by(&attempt, self.clock.now()).await?.ok_or(SignInError::Lapsed)?;
        self.store.write(attempt.end()).await?;
        let login = Login { provider, subject: voucher.verify(query, state, &verifier).await? };
        self.let_in(session, &login).await
    }

    async fn let_in(&self, session: &Session, login: &Login) -> Result<Arrival, SignInError> {
        let (here, token) = (self.climb(session.account).await?, fresh_token()?);
        let is_playing = here.account.is_some();
        let Some(there) = self.store.opened_by(login).await? else {
            let link = login.link(here.id, self.clock.now());
            self.store.write((link, self.signing_in(session, &token, here.id))).await?;
            return Ok(if is_playing { Arrival::Linked(token) } else { Arrival::SignedIn(token) });
        };
        if there == here.id || (!is_playing && self.can_leave(session).await?) {
            self.store.write(self.signing_in(session, &token, there)).await?;
            return Ok(Arrival::SignedIn(token));
        }
        let there = self.climb(there).await?;
        if there.revision == 0 {
            return self.unite(session, &here, &there, None).await.map(Arrival::Linked);
        }
        let attempt = Attempt { session, provider: login.provider, state: token, stage: Stage::Choosing };
        self.store.write(attempt.begin(&login.subject, self.attempt_deadline())).await?;
        Ok(Arrival::TwoClimbs { ticket: attempt.state, climbs: Box::new([here, there]) })
    }

    /// Keeps this browser's climb or the login's, and erases the other.
    pub(crate) async fn choose_climb(
        &self,
        session: &Session,
        provider: Provider,
        ticket: Token,
        keeps_this_one: bool,
    ) -> Result<Token, SignInError> {
        let attempt = Attempt { session, provider, state: ticket, stage: Stage::Choosing };
        let subject = self.store.held_by(&attempt, self.clock.now()).await?.ok_or(SignInError::Lapsed)?;
        let there = self.store.opened_by(&Login { provider, subject }).await?;
        let there = there.filter(|&there| there != session.account).ok_or(SignInError::Lapsed)?;
        let (here, there) = (self.climb(session.account).await?, self.climb(there).await?);
        let (kept, dropped) = if keeps_this_one { (here, there) } else { (there, here) };
        self.unite(session, &kept, &dropped, Some(attempt.end())).await
    }

    /// Moves the dropped account's logins, shared replays and Wraithgold across, and erases it, all in one write.
    async fn unite(
        &self,
        session: &Session,
        kept: &Climb,
        dropped: &Climb,
        consent: Option<Statement>,
    ) -> Result<Token, SignInError> {
        for id in [kept.id, dropped.id] {
            self.admit_change(id).await.map_err(SignInError::Barred)?;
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
                self.amendment(kept.id, "link", |draft| {
                    draft.pay(Currency::Wraithgold, earned.cast_signed())
                })
                .await?,
            )
        } else {
            None
        };
        let token = fresh_token()?;
        let moves = [move_logins(dropped.id, kept.id), Statement::move_replays(dropped.id, kept.id)];
        let moves: Vec<_> = consent.into_iter().chain(moves).collect();
        let erasure = self.holder(dropped.id).erase_at_revision(dropped.revision);
        self.store.write(((moves, erasure), (self.signing_in(session, &token, kept.id), transfer))).await?;
        for id in [kept.id, dropped.id] {
            self.store.announce(Notice::Account(id)).await;
        }
        Ok(token)
    }

    async fn climb(&self, id: AccountId) -> Result<Climb, StoreError> {
        let Stored { revision, account } = self.store.load(id).await?;
        let dealings = match &account {
            Some(account) => account.dealings,
            None => self.store.legacy(id).await?.dealings,
        };
        Ok(Climb { id, revision, account, paid_wraithgold: dealings.paid_wraithgold })
    }

    fn signing_in(&self, session: &Session, token: &Token, account: AccountId) -> Vec<Statement> {
        let now = self.clock.now();
        session.trade(token, account, now, Some(now.plus_millis(SIGN_IN_DAYS * Time::DAY_MILLIS)))
    }

    fn attempt_deadline(&self) -> Time {
        self.clock.now().plus_millis(ATTEMPT_MILLIS)
    }
}

fn fresh_token() -> Result<Token, DoorError> {
    Token::random().map_err(internal)
}
