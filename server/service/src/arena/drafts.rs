//! Draft duels: their codes, their beginning and their picks. From there on they are matches like any other.

use doors::DoorError;
use engine::battle::Side;
use engine::codex::{Codex, DUEL};
use engine::dice::Dice;
use engine::draft::Draft;
use engine::pvp::{self, DuelDraft, Match, judges};
use engine::refusal::PvpError;
use engine::runs::{Dealer, PARTY_SIZE};
use engine::situation::Situation;
use engine::units::Time;
use sim::runs::plan_duel_pick;
use store::arena::{MatchBody, Part};
use store::{AccountId, Notification, Statement};
use tokio::task::spawn_blocking;

use super::matches::REASON;
use super::{Matches, Matchmaking, Result, refuse};
use crate::accounts::Writes;
use crate::errors::internal;

impl Matchmaking {
    pub(super) async fn offer_draft_code(&self, id: AccountId, situation: Situation<'_>) -> Result<Writes> {
        judges::draft_duel(situation)?;
        self.hold_code(id, situation, true, true).await
    }

    /// With the owner of a code, or without one with the planner.
    pub(super) async fn draft_duel(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        typed: Option<&str>,
    ) -> Result<Writes> {
        let Situation { codex, now, .. } = situation;
        let (mode, mut writes) = (judges::draft_duel(situation)?, Writes::default());
        let home = self.admit_to_draft(&mut writes, id).await?;
        let mut away = None;
        if let Some(typed) = typed {
            let (code, owner, status) = self.find_code(id, typed, now).await?;
            judges::draft_code(status, now)?;
            writes.add(Statement::spend_code(&code));
            away = Some(match self.admit_to_draft(&mut writes, owner).await {
                Err(DoorError::Refused(_)) => return Err(refuse(PvpError::OwnerBusy)),
                admitted => (owner, admitted?),
            });
        }

        writes.add(Statement::wait_on_code(id, None));
        let which = self.matches.next_id(&writes);
        let dealer = Dealer { codex, mode, key: self.core.secret.match_key(which), period: 0 };
        let mut draft = DuelDraft::new(dealer, now);
        if away.is_none() {
            let (codex, dice) = (self.core.codex(), self.core.secret.arena_dice(id, now.0));
            let planning = spawn_blocking(move || pick_for_the_planner(draft, &codex, dice, now));
            draft = planning.await.map_err(internal)??;
        }
        let state = Match::drafted(codex, draft, &home, away.as_ref().map(|(_, name)| name.as_str()), now);
        let body = MatchBody { state: state.ok_or(DoorError::Internal)?, skills: None };
        writes.add(Statement::add_match(which, &body, now)?);
        for (player, side) in [id].into_iter().chain(away.map(|(owner, _)| owner)).zip(Side::ALL) {
            writes.add(Statement::add_player(which, player, Part::Plays(side), now));
        }
        Ok(writes)
    }

    /// Locks a player into the duel, and answers their name.
    async fn admit_to_draft(&self, writes: &mut Writes, id: AccountId) -> Result<String> {
        let mut name = String::new();
        let admit = |draft: &mut Draft| {
            draft.account().hero.name.as_str().clone_into(&mut name);
            pvp::admit_to_draft_duel(draft)
        };
        writes.transaction.commits.push(self.accounts.plan_change(id, REASON, admit).await?);
        let clearing = [Statement::dismiss(id, false), Statement::drop_ticket(id)];
        writes.transaction.statements.extend(clearing);
        writes.notices.push(Notification::Arena(id));
        Ok(name)
    }
}

/// It plays some hundreds of battles.
fn pick_for_the_planner(mut draft: DuelDraft, codex: &Codex, mut dice: Dice, now: Time) -> Result<DuelDraft> {
    let mode = codex.run_mode(DUEL).ok_or(DoorError::Internal)?;
    for pick in 0..PARTY_SIZE {
        let seen = draft.view(Side::Away, now);
        draft.pick(
            Side::Away,
            pick,
            plan_duel_pick(codex, mode, &seen.party, &seen.offer, &mut dice),
            now,
        )?;
    }
    Ok(draft)
}

impl Matches {
    pub(super) async fn draft_pick(&self, id: AccountId, which: i64, pick: u8, option: u8) -> Result<Writes> {
        let (mut stored, side) = self.own_match(id, which).await?;
        let draft = stored.body.state.draft.as_mut().ok_or_else(|| refuse(PvpError::OtherPick))?;
        draft.pick(side, pick.into(), option.into(), self.core.now())?;
        self.advance(&mut stored);
        self.save(&stored).await
    }
}
