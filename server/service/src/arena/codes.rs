//! Challenge codes: making one, waiting on it, and entering another player's.

use doors::pvp::ChallengePreview;
use engine::pvp::judges::{self, CodeStatus};
use engine::pvp::{Code, Mode};
use engine::refusal::PvpError;
use engine::situation::Situation;
use engine::units::Time;
use store::arena::StoredCode;
use store::{AccountId, Statement};

use super::{Matchmaking, Result, refuse};
use crate::accounts::Writes;

/// A waiting owner whose window has not been heard from for so long is away, until it is heard again.
const PRESENCE_MILLIS: u64 = 30_000;

impl Matchmaking {
    pub(super) async fn offer_code(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        wait: bool,
    ) -> Result<Writes> {
        self.hold_code(id, situation, wait, false).await
    }

    /// A player has one code at a time, so one of the other kind is replaced.
    pub(super) async fn hold_code(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        wait: bool,
        for_a_draft: bool,
    ) -> Result<Writes> {
        let (expires, now) = (judges::offer_code(situation)?, situation.now);
        let mut statements = Vec::new();
        if self.core.store.invitation_of(id, now).await?.is_none_or(|held| held.is_for_a_draft != for_a_draft)
        {
            statements.push(Statement::put_code(
                id,
                &Code::roll(&mut self.core.secret.arena_dice(id, now.0)),
                expires,
                for_a_draft,
            ));
        }
        statements.push(Statement::wait_on_code(id, wait.then(|| now.plus_millis(PRESENCE_MILLIS))));
        statements.extend(wait.then(|| Statement::drop_ticket(id)));
        Ok(statements.into())
    }

    /// The player's code. Asking shows that they are there to wait on it, however long they were away.
    pub(super) async fn attend_code(&self, id: AccountId) -> Result<Option<StoredCode>> {
        let now = self.core.now();
        let held = self.core.store.invitation_of(id, now).await?;
        let present_until = held.as_ref().and_then(|held| held.waiting_until);
        if present_until.is_some_and(|until| until.millis_since(now) < PRESENCE_MILLIS / 2) {
            self.core.store.write(Statement::keep_waiting(id, now.plus_millis(PRESENCE_MILLIS))).await?;
        }
        Ok(held)
    }

    /// It is refused whenever the challenge itself would be.
    pub(crate) async fn preview_challenge(&self, id: AccountId, typed: &str) -> Result<ChallengePreview> {
        let (codex, account) = (self.core.codex(), self.accounts.character(id).await?);
        let situation = Situation { codex: &codex, account: &account, now: self.core.now() };
        situation.require_open(Mode::Auto.system())?;
        let (_, owner, mode) = self.read_code(id, typed, None, situation.now).await?;
        self.challenge(id, situation, typed, Some(mode)).await?;
        Ok(ChallengePreview {
            owner: self.accounts.character(owner).await?.hero.name.as_str().to_owned(),
            mode,
        })
    }

    pub(super) async fn challenge(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        typed: &str,
        agreed: Option<Mode>,
    ) -> Result<Writes> {
        let (code, owner, mode) = self.read_code(id, typed, agreed, situation.now).await?;
        if mode == Mode::Auto {
            return self.attack_player(id, situation, owner).await;
        }
        let statements =
            vec![Statement::spend_code(&code), Statement::drop_ticket(id), Statement::drop_ticket(owner)];
        let begun = self.begin_live(statements.into(), [id, owner]).await?;
        begun.map_err(|(busy, reason)| if busy == id { reason.into() } else { refuse(PvpError::OwnerBusy) })
    }

    /// The code, its owner, and the kind of match that it leads to.
    async fn read_code(
        &self,
        id: AccountId,
        typed: &str,
        agreed: Option<Mode>,
        now: Time,
    ) -> Result<(Code, AccountId, Mode)> {
        let (code, owner, status) = self.find_code(id, typed, now).await?;
        Ok((code, owner, judges::challenge(status, agreed, now)?))
    }

    pub(super) async fn find_code(
        &self,
        id: AccountId,
        typed: &str,
        now: Time,
    ) -> Result<(Code, AccountId, CodeStatus)> {
        let code: Code = typed.parse().map_err(refuse)?;
        let invitation = self.core.store.invitation(&code, now).await?;
        let StoredCode { owner, waiting_until, is_for_a_draft, .. } =
            invitation.ok_or_else(|| refuse(PvpError::UnknownCode))?;
        Ok((code, owner, CodeStatus { is_own: owner == id, is_for_a_draft, waiting_until }))
    }
}
