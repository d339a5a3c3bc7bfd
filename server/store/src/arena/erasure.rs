//! Taking an erased player's name out of what their rivals keep.

use doors::pvp::Summary;
use engine::pvp::ERASED;
use engine::replay::Replay;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{MatchBody, Part, sql};
use crate::{AccountId, Connection, Result, Statement, Write};

/// It must go before the rows that lead from the account to its matches and replays are deleted.
pub(crate) async fn erase_name(transaction: &mut Connection, account: AccountId) -> Result<()> {
    // Settling a match writes the name into a summary, and must first write the match.
    const HOLD: &str = "UPDATE matches SET version = version + 1 \
        WHERE id IN (SELECT match_id FROM match_players WHERE account_id = $1)";
    sql!(HOLD, account).execute(transaction).await?;
    in_matches(transaction, account).await?.execute(transaction).await?;
    in_summaries(transaction, account).await?.execute(transaction).await?;
    in_replays(transaction, account).await?.execute(transaction).await
}

async fn in_matches(transaction: &mut Connection, account: AccountId) -> Result<Vec<Statement>> {
    const FIND: &str =
        "SELECT id, part, body FROM match_players JOIN matches ON id = match_id WHERE account_id = $1";
    let rows: Vec<(i64, String, String)> =
        sqlx::query_as(FIND).bind(account.0).fetch_all(transaction).await?;
    let rewrite = |(id, part, body): (i64, String, String)| match edited(&body, |body: &mut MatchBody| {
        body.state.erase_name(Part::read(&part).side());
    }) {
        Some(body) => sql!("UPDATE matches SET body = $2 WHERE id = $1", id, body),
        None => sql!("DELETE FROM matches WHERE id = $1", id),
    };
    Ok(rows.into_iter().map(rewrite).collect())
}

async fn in_summaries(transaction: &mut Connection, account: AccountId) -> Result<Vec<Statement>> {
    const FIND: &str = "SELECT rival.match_id, rival.account_id, rival.summary FROM match_players own \
        JOIN match_players rival ON rival.match_id = own.match_id AND rival.account_id <> own.account_id \
        WHERE own.account_id = $1 AND rival.summary IS NOT NULL";
    const REWRITE: &str = "UPDATE match_players SET summary = $3 WHERE match_id = $1 AND account_id = $2";
    let rows: Vec<(i64, i64, String)> = sqlx::query_as(FIND).bind(account.0).fetch_all(transaction).await?;
    let rewrite =
        |(id, rival, summary): (i64, i64, String)| match edited(&summary, |summary: &mut Summary| {
            ERASED.clone_into(&mut summary.rival[0].name);
        }) {
            Some(summary) => sql!(REWRITE, id, rival, summary),
            None => sql!("DELETE FROM match_players WHERE match_id = $1 AND account_id = $2", id, rival),
        };
    Ok(rows.into_iter().map(rewrite).collect())
}

async fn in_replays(transaction: &mut Connection, account: AccountId) -> Result<Vec<Statement>> {
    const FIND: &str = "SELECT id, side, body FROM replay_players JOIN replays ON id = replay_id \
        WHERE replay_players.account_id = $1";
    let rows: Vec<(String, String, String)> =
        sqlx::query_as(FIND).bind(account.0).fetch_all(transaction).await?;
    let rewrite = |(id, side, body): (String, String, String)| {
        let side = Part::read(&side).side();
        match edited(&body, |replay: &mut Replay| replay.recording.erase_name(side)) {
            Some(body) => sql!("UPDATE replays SET body = $2 WHERE id = $1", id, body),
            None => sql!("DELETE FROM replays WHERE id = $1", id),
        }
    };
    Ok(rows.into_iter().map(rewrite).collect())
}

/// JSON that cannot be read can be shown to nobody, and may still hold the name, so its row must go.
fn edited<T: Serialize + DeserializeOwned>(json: &str, edit: impl FnOnce(&mut T)) -> Option<String> {
    let mut value = serde_json::from_str(json).ok()?;
    edit(&mut value);
    serde_json::to_string(&value).ok()
}
