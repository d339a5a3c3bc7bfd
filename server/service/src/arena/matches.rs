//! Beginning, playing and settling a match of either mode.

use std::sync::Arc;

use doors::pvp::Summary;
use engine::battle::Side;
use engine::calendar;
use engine::draft::Draft;
use engine::pvp::{self, Cause, Ending, Glicko, Match, MatchOrders, Mode, Portrait, Team, judges};
use engine::refusal::PvpError;
use engine::situation::Situation;
use engine::units::Floor;
use store::arena::{MatchBody, Part, Player, StoredMatch};
use store::{AccountId, Notification, Statement, StoreError};
use telemetry::duel;

use super::downtime::Downtime;
use super::{Result, refuse};
use crate::accounts::{Accounts, Writes};
use crate::core::Core;
use crate::moderation::Moderation;

pub(super) const REASON: &str = "pvp";

/// One side of a match that is about to begin.
pub(super) struct Entrant {
    /// TOWER ECHO has neither an account nor a rating.
    pub rated: Option<(AccountId, Glicko)>,
    pub team: Team,
    pub best: Floor,
    pub is_fighting: bool,
}

pub struct Matches {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) downtime: Downtime,
}

impl Matches {
    /// Locks a player into a match, and freezes the team that they have at that very revision.
    pub(super) async fn admit(&self, writes: &mut Writes, id: AccountId, mode: Mode) -> Result<Entrant> {
        let mut entrant = None;
        let admit = |draft: &mut Draft| {
            pvp::admit(draft, mode)?;
            let account = draft.account();
            let rated = Some((id, account.career.skill(&draft.codex.rules, mode, draft.now())));
            let team = Team::of(draft.codex, account)?;
            entrant =
                Some(Entrant { rated, team, best: account.climb.best, is_fighting: account.fight.is_some() });
            Ok(())
        };
        writes.transaction.commits.push(self.accounts.plan_change(id, REASON, admit).await?);
        writes.add(Statement::dismiss(id, false));
        writes.add(match mode {
            // The ticket and the code wait for the attack to end.
            Mode::Auto => Statement::withdraw_offer(id),
            Mode::Live => Statement::wait_on_code(id, None),
        });
        writes.notices.push(Notification::Arena(id));
        entrant.ok_or(doors::DoorError::Internal)
    }

    /// Names the match that `writes` has admitted somebody to.
    pub(super) fn next_id(&self, writes: &Writes) -> i64 {
        let first = writes.transaction.commits.first();
        first.map_or(0, |commit| self.core.secret.match_id(commit.account, commit.revision))
    }

    /// `writes` has admitted whoever is to give orders.
    pub(super) fn begin(&self, mut writes: Writes, mode: Mode, [home, away]: [Entrant; 2]) -> Result<Writes> {
        let (codex, now) = (self.core.codex(), self.core.now());
        let id = self.next_id(&writes);
        let parts = [
            Part::Plays(Side::Home),
            if mode == Mode::Auto { Part::Defends } else { Part::Plays(Side::Away) },
        ];
        let players = [home.rated, away.rated].into_iter().zip(parts);
        let players =
            players.filter_map(|(rated, part)| Some(Statement::add_player(id, rated?.0, part, now)));
        let skills = home.rated.zip(away.rated).map(|((_, home), (_, away))| [home, away]);
        let backdrop = codex.floors.next_boss(home.best.min(away.best));
        let mut state = Match::new(&codex, mode, [home.team, away.team], backdrop, now);
        if mode == Mode::Auto && home.is_fighting {
            state.hold_clock(now);
        }
        writes.add(Statement::add_match(id, &MatchBody { state, skills }, now)?);
        writes.transaction.statements.extend(players);
        Ok(writes)
    }

    /// The player's match, after whatever the clock has done to it.
    pub(super) async fn match_of(
        &self,
        id: AccountId,
    ) -> Result<Option<(StoredMatch, Side, Option<Summary>)>> {
        let mut found = self.core.store.match_of(id).await?;
        if matches!(found, Some((.., None))) && self.give_back_downtime().await? {
            found = self.core.store.match_of(id).await?;
        }
        match found {
            Some((stored, ..)) if self.catch_up(&stored).await? => Ok(self.core.store.match_of(id).await?),
            Some((stored, side, None)) if self.settle_late(&stored, id, side).await? => {
                Ok(self.core.store.match_of(id).await?)
            }
            found => Ok(found),
        }
    }

    /// For a player whose account was unreadable when the match ended. Answers whether it has ended.
    async fn settle_late(&self, stored: &StoredMatch, account: AccountId, side: Side) -> Result<bool> {
        let Some(ending) = stored.body.state.ending else { return Ok(false) };
        let mut writes = Writes::default();
        let player = Player { account, part: Part::Plays(side), has_withdrawn: false };
        self.settle(&mut writes, stored, ending, player).await?;
        self.accounts.write(writes).await?;
        Ok(true)
    }

    pub(crate) async fn keep_time(&self) -> Result<()> {
        self.note_serving().await?;
        let catch_up = |id| async move {
            match self.core.store.match_by_id(id).await? {
                Some(stored) => self.catch_up(&stored).await,
                None => Ok(false),
            }
        };
        // One damaged match must not stop the clocks of the rest.
        futures::future::join_all(
            self.core.store.matches_due(self.core.now()).await?.into_iter().map(catch_up),
        )
        .await;
        Ok(())
    }

    /// Answers whether the match had fallen behind the clock.
    async fn catch_up(&self, stored: &StoredMatch) -> Result<bool> {
        let mut moved = StoredMatch { body: stored.body.clone(), ..*stored };
        self.advance(&mut moved);
        let was_behind = moved.body != stored.body;
        if was_behind {
            self.accounts.write(self.save(&moved).await?).await?;
        }
        Ok(was_behind)
    }

    pub(super) fn advance(&self, stored: &mut StoredMatch) {
        let (state, now) = (&mut stored.body.state, self.core.now());
        // A closed game takes no orders, so nobody can be blamed for giving none.
        if self.moderation.state().is_closed() && state.deadline().is_some_and(|deadline| deadline <= now) {
            state.call_off();
        }
        let codex = self.core.codex();
        state.advance_draft(&codex, now);
        state.advance(&codex.rules, self.core.secret.match_key(stored.id), now);
    }

    pub(super) async fn own_match(&self, id: AccountId, which: i64) -> Result<(StoredMatch, Side)> {
        let found = self.match_of(id).await?.filter(|(stored, ..)| stored.id == which);
        found.map(|(stored, side, _)| (stored, side)).ok_or_else(|| refuse(PvpError::NoMatch))
    }

    pub(super) async fn order(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        order: &MatchOrders,
    ) -> Result<Writes> {
        let (mut stored, side) = self.own_match(id, order.id).await?;
        judges::order(situation, &mut stored.body.state, side, order)?;
        self.advance(&mut stored);
        self.save(&stored).await
    }

    pub(super) async fn start_clock(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        which: i64,
    ) -> Result<Writes> {
        let (mut stored, _) = self.own_match(id, which).await?;
        if judges::start(situation, &mut stored.body.state)? {
            self.save(&stored).await
        } else {
            Ok(Writes::default())
        }
    }

    pub(super) async fn concede(&self, id: AccountId, which: i64) -> Result<Writes> {
        let (mut stored, side) = self.own_match(id, which).await?;
        stored.body.state.concede(side)?;
        self.save(&stored).await
    }

    /// A match that has just ended is settled by the same transaction.
    pub(super) async fn save(&self, stored: &StoredMatch) -> Result<Writes> {
        let mut writes = Writes::from(vec![Statement::save_match(stored)?]);
        for player in self.core.store.players(stored.id).await? {
            writes.notices.push(Notification::Arena(player.account));
            if let Some(ending) = stored.body.state.ending
                && !self.is_unsettleable(&player).await
            {
                self.settle(&mut writes, stored, ending, player).await?;
            }
        }
        Ok(writes)
    }

    /// A damaged account must not keep its rival in the match.
    async fn is_unsettleable(&self, player: &Player) -> bool {
        player.part != Part::Defends
            && matches!(self.core.store.load(player.account).await, Err(StoreError::Damaged(_)))
    }

    async fn settle(
        &self,
        writes: &mut Writes,
        stored: &StoredMatch,
        ending: Ending,
        Player { account, part, has_withdrawn }: Player,
    ) -> Result<()> {
        let (MatchBody { state, skills }, side, now) = (&stored.body, part.side(), self.core.now());
        let (mode, won) = (state.mode(), ending.winner.map(|winner| winner == side));
        let result = skills.map(|skills| skills[side.other().index()]).zip(won);
        let [own, rival] = [side, side.other()].map(|side| Portrait::of(&state.lineup.teams[side.index()]));
        let is_void = ending.winner.is_none();
        let (mut ratings, mut event) = (None, None);
        if has_withdrawn {
            // Only the list of matches hears of it.
        } else if part == Part::Defends {
            if let Some((result, defence)) = result.zip(self.core.store.defence(account).await?) {
                let after = defence.skill.after(&self.core.codex().rules, &[result]);
                writes.add(Statement::rate_defence(account, defence.skill, after)?);
            }
        } else {
            let settle = |draft: &mut Draft| {
                event = won.and_then(|won| duel(draft, state, side, won));
                if state.is_drafted && ending.cause == Cause::Fought {
                    pvp::count_draft_duel(draft);
                }
                match result {
                    Some((opponent, won)) => ratings = Some(pvp::settle(draft, mode, opponent, won, &own)),
                    None => pvp::release(draft, is_void),
                }
                Ok(())
            };
            writes.transaction.commits.push(self.accounts.plan_change(account, REASON, settle).await?);
            writes.events.extend(event.map(|event| (account, event)));
            if mode == Mode::Auto && !is_void {
                writes.add(Statement::count_attack(
                    calendar::week(now),
                    account,
                    ratings.map(|[_, after]| after),
                    now,
                ));
            }
        }
        let summary =
            Summary { mode, drafted: state.is_drafted, defended: part == Part::Defends, rival, won, ratings };
        writes.add(Statement::sum_up(stored.id, account, &summary)?);
        Ok(())
    }
}
