//! Beginning, playing and settling a match of either mode.

use app::doors::arena::{Move, Summary};
use engine::battle::Side;
use engine::door::Situation;
use engine::draft::Draft;
use engine::pvp::{self, Ending, Foul, Glicko, Match, Mode, Portrait, Team};
use engine::units::Floor;

use super::{Result, Step};
use crate::game::Game;
use crate::store::arena::{Kept, Part, Player, Terms};
use crate::store::{AccountId, Statement, StoreError};
use crate::telemetry::duel;

const REASON: &str = "pvp";

/// One side of a match that is about to begin.
pub(super) struct Entrant {
    /// TOWER ECHO has neither an account nor a rating.
    pub rated: Option<(AccountId, Glicko)>,
    pub team: Team,
    pub best: Floor,
    pub is_fighting: bool,
}

impl Game {
    /// Locks a player into a match, and freezes the team that they have at that very revision.
    pub(super) async fn admit(&self, step: &mut Step, id: AccountId, mode: Mode) -> Result<Entrant> {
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
        step.commits.push(self.amendment(id, REASON, admit).await?);
        step.statements.push(Statement::dismiss(id, false));
        step.statements.push(match mode {
            // The ticket and the code wait for the attack to end.
            Mode::Auto => Statement::withdraw_offer(id),
            Mode::Live => Statement::wait_on_code(id, None),
        });
        step.told.push(id);
        entrant.ok_or(app::doors::DoorError::Internal)
    }

    /// `step` has admitted whoever is to give orders.
    pub(super) fn begin(&self, mut step: Step, mode: Mode, [home, away]: [Entrant; 2]) -> Result<Step> {
        let (codex, now) = (self.codex(), self.clock.now());
        let id =
            step.commits.first().map_or(0, |commit| self.secret.match_id(commit.account, commit.revision));
        let parts = [
            Part::Plays(Side::Home),
            if mode == Mode::Auto { Part::Defends } else { Part::Plays(Side::Away) },
        ];
        let players = [home.rated, away.rated].into_iter().zip(parts);
        let players =
            players.filter_map(|(rated, part)| Some(Statement::add_player(id, rated?.0, part, now)));
        let skills = home.rated.zip(away.rated).map(|((_, home), (_, away))| [home, away]);
        let backdrop = codex.floors.next_boss(home.best.min(away.best));
        let mut contest = Match::new(&codex, mode, [home.team, away.team], backdrop, now);
        if mode == Mode::Auto && home.is_fighting {
            contest.hold_clock(now);
        }
        step.statements.push(Statement::add_match(id, &Terms { contest, skills }, now)?);
        step.statements.extend(players);
        Ok(step)
    }

    /// The player's match, after whatever the clock has done to it.
    pub(super) async fn match_of(&self, id: AccountId) -> Result<Option<(Kept, Side, Option<Summary>)>> {
        let mut found = self.store.match_of(id).await?;
        if matches!(found, Some((.., None))) && self.give_back_downtime().await? {
            found = self.store.match_of(id).await?;
        }
        match found {
            Some((kept, ..)) if self.catch_up(&kept).await? => Ok(self.store.match_of(id).await?),
            Some((kept, side, None)) if self.settle_late(&kept, id, side).await? => {
                Ok(self.store.match_of(id).await?)
            }
            found => Ok(found),
        }
    }

    /// For a player whose account was unreadable when the match ended. Answers whether it has ended.
    async fn settle_late(&self, kept: &Kept, account: AccountId, side: Side) -> Result<bool> {
        let Some(ending) = kept.terms.contest.ending else { return Ok(false) };
        let mut step = Step::default();
        let player = Player { account, part: Part::Plays(side), has_withdrawn: false };
        self.settle(&mut step, kept, ending, player).await?;
        self.take_step(step).await?;
        Ok(true)
    }

    pub(super) async fn keep_time(&self) -> Result<()> {
        self.note_serving().await?;
        let catch_up = |id| async move {
            match self.store.match_by_id(id).await? {
                Some(kept) => self.catch_up(&kept).await,
                None => Ok(false),
            }
        };
        // One damaged match must not stop the clocks of the rest.
        futures::future::join_all(self.store.matches_due(self.clock.now()).await?.into_iter().map(catch_up))
            .await;
        Ok(())
    }

    /// Answers whether the match had fallen behind the clock.
    async fn catch_up(&self, kept: &Kept) -> Result<bool> {
        let mut moved = Kept { terms: kept.terms.clone(), ..*kept };
        self.advance(&mut moved);
        let was_behind = moved.terms != kept.terms;
        if was_behind {
            self.take_step(self.save(&moved).await?).await?;
        }
        Ok(was_behind)
    }

    fn advance(&self, kept: &mut Kept) {
        let (contest, now) = (&mut kept.terms.contest, self.clock.now());
        // A closed game takes no orders, so nobody can be blamed for giving none.
        if self.edicts().is_closed() && contest.deadline().is_some_and(|deadline| deadline <= now) {
            contest.call_off();
        }
        contest.advance(&self.codex().rules, self.secret.match_key(kept.id), now);
    }

    async fn own_match(&self, id: AccountId, which: i64) -> Result<(Kept, Side)> {
        let found = self.match_of(id).await?.filter(|(kept, ..)| kept.id == which);
        found.map(|(kept, side, _)| (kept, side)).ok_or_else(|| super::foul(Foul::NoMatch))
    }

    pub(super) async fn order(&self, id: AccountId, situation: Situation<'_>, order: &Move) -> Result<Step> {
        let (mut kept, side) = self.own_match(id, order.id).await?;
        if order.side != side {
            return Err(super::foul(Foul::OtherSide));
        }
        if kept.terms.contest.mode() == Mode::Auto {
            situation.require_peace()?;
        }
        kept.terms.contest.give(side, (order.game, order.round), order.orders, situation.now)?;
        self.advance(&mut kept);
        self.save(&kept).await
    }

    pub(super) async fn start_clock(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        which: i64,
    ) -> Result<Step> {
        let (mut kept, _) = self.own_match(id, which).await?;
        let contest = &mut kept.terms.contest;
        if !contest.is_clock_held() || contest.ending.is_some() {
            return Ok(Step::default());
        }
        situation.require_peace()?;
        contest.start_clock(situation.now);
        self.save(&kept).await
    }

    pub(super) async fn concede(&self, id: AccountId, which: i64) -> Result<Step> {
        let (mut kept, side) = self.own_match(id, which).await?;
        kept.terms.contest.concede(side)?;
        self.save(&kept).await
    }

    /// A match that has just ended is settled by the same transaction.
    async fn save(&self, kept: &Kept) -> Result<Step> {
        let mut step = Step::from(vec![Statement::save_match(kept)?]);
        for player in self.store.players(kept.id).await? {
            step.told.push(player.account);
            if let Some(ending) = kept.terms.contest.ending
                && !self.is_unsettleable(&player).await
            {
                self.settle(&mut step, kept, ending, player).await?;
            }
        }
        Ok(step)
    }

    /// A damaged account must not keep its rival in the match.
    async fn is_unsettleable(&self, player: &Player) -> bool {
        player.part != Part::Defends
            && matches!(self.store.load(player.account).await, Err(StoreError::Damaged(_)))
    }

    async fn settle(
        &self,
        step: &mut Step,
        kept: &Kept,
        ending: Ending,
        Player { account, part, has_withdrawn }: Player,
    ) -> Result<()> {
        let (Terms { contest, skills }, side, now) = (&kept.terms, part.side(), self.clock.now());
        let (mode, won) = (contest.mode(), ending.winner.map(|winner| winner == side));
        let result = skills.map(|skills| skills[side.other().index()]).zip(won);
        let [own, rival] = [side, side.other()].map(|side| Portrait::of(&contest.lineup.teams[side.index()]));
        let is_void = ending.winner.is_none();
        let (mut ratings, mut event) = (None, None);
        if has_withdrawn {
            // Only the list of matches hears of it.
        } else if part == Part::Defends {
            if let Some((result, defence)) = result.zip(self.store.defence(account).await?) {
                let after = defence.skill.after(&self.codex().rules, &[result]);
                step.statements.push(Statement::rate_defence(account, defence.skill, after)?);
            }
        } else {
            let settle = |draft: &mut Draft| {
                event = won.and_then(|won| duel(draft, mode, &contest.lineup, side, won));
                match result {
                    Some((opponent, won)) => ratings = Some(pvp::settle(draft, mode, opponent, won, &own)),
                    None => pvp::release(draft, is_void),
                }
                Ok(())
            };
            step.commits.push(self.amendment(account, REASON, settle).await?);
            step.events.extend(event.map(|event| (account, event)));
            if mode == Mode::Auto && !is_void {
                step.statements.push(Statement::count_attack(
                    pvp::week(now),
                    account,
                    ratings.map(|[_, after]| after),
                    now,
                ));
            }
        }
        let summary = Summary { mode, defended: part == Part::Defends, rival, won, ratings };
        step.statements.push(Statement::sum_up(kept.id, account, &summary)?);
        Ok(())
    }
}
