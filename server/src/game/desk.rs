//! One request's caller, at the doors that concern the account itself.

use std::net::IpAddr;
use std::sync::Arc;

use app::doors::{DELETE_WORD, Denial, DoorError, GRACE_DAYS, HostFuture, Membership, Provider, Reception};
use engine::units::Time;

use super::{Game, Visit, internal};
use crate::secret::{RecoveryCode, Token};
use crate::store::{Notice, Session, StoreError, end_every_session};

const YOUNGEST: u8 = 13;
const ADULT: u8 = 18;

pub(crate) struct Desk {
    pub visit: Arc<Visit>,
    pub address: IpAddr,
}

impl Desk {
    fn caller(&self) -> Result<(&Game, &Session), DoorError> {
        Ok((&self.visit.game, self.visit.session.as_ref().ok_or(DoorError::NoSession)?))
    }
}

impl Game {
    pub(super) async fn membership(&self, session: &Session) -> Result<Membership, StoreError> {
        let (linked, has_code) = self.store.keys(session.account).await?;
        let offered = self.admission.vouchers.iter().map(|voucher| voucher.provider).collect();
        Ok(Membership { offered, linked, has_code, asks_age: self.asks_age(session) })
    }

    pub(super) fn asks_age(&self, session: &Session) -> bool {
        self.admission.asks_age && !session.has_told_age
    }

    /// Whether the session can end without shutting the player out of anything.
    pub(super) async fn can_leave(&self, session: &Session) -> Result<bool, StoreError> {
        let is_blank = self.store.revision(session.account).await? == 0;
        Ok(is_blank || session.erase_at.is_some() || self.membership(session).await?.has_way_back())
    }

    async fn require_way_back(&self, session: &Session) -> Result<(), DoorError> {
        if self.can_leave(session).await.map_err(internal)? { Ok(()) } else { Err(Denial::NoWayBack.into()) }
    }
}

impl Reception for Desk {
    fn membership(&self) -> HostFuture<'_, Membership> {
        Box::pin(async {
            let (game, session) = self.caller()?;
            game.membership(session).await.map_err(internal)
        })
    }

    fn age(&self, years: u8) -> HostFuture<'_, ()> {
        Box::pin(async move {
            let (game, session) = self.caller()?;
            let stored = game.store.load(session.account).await.map_err(internal)?;
            if !game.asks_age(session) || stored.account.is_some() {
                return Err(Denial::AgeNotAsked.into());
            }
            let band = match years {
                ..YOUNGEST => {
                    let erasure = game.holder(session.account).erase_at_revision(stored.revision);
                    game.store.write(erasure).await.map_err(internal)?;
                    return Err(Denial::TooYoung.into());
                }
                YOUNGEST..ADULT => "13-17",
                ADULT.. => "18+",
            };
            game.store.set_age_band(session.account, band).await.map_err(internal)
        })
    }

    fn recovery_code(&self) -> HostFuture<'_, String> {
        Box::pin(async {
            let ((game, session), code) = (self.caller()?, RecoveryCode::random().map_err(internal)?);
            game.store.set_recovery_hash(session.account, code.hash()).await.map_err(internal)?;
            Ok(code.to_string())
        })
    }

    fn recover(&self, code: String) -> HostFuture<'_, ()> {
        Box::pin(async move {
            let (game, session) = self.caller()?;
            game.require_way_back(session).await?;
            game.limits.admit_guess(self.address)?;
            let found = game.store.recovered_by(&RecoveryCode::read(&code).hash()).await.map_err(internal)?;
            let (account, token) = (found.ok_or(Denial::WrongCode)?, Token::random().map_err(internal)?);
            game.store
                .write(session.trade(&token, account, game.clock.now(), None))
                .await
                .map_err(internal)?;
            self.visit.issued.get_or_init(|| token);
            Ok(())
        })
    }

    fn sign_in(&self, provider: Provider) -> HostFuture<'_, String> {
        Box::pin(async move {
            let (game, session) = self.caller()?;
            game.depart(session, provider).await
        })
    }

    fn unlink(&self, provider: Provider) -> HostFuture<'_, ()> {
        Box::pin(async move {
            let (game, session) = self.caller()?;
            let membership = game.membership(session).await.map_err(internal)?;
            if !membership.linked.contains(&provider) {
                return Err(Denial::NotLinked { provider }.into());
            }
            if !membership.can_unlink(provider) {
                return Err(Denial::LastLogin.into());
            }
            game.store.unlink(session.account, provider).await.map_err(|error| match error {
                StoreError::Stale => Denial::LastLogin.into(),
                error => internal(error),
            })
        })
    }

    fn sign_out(&self, everywhere: bool) -> HostFuture<'_, ()> {
        Box::pin(async move {
            let (game, session) = self.caller()?;
            game.require_way_back(session).await?;
            let ended = if everywhere { end_every_session(session.account) } else { vec![session.end()] };
            game.store.write(ended).await.map_err(internal)?;
            game.store.announce(Notice::Account(session.account)).await;
            Ok(())
        })
    }

    fn reset(&self, request_id: String, confirm: String) -> HostFuture<'_, ()> {
        Box::pin(async move {
            let (game, session) = self.caller()?;
            game.reset_on_request(session.account, request_id, &confirm).await
        })
    }

    fn delete_account(&self, confirm: String) -> HostFuture<'_, ()> {
        Box::pin(async move {
            let (game, session) = self.caller()?;
            Denial::unless_typed(DELETE_WORD, &confirm)?;
            let at = game.clock.now().plus_millis(GRACE_DAYS * Time::DAY_MILLIS);
            game.store.schedule_erasure(session.account, at).await.map_err(internal)?;
            game.store.announce(Notice::Account(session.account)).await;
            Ok(())
        })
    }

    fn keep_account(&self) -> HostFuture<'_, ()> {
        Box::pin(async {
            let (game, session) = self.caller()?;
            game.store.cancel_erasure(session.account).await.map_err(internal)
        })
    }
}
