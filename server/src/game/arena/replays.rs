//! Sharing a finished battle.

use app::doors::arena::{Fought, Shared};
use engine::pvp::Foul;
use engine::replay::Replay;

use super::{Result, foul};
use crate::game::{Game, internal};
use crate::store::{AccountId, Statement};

impl Game {
    pub(super) async fn share(&self, id: AccountId, fought: Fought) -> Result<Shared> {
        let (recording, players) = match fought {
            Fought::Battle(number) => (self.store.battle(id, number).await?, Vec::new()),
            Fought::Match(which) => {
                // The players are read first, so that a name in the recording is never without its row.
                let players = self.store.players(which).await?;
                let kept = self.store.match_by_id(which).await?;
                let kept = kept.filter(|_| players.iter().any(|player| player.account == id));
                (kept.and_then(|kept| kept.terms.contest.recording()), players)
            }
        };
        let recording = recording.ok_or_else(|| foul(Foul::NoSuchBattle))?;
        let link = self.secret.replay_id(id, &serde_json::to_vec(&recording).map_err(internal)?);
        if self.store.replay(&link).await?.is_none() {
            let replay = Replay::of(recording).ok_or_else(|| foul(Foul::OlderRules))?;
            self.store.write(Statement::share(&link, id, &replay, &players, self.clock.now())?).await?;
        }
        Ok(Shared { path: format!("/replay/{link}") })
    }
}
