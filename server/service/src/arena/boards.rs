//! The leaderboards' daily refresh (the cut), and the rankings and profiles that are read from it.

use std::sync::Arc;

use doors::pvp::{Profile, Rankings, Score};
use engine::account::Account;
use engine::calendar::day;
use engine::pvp::{Board, Glicko, Mode, Portrait, Standing, Team};
use engine::refusal::PvpError;
use engine::situation::Situation;
use engine::units::Time;
use store::arena::{BoardRefresh, NewStandings};
use store::{AccountId, Statement, StoreError, StoredAccount};

use super::badge_counts::BadgeCounts;
use super::{Result, refuse};
use crate::accounts::Accounts;
use crate::core::Core;
use crate::moderation::Moderation;

/// So that a large cut holds up the other jobs only briefly.
const CUT_AT_ONCE: u32 = 200;
/// So that doors get their turn at the writer in between.
const WRITTEN_AT_ONCE: usize = 8;
const MATCHES_KEPT_MILLIS: u64 = 30 * Time::DAY_MILLIS;

pub struct Boards {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) badge_counts: BadgeCounts,
}

impl Boards {
    /// Begins a cut when one is due, or takes the one under way a little further.
    pub(crate) async fn refresh_boards(&self) -> Result<()> {
        let (last, now) = (self.core.store.cut().await?, self.core.now());
        let period = u64::from(self.core.codex().rules.cut_seconds) * 1000;
        let mut statements = Vec::new();
        let (at, after) = match last.reached {
            Some(reached) => (last.at, reached),
            None if now.0 / period <= last.at.0 / period => return Ok(()),
            None => {
                statements = vec![
                    Statement::forget_matches(Time(now.0.saturating_sub(MATCHES_KEPT_MILLIS))),
                    Statement::forget_codes(now),
                    Statement::forget_missed_tickets(Time(now.0.saturating_sub(Time::DAY_MILLIS))),
                ];
                statements.extend(Statement::forget_trials(day(now).saturating_sub(1)));
                (now, AccountId(0))
            }
        };
        let ids = self.core.store.characters_after(after, CUT_AT_ONCE).await?;
        let reached = ids.last().copied().filter(|_| ids.len() == CUT_AT_ONCE as usize);
        statements.insert(0, Statement::move_cut(last, BoardRefresh { at, reached }));
        for ids in ids.chunks(WRITTEN_AT_ONCE) {
            self.cut_a_few(ids).await?;
        }
        Ok(self.accounts.write(statements.into()).await.map(drop)?)
    }

    /// Doing it twice, as two servers may, does no harm.
    async fn cut_a_few(&self, ids: &[AccountId]) -> Result<()> {
        let mut standings = NewStandings::default();
        for &id in ids {
            // An account that cannot be read keeps its last standing, and holds nobody else up.
            match self.core.store.load(id).await {
                Ok(StoredAccount { account: Some(account), .. }) => {
                    self.stand(&mut standings, id, &account).await.ok();
                }
                Ok(_) => {}
                Err(error) => tracing::warn!("account {id} is left out of the cut: {error}"),
            }
        }
        Ok(self.core.store.write(standings).await?)
    }

    async fn stand(&self, standings: &mut NewStandings, id: AccountId, account: &Account) -> Result<()> {
        let codex = self.core.codex();
        let mut standing = Standing::of(&codex, account, self.core.now())?;
        if self.moderation.state().sanctions.contains_key(&id) || self.core.store.is_demo(id).await? {
            standing.marks.clear();
        }
        let badges = account.badges(&codex).map(|badge| badge.id.as_str());
        Ok(standings.add(id, &standing, Glicko::unrated(&codex.rules), badges)?)
    }

    /// A player whom no cut has seen, or who has reached the arena since, need not wait for the next.
    pub(crate) async fn enrol(&self, id: AccountId) -> Result<()> {
        let defends = self.core.store.defence(id).await?.map(|defence| defence.defends);
        if defends == Some(true) {
            return Ok(());
        }
        let account = self.accounts.character(id).await?;
        if defends.is_none() || account.climb.best >= self.core.codex().opens_at(Mode::Auto.system()) {
            let mut standings = NewStandings::default();
            self.stand(&mut standings, id, &account).await?;
            self.core.store.write(standings).await?;
        }
        Ok(())
    }

    pub(crate) async fn rankings(&self, id: AccountId, board: Board) -> Result<Rankings> {
        self.enrol(id).await?;
        let BoardRefresh { at, .. } = self.core.store.cut().await?;
        let rows = self.core.codex().rules.board_rows;
        Ok(Rankings {
            age_millis: if at == Time::default() { 0 } else { self.core.now().millis_since(at) },
            rows: self.core.store.board(board, rows).await?,
            own: self.core.store.rank(board, id).await?,
        })
    }

    pub async fn profile(&self, name: &str) -> Result<Profile> {
        let unknown = || refuse(PvpError::NoSuchPlayer);
        let id = self.core.character_named(name).await?;
        let account = match self.core.store.load(id).await {
            Err(StoreError::Damaged(_)) => return Err(refuse(PvpError::UnreadablePlayer)),
            stored => stored?.account.ok_or_else(unknown)?,
        };
        let codex = self.core.codex();
        let situation = Situation { codex: &codex, account: &account, now: self.core.now() };
        let current = Team::of(&codex, &account)?;
        let snapshot = self.core.store.defence(id).await?.map(|defence| defence.team.fighters);

        let share = self.badge_counts.shares(&self.core, id).await?;
        let mut badges: Vec<_> =
            account.badges(&codex).map(|badge| (badge.id.clone(), share(&badge.id))).collect();
        badges.reverse();
        badges.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        let [hero, ..] = Portrait::of(&current.fighters);
        let [_, first, second] = Portrait::of(snapshot.as_ref().unwrap_or(&current.fighters));
        Ok(Profile {
            name: account.hero.name.as_str().to_owned(),
            team: [hero, first, second],
            best: account.climb.best,
            power: current.power,
            records: Mode::ALL.map(|mode| Score::of(situation, mode)),
            medals: account.career.medals.len() as u32,
            badges,
        })
    }
}
