//! Matches, and who plays which part in each.

use doors::pvp::{PastMatch, Summary};
use engine::battle::Side;
use engine::codex::Rules;
use engine::pvp::{Glicko, Match};
use engine::units::{Time, round};
use serde::{Deserialize, Serialize};

use super::{sql, time};
use crate::{AccountId, Result, Statement, Store};

pub struct StoredMatch {
    pub id: i64,
    pub version: u64,
    pub body: MatchBody,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MatchBody {
    #[serde(rename = "contest")]
    pub state: Match,
    /// Each side's as the match began. One against TOWER ECHO has none.
    pub skills: Option<[Glicko; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Plays(Side),
    Defends,
}

pub struct Player {
    pub account: AccountId,
    pub part: Part,
    /// The account was reset or restored in mid-match, and the result no longer concerns it.
    pub has_withdrawn: bool,
}

impl MatchBody {
    pub fn ratings_if_lost(&self, rules: &Rules, side: Side) -> Option<[u32; 2]> {
        let skills = self.skills?;
        let [own, rival] = [side, side.other()].map(|side| skills[side.index()]);
        Some([own, self.state.mode().skill_after(rules, own, rival, false)].map(|skill| round(skill.rating)))
    }
}

impl Part {
    pub fn side(self) -> Side {
        match self {
            Self::Plays(side) => side,
            Self::Defends => Side::Away,
        }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Plays(Side::Home) => "home",
            Self::Plays(Side::Away) => "away",
            Self::Defends => "defence",
        }
    }

    pub(super) fn read(word: &str) -> Self {
        Side::ALL.map(Self::Plays).into_iter().find(|part| part.word() == word).unwrap_or(Self::Defends)
    }
}

pub(super) fn stored(id: i64, version: i64, body: &str) -> Result<StoredMatch> {
    Ok(StoredMatch { id, version: version.cast_unsigned(), body: serde_json::from_str(body)? })
}

impl Store {
    /// The match that a player is in or has yet to dismiss, their side, and how it ended for them.
    pub async fn match_of(&self, account: AccountId) -> Result<Option<(StoredMatch, Side, Option<Summary>)>> {
        const FIND: &str = "SELECT id, version, body, part, summary FROM match_players JOIN matches ON id = match_id \
            WHERE account_id = $1 AND seen = 0 AND part <> 'defence'";
        let row: Option<(i64, i64, String, String, Option<String>)> =
            sqlx::query_as(FIND).bind(account.0).fetch_optional(&self.readers).await?;
        let Some((id, version, body, part, summary)) = row else { return Ok(None) };
        let summary = summary.as_deref().map(serde_json::from_str).transpose()?;
        Ok(Some((stored(id, version, &body)?, Part::read(&part).side(), summary)))
    }

    pub async fn match_by_id(&self, id: i64) -> Result<Option<StoredMatch>> {
        let find = sqlx::query_as("SELECT version, body FROM matches WHERE id = $1").bind(id);
        let row: Option<(i64, String)> = find.fetch_optional(&self.readers).await?;
        row.map(|(version, body)| stored(id, version, &body)).transpose()
    }

    pub async fn matches_due(&self, now: Time) -> Result<Vec<i64>> {
        let due = sqlx::query_scalar("SELECT id FROM matches WHERE due_at <= $1").bind(now.0.cast_signed());
        Ok(due.fetch_all(&self.readers).await?)
    }

    /// In the order of their ids. One who has since been erased is missing.
    pub async fn players(&self, id: i64) -> Result<Vec<Player>> {
        const FIND: &str = "SELECT account_id, part, CASE WHEN summary IS NULL THEN seen ELSE 0 END \
            FROM match_players WHERE match_id = $1 ORDER BY account_id";
        let rows: Vec<(i64, String, i64)> = sqlx::query_as(FIND).bind(id).fetch_all(&self.readers).await?;
        let player = |(id, part, withdrawn): (i64, String, i64)| Player {
            account: AccountId(id),
            part: Part::read(&part),
            has_withdrawn: withdrawn != 0,
        };
        Ok(rows.into_iter().map(player).collect())
    }

    /// The latest, newest first.
    pub async fn past_matches(&self, account: AccountId, most: u32, now: Time) -> Result<Vec<PastMatch>> {
        const FIND: &str = "SELECT match_id, started_at, seen, summary FROM match_players \
            WHERE account_id = $1 AND summary IS NOT NULL ORDER BY started_at DESC LIMIT $2";
        let rows: Vec<(i64, i64, i64, String)> =
            sqlx::query_as(FIND).bind(account.0).bind(i64::from(most)).fetch_all(&self.readers).await?;
        let past = rows.into_iter().map(|(id, at, seen, summary)| {
            let summary = serde_json::from_str(&summary)?;
            Ok(PastMatch { id, ago_millis: now.millis_since(time(at)), seen: seen != 0, summary })
        });
        past.collect()
    }

    pub async fn unreported_defences(&self, account: AccountId) -> Result<Vec<Summary>> {
        const FIND: &str = "SELECT summary FROM match_players \
            WHERE account_id = $1 AND seen = 0 AND part = 'defence' AND summary IS NOT NULL";
        let rows: Vec<String> = sqlx::query_scalar(FIND).bind(account.0).fetch_all(&self.readers).await?;
        Ok(rows.iter().map(|summary| serde_json::from_str(summary)).collect::<serde_json::Result<_>>()?)
    }

    /// The defenders whom a player has attacked at least `times` since a moment.
    pub async fn attacked(&self, account: AccountId, since: Time, times: u32) -> Result<Vec<AccountId>> {
        const FIND: &str = "SELECT defender.account_id FROM match_players attacker \
            JOIN match_players defender ON defender.match_id = attacker.match_id AND defender.part = 'defence' \
            WHERE attacker.account_id = $1 AND attacker.part = 'home' AND attacker.started_at >= $2 \
            GROUP BY defender.account_id HAVING COUNT(*) >= $3";
        let find =
            sqlx::query_scalar(FIND).bind(account.0).bind(since.0.cast_signed()).bind(i64::from(times));
        Ok(find.fetch_all(&self.readers).await?.into_iter().map(AccountId).collect())
    }
}

impl Statement {
    pub fn add_match(id: i64, body: &MatchBody, now: Time) -> Result<Self> {
        const ADD: &str =
            "INSERT INTO matches (id, version, started_at, due_at, body) VALUES ($1, 0, $2, $3, $4)";
        Ok(sql!(ADD, id, now, body.state.deadline(), serde_json::to_string(body)?))
    }

    pub fn add_player(id: i64, account: AccountId, part: Part, now: Time) -> Self {
        const ADD: &str = "INSERT INTO match_players (match_id, account_id, part, started_at, seen) VALUES ($1, $2, $3, $4, 0)";
        sql!(ADD, id, account, part.word(), now)
    }

    /// Only one write can follow each version, which is what settles a match exactly once.
    pub fn save_match(StoredMatch { id, version, body }: &StoredMatch) -> Result<Self> {
        const SAVE: &str =
            "UPDATE matches SET version = version + 1, due_at = $3, body = $4 WHERE id = $1 AND version = $2";
        Ok(sql!(SAVE, *id, *version, body.state.deadline(), serde_json::to_string(body)?).required())
    }

    pub fn sum_up(id: i64, account: AccountId, summary: &Summary) -> Result<Self> {
        const SUM_UP: &str = "UPDATE match_players SET summary = $3 WHERE match_id = $1 AND account_id = $2 AND summary IS NULL";
        Ok(sql!(SUM_UP, id, account, serde_json::to_string(summary)?).required())
    }

    /// Marks as seen a player's settled defences, or else their other settled matches.
    pub fn dismiss(account: AccountId, defences: bool) -> Self {
        const DISMISS: &str = "UPDATE match_players SET seen = 1 \
            WHERE account_id = $1 AND seen = 0 AND summary IS NOT NULL AND (part = 'defence') = ($2 = 1)";
        sql!(DISMISS, account, defences)
    }

    pub fn forget_matches(before: Time) -> Self {
        const FORGET: &str = "DELETE FROM matches WHERE due_at IS NULL AND started_at < $1 \
            AND NOT EXISTS (SELECT 1 FROM match_players WHERE match_id = matches.id AND summary IS NULL)";
        sql!(FORGET, before)
    }
}
