//! What the daily refresh (the cut) stores: defence snapshots, board rows and who holds each badge.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use doors::pvp::Ranked;
use engine::account::Record;
use engine::pvp::{Board, Glicko, Team};
use engine::units::Time;

use super::{small, sql, time};
use crate::{AccountId, Result, Statement, Store, StoreError};

#[derive(Clone, Copy)]
pub struct BoardRefresh {
    pub at: Time,
    /// The last account seen, while the cut is under way.
    pub reached: Option<AccountId>,
}

pub struct Snapshot {
    pub team: Team,
    pub defends: bool,
    pub skill: Glicko,
}

/// The name is read from the hero, so that a rename shows at once.
fn ranked(rank: u32, hero: &str, score: i64, team: &str) -> Result<Ranked> {
    let Record::Hero(hero) = serde_json::from_str(hero)? else {
        return Err(StoreError::Damaged("the record hero holds something else".into()));
    };
    Ok(Ranked {
        rank,
        name: hero.name.as_str().to_owned(),
        score: small(score),
        team: serde_json::from_str(team)?,
    })
}

impl Store {
    pub async fn cut(&self) -> Result<BoardRefresh> {
        let (at, reached): (i64, Option<i64>) =
            sqlx::query_as("SELECT cut_at, reached FROM cut").fetch_one(&self.readers).await?;
        Ok(BoardRefresh { at: time(at), reached: reached.map(AccountId) })
    }

    pub async fn characters_after(&self, after: AccountId, most: u32) -> Result<Vec<AccountId>> {
        const FIND: &str =
            "SELECT id FROM accounts WHERE id > $1 AND folded_name IS NOT NULL ORDER BY id LIMIT $2";
        let ids =
            sqlx::query_scalar(FIND).bind(after.0).bind(i64::from(most)).fetch_all(&self.readers).await?;
        Ok(ids.into_iter().map(AccountId).collect())
    }

    /// Like the boards and the draw of defenders, it passes over an account that waits to be erased.
    pub async fn character_named(&self, folded_name: &str) -> Result<Option<AccountId>> {
        const FIND: &str = "SELECT id FROM accounts WHERE folded_name = $1 AND erase_at IS NULL";
        let find = sqlx::query_scalar(FIND).bind(folded_name);
        Ok(find.fetch_optional(&self.readers).await?.map(AccountId))
    }

    pub async fn is_demo(&self, account: AccountId) -> Result<bool> {
        let find = sqlx::query("SELECT id FROM accounts WHERE id = $1 AND is_demo = 1").bind(account.0);
        Ok(find.fetch_optional(&self.readers).await?.is_some())
    }

    pub async fn defence(&self, account: AccountId) -> Result<Option<Snapshot>> {
        let find = sqlx::query_as("SELECT team, defends, defence_skill FROM standings WHERE account_id = $1");
        let row: Option<(String, i64, String)> = find.bind(account.0).fetch_optional(&self.readers).await?;
        let Some((team, defends, skill)) = row else { return Ok(None) };
        Ok(Some(Snapshot {
            team: serde_json::from_str(&team)?,
            defends: defends != 0,
            skill: serde_json::from_str(&skill)?,
        }))
    }

    /// Those within a range of power whose hidden rating is nearest to `rating`, each with that rating.
    /// Demo accounts and real ones never draw each other.
    pub async fn defenders(
        &self,
        attacker: AccountId,
        power: RangeInclusive<u32>,
        rating: f64,
        most: usize,
    ) -> Result<Vec<(AccountId, f64)>> {
        const FIND: &str = "SELECT account_id, defence_rating FROM standings \
            WHERE defends = 1 AND power BETWEEN $1 AND $2 \
            AND NOT EXISTS (SELECT 1 FROM sanctions WHERE sanctions.account_id = standings.account_id AND sanction = 'banned') \
            AND EXISTS (SELECT 1 FROM accounts WHERE id = standings.account_id AND erase_at IS NULL \
                AND is_demo = (SELECT is_demo FROM accounts WHERE id = $5)) \
            ORDER BY ABS(defence_rating - $3), account_id LIMIT $4";
        let find = sqlx::query_as(FIND).bind(i64::from(*power.start())).bind(i64::from(*power.end()));
        let rows: Vec<(i64, f64)> =
            find.bind(rating).bind(most as i64).bind(attacker.0).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(id, rating)| (AccountId(id), rating)).collect())
    }

    pub async fn board(&self, board: Board, most: u16) -> Result<Vec<Ranked>> {
        const TOP: &str = "SELECT body, score, team FROM board_rows \
            JOIN records ON records.account_id = board_rows.account_id AND record_key = 'hero' \
            WHERE board = $1 \
            AND NOT EXISTS (SELECT 1 FROM sanctions WHERE sanctions.account_id = board_rows.account_id AND sanction = 'banned') \
            AND NOT EXISTS (SELECT 1 FROM accounts WHERE id = board_rows.account_id AND erase_at IS NOT NULL) \
            ORDER BY score DESC, since, board_rows.account_id LIMIT $2";
        let rows: Vec<(String, i64, String)> =
            sqlx::query_as(TOP).bind(board.word()).bind(i64::from(most)).fetch_all(&self.readers).await?;
        // An unreadable row leaves a gap, so that the ranks below it agree with `rank`.
        Ok((1..)
            .zip(rows)
            .filter_map(|(rank, (hero, score, team))| ranked(rank, &hero, score, &team).ok())
            .collect())
    }

    /// Everyone on a board, the leader first.
    pub async fn ranked_accounts(&self, board: Board) -> Result<Vec<AccountId>> {
        const ALL: &str =
            "SELECT account_id FROM board_rows WHERE board = $1 ORDER BY score DESC, since, account_id";
        let ids = sqlx::query_scalar(ALL).bind(board.word()).fetch_all(&self.background).await?;
        Ok(ids.into_iter().map(AccountId).collect())
    }

    pub async fn rank(&self, board: Board, account: AccountId) -> Result<Option<Ranked>> {
        const FIND: &str = "SELECT body, score, team, (SELECT COUNT(*) FROM board_rows other \
                WHERE other.board = own.board AND other.score >= own.score \
                AND NOT EXISTS (SELECT 1 FROM sanctions WHERE sanctions.account_id = other.account_id AND sanction = 'banned') \
                AND NOT EXISTS (SELECT 1 FROM accounts WHERE id = other.account_id AND erase_at IS NOT NULL) \
                AND (other.score > own.score OR (other.since, other.account_id) <= (own.since, own.account_id))) \
            FROM board_rows own JOIN records ON records.account_id = own.account_id AND record_key = 'hero' \
            WHERE board = $1 AND own.account_id = $2";
        let row: Option<(String, i64, String, i64)> =
            sqlx::query_as(FIND).bind(board.word()).bind(account.0).fetch_optional(&self.readers).await?;
        row.map(|(hero, score, team, rank)| ranked(small(rank), &hero, score, &team)).transpose()
    }

    /// How many players the cuts have seen, and how many of those hold each badge.
    pub async fn badge_holders(&self) -> Result<(i64, BTreeMap<String, i64>)> {
        const PLAYERS: &str =
            "SELECT COUNT(*) FROM standings JOIN accounts ON id = account_id WHERE is_demo = 0";
        const HOLDERS: &str = "SELECT badge, COUNT(*) FROM badges JOIN accounts ON id = account_id WHERE is_demo = 0 GROUP BY badge";
        let holders: Vec<(String, i64)> = sqlx::query_as(HOLDERS).fetch_all(&self.readers).await?;
        Ok((sqlx::query_scalar(PLAYERS).fetch_one(&self.readers).await?, holders.into_iter().collect()))
    }

    /// The account's own part in [`Self::badge_holders`]: its badges, or none if it is not counted.
    pub async fn counted_badges(&self, account: AccountId) -> Result<Option<Vec<String>>> {
        const FIND: &str = "SELECT badge FROM standings JOIN accounts ON id = standings.account_id \
            LEFT JOIN badges ON badges.account_id = id WHERE id = $1 AND is_demo = 0";
        let rows: Vec<Option<String>> =
            sqlx::query_scalar(FIND).bind(account.0).fetch_all(&self.readers).await?;
        Ok((!rows.is_empty()).then(|| rows.into_iter().flatten().collect()))
    }
}

impl Statement {
    pub fn move_cut(from: BoardRefresh, to: BoardRefresh) -> Self {
        const MOVE: &str =
            "UPDATE cut SET cut_at = $1, reached = $2 WHERE cut_at = $3 AND COALESCE(reached, -1) = $4";
        sql!(MOVE, to.at, to.reached.map(|id| id.0), from.at, from.reached.map_or(-1, |id| id.0)).required()
    }

    pub fn rate_defence(account: AccountId, before: Glicko, after: Glicko) -> Result<Self> {
        const RATE: &str = "UPDATE standings SET defence_rating = $3, defence_skill = $4 WHERE account_id = $1 AND defence_rating = $2";
        Ok(sql!(RATE, account, before.rating, after.rating, serde_json::to_string(&after)?).required())
    }
}
