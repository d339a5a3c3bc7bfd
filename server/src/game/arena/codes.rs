//! Challenge codes: making one, waiting on it, and entering another player's.

use app::doors::arena::ChallengePreview;
use engine::door::Situation;
use engine::pvp::{Code, Foul, Mode};
use engine::refusal::Refusal;
use engine::units::Time;

use super::{Result, Step, foul};
use crate::game::Game;
use crate::store::arena::Invitation;
use crate::store::{AccountId, Statement};

/// A waiting owner whose window has not been heard from for so long is away, until it is heard again.
const PRESENCE_MILLIS: u64 = 30_000;

impl Game {
    pub(super) async fn offer_code(
        &self,
        id: AccountId,
        Situation { codex, account, now }: Situation<'_>,
        wait: bool,
    ) -> Result<Step> {
        if account.career.engaged.is_some() {
            return Err(Refusal::InMatch.into());
        }
        let mut statements = Vec::new();
        if self.store.invitation_of(id, now).await?.is_none() {
            let expires = now.plus_millis(u64::from(codex.rules.code_minutes) * 60_000);
            statements.push(Statement::put_code(
                id,
                &Code::roll(&mut self.secret.arena_dice(id, now.0)),
                expires,
            ));
        }
        statements.push(Statement::wait_on_code(id, wait.then(|| now.plus_millis(PRESENCE_MILLIS))));
        statements.extend(wait.then(|| Statement::drop_ticket(id)));
        Ok(statements.into())
    }

    /// The player's code. Asking shows that they are there to wait on it, however long they were away.
    pub(super) async fn attend_code(&self, id: AccountId) -> Result<Option<Invitation>> {
        let now = self.clock.now();
        let held = self.store.invitation_of(id, now).await?;
        let present_until = held.as_ref().and_then(|held| held.waiting_until);
        if present_until.is_some_and(|until| until.millis_since(now) < PRESENCE_MILLIS / 2) {
            self.store.write(Statement::keep_waiting(id, now.plus_millis(PRESENCE_MILLIS))).await?;
        }
        Ok(held)
    }

    /// It is refused whenever the challenge itself would be.
    pub(super) async fn preview_challenge(&self, id: AccountId, typed: &str) -> Result<ChallengePreview> {
        let (codex, account) = (self.codex(), self.character(id).await?);
        let situation = Situation { codex: &codex, account: &account, now: self.clock.now() };
        situation.require_open(Mode::Auto.system())?;
        let (_, owner, mode) = self.read_code(id, typed, situation.now).await?;
        self.challenge(id, situation, typed, Some(mode)).await?;
        Ok(ChallengePreview { owner: self.character(owner).await?.hero.name.as_str().to_owned(), mode })
    }

    pub(super) async fn challenge(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        typed: &str,
        agreed: Option<Mode>,
    ) -> Result<Step> {
        let (code, owner, mode) = self.read_code(id, typed, situation.now).await?;
        if agreed.is_some_and(|agreed| agreed != mode) {
            return Err(foul(Foul::OtherMode));
        }
        if mode == Mode::Auto {
            return self.attack_player(id, situation, owner).await;
        }
        let statements =
            vec![Statement::spend_code(&code), Statement::drop_ticket(id), Statement::drop_ticket(owner)];
        let begun = self.begin_live(statements.into(), [id, owner]).await?;
        begun.map_err(|(busy, reason)| if busy == id { reason.into() } else { foul(Foul::OwnerBusy) })
    }

    /// The code, its owner, and the kind of match that it leads to.
    async fn read_code(&self, id: AccountId, typed: &str, now: Time) -> Result<(Code, AccountId, Mode)> {
        let code: Code = typed.parse().map_err(foul)?;
        let invitation = self.store.invitation(&code, now).await?;
        let Invitation { owner, waiting_until, .. } = invitation.ok_or_else(|| foul(Foul::UnknownCode))?;
        if owner == id {
            return Err(foul(Foul::OwnCode));
        }
        Ok((
            code,
            owner,
            if waiting_until.is_some_and(|until| now < until) { Mode::Live } else { Mode::Auto },
        ))
    }
}
