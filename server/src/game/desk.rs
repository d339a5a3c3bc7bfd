//! One request's caller, at the doors that concern the account itself.

use std::net::IpAddr;
use std::sync::Arc;

use app::doors::{
    Consequences, DELETE_WORD, Denial, DoorError, HostFuture, Membership, Provider, Reception, Version,
};

use super::{Game, Visit, internal};
use crate::secret::{RecoveryCode, Token};
use crate::store::{Notice, Session, StoreError, end_every_session, set_recovery_hash};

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
        let keys =
            Membership { offered, linked, has_code, is_only_key: false, asks_age: self.asks_age(session) };
        let holds_anything = session.erase_at.is_none() && self.store.revision(session.account).await? > 0;
        Ok(Membership { is_only_key: holds_anything && !keys.has_way_back(), ..keys })
    }

    pub(super) fn asks_age(&self, session: &Session) -> bool {
        self.admission.asks_age && !session.has_told_age
    }

    /// Whether the session can end without shutting the player out of anything.
    pub(super) async fn can_leave(&self, session: &Session) -> Result<bool, StoreError> {
        Ok(!self.membership(session).await?.is_only_key)
    }
}

impl Reception for Desk {
    fn membership(&self) -> HostFuture<'_, Membership> {
        Box::pin(async {
            let (game, session) = self.caller()?;
            game.membership(session).await.map_err(internal)
        })
    }

    fn version(&self) -> HostFuture<'_, Version> {
        Box::pin(async {
            let (game, session) = self.caller()?;
            let statuses = game.store.statuses(&[session.account]).await.map_err(internal)?;
            Ok(statuses.get(&session.account).ok_or(DoorError::NoSession)?.version)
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
            game.store.write(set_recovery_hash(session.account, code.hash())).await.map_err(internal)?;
            Ok(code.to_string())
        })
    }

    fn recover(&self, code: String, make_code: bool) -> HostFuture<'_, Option<String>> {
        Box::pin(async move {
            let (game, session) = self.caller()?;
            let way_back = match game.can_leave(session).await.map_err(internal)? {
                true => None,
                false if make_code => Some(RecoveryCode::random().map_err(internal)?),
                false => return Err(Denial::NoWayBack.into()),
            };
            game.limits.admit_guess(self.address)?;
            let found = game.store.recovered_by(&RecoveryCode::read(&code).hash()).await.map_err(internal)?;
            let (account, token) = (found.ok_or(Denial::WrongCode)?, Token::random().map_err(internal)?);
            let keep = way_back.as_ref().map(|code| set_recovery_hash(session.account, code.hash()));
            let trade = session.trade(&token, account, game.clock.now(), None);
            game.store.write((keep, trade)).await.map_err(internal)?;
            self.visit.issued.get_or_init(|| token);
            Ok(way_back.map(|code| code.to_string()))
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
            if !game.can_leave(session).await.map_err(internal)? {
                return Err(Denial::NoWayBack.into());
            }
            let ended = if everywhere { end_every_session(session.account) } else { vec![session.end()] };
            game.store.write(ended).await.map_err(internal)?;
            game.store.announce(Notice::Account(session.account)).await;
            Ok(())
        })
    }

    fn consequences(&self) -> HostFuture<'_, Consequences> {
        Box::pin(async {
            let (game, session) = self.caller()?;
            game.consequences(session.account).await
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
            game.store.schedule_erasure(session.account, game.erasure_time()).await.map_err(internal)?;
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
