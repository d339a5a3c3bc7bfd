//! An account's latest battles, and the replays that have been shared.

use engine::recording::Recording;
use engine::replay::Replay;
use engine::units::Time;

use super::{Player, sql};
use crate::arena::Part;
use crate::{AccountId, Result, Statement, Store};

impl Store {
    pub async fn battle(&self, account: AccountId, number: u64) -> Result<Option<Recording>> {
        let find = sqlx::query_scalar("SELECT body FROM battles WHERE account_id = $1 AND number = $2");
        let body: Option<String> =
            find.bind(account.0).bind(number.cast_signed()).fetch_optional(&self.readers).await?;
        Ok(body.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// Its JSON, as it was shared.
    pub async fn replay(&self, id: &str) -> Result<Option<String>> {
        Ok(sqlx::query_scalar("SELECT body FROM replays WHERE id = $1")
            .bind(id)
            .fetch_optional(&self.readers)
            .await?)
    }
}

impl Statement {
    /// `players` are those whom it names, if it is of a match.
    pub fn share(
        id: &str,
        account: AccountId,
        replay: &Replay,
        players: &[Player],
        now: Time,
    ) -> Result<Vec<Self>> {
        const SHARE: &str = "INSERT INTO replays (id, account_id, shared_at, body) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        const NAME: &str = "INSERT INTO replay_players (replay_id, side, account_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        let named = players
            .iter()
            .map(|player| sql!(NAME, id, Part::Plays(player.part.side()).word(), player.account));
        Ok([sql!(SHARE, id, account, now, serde_json::to_string(replay)?)].into_iter().chain(named).collect())
    }

    pub fn move_replays(from: AccountId, to: AccountId) -> Self {
        sql!("UPDATE replays SET account_id = $2 WHERE account_id = $1", from, to)
    }
}
