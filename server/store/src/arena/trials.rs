//! The Daily Trial's board, and the fights behind its rows.

use doors::runs::{TrialDetails, TrialRow};
use engine::account::{Record, RunScore};
use engine::recording::Recording;
use engine::units::{Time, round};

use super::{small, sql};
use crate::{AccountId, Result, Statement, Store};

const MILLION: f64 = 1e6;

type Row = (i64, i64, String, i64, i64, i64, String);

/// The name is read from the hero, so that a rename shows at once.
fn trial_row((id, place, hero, wins, rounds, hp_left, details): Row) -> Option<(AccountId, TrialRow)> {
    let Ok(Record::Hero(hero)) = serde_json::from_str(&hero) else { return None };
    let score =
        RunScore { wins: small(wins), rounds: small(rounds), hp_left: f64::from(small(hp_left)) / MILLION };
    let details = serde_json::from_str(&details).ok();
    Some((
        AccountId(id),
        TrialRow { rank: small(place), name: hero.name.as_str().to_owned(), score, details },
    ))
}

impl Store {
    /// The first rows in order, and the viewer's. An unreadable one leaves a gap. Demo accounts and
    /// real ones have boards of their own.
    pub async fn trial_rows(
        &self,
        day: u64,
        viewer: AccountId,
        most: u16,
    ) -> Result<Vec<(AccountId, TrialRow)>> {
        const FIND: &str = "WITH ranked AS (SELECT account_id, wins, rounds, hp_left, \
             ROW_NUMBER() OVER (ORDER BY wins DESC, rounds, hp_left DESC, since, account_id) AS place \
             FROM trial_results JOIN accounts ON id = account_id \
             WHERE day = $1 AND erase_at IS NULL AND is_demo = (SELECT is_demo FROM accounts WHERE id = $2) \
             AND NOT EXISTS (SELECT 1 FROM sanctions WHERE sanctions.account_id = trial_results.account_id AND sanction = 'banned')) \
             SELECT ranked.account_id, place, body, ranked.wins, ranked.rounds, ranked.hp_left, details FROM ranked \
             JOIN trial_results ON trial_results.account_id = ranked.account_id AND day = $1 \
             JOIN records ON records.account_id = ranked.account_id AND record_key = 'hero' \
             WHERE place <= $3 OR ranked.account_id = $2 ORDER BY place";
        let find = sqlx::query_as(FIND).bind(day.cast_signed()).bind(viewer.0).bind(i64::from(most));
        Ok(find.fetch_all(&self.readers).await?.into_iter().filter_map(trial_row).collect())
    }

    pub async fn trial_fight(&self, day: u64, account: AccountId, fight: u8) -> Result<Option<Recording>> {
        let find = sqlx::query_scalar(
            "SELECT body FROM trial_fights WHERE day = $1 AND account_id = $2 AND fight = $3",
        );
        let find = find.bind(day.cast_signed()).bind(account.0).bind(i64::from(fight));
        let body: Option<String> = find.fetch_optional(&self.readers).await?;
        Ok(body.as_deref().map(serde_json::from_str).transpose()?)
    }
}

impl Statement {
    /// Enters the fight that has just ended, which is the last of `details`.
    pub fn enter_trial_fight(
        (day, account): (u64, AccountId),
        score: RunScore,
        details: &TrialDetails,
        recording: &Recording,
        now: Time,
    ) -> Result<[Self; 2]> {
        const RESULT: &str = "INSERT INTO trial_results (day, account_id, wins, rounds, hp_left, since, details) \
            VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (account_id, day) DO UPDATE SET wins = excluded.wins, \
            rounds = excluded.rounds, hp_left = excluded.hp_left, since = excluded.since, details = excluded.details";
        const FIGHT: &str = "INSERT INTO trial_fights (day, account_id, fight, body) VALUES ($1, $2, $3, $4) \
            ON CONFLICT (account_id, day, fight) DO UPDATE SET body = excluded.body";
        let hp_left = round(score.hp_left * MILLION);
        Ok([
            sql!(
                RESULT,
                day,
                account,
                score.wins,
                score.rounds,
                hp_left,
                now,
                serde_json::to_string(details)?
            ),
            sql!(FIGHT, day, account, details.fights, serde_json::to_string(recording)?),
        ])
    }

    pub fn forget_trials(before_day: u64) -> [Self; 2] {
        [
            sql!("DELETE FROM trial_results WHERE day < $1", before_day),
            sql!("DELETE FROM trial_fights WHERE day < $1", before_day),
        ]
    }
}
