//! Sharing a finished battle.

use std::sync::Arc;

use doors::pvp::{BattleRef, Shared};
use engine::recording::Recording;
use engine::refusal::PvpError;
use engine::replay::Replay;
use store::arena::Player;
use store::{AccountId, Statement};

use super::{Result, refuse};
use crate::core::Core;
use crate::errors::internal;

pub struct Replays {
    pub(crate) core: Arc<Core>,
}

impl Replays {
    pub(crate) async fn share(&self, id: AccountId, fought: BattleRef) -> Result<Shared> {
        let (recording, players) = match fought {
            BattleRef::Battle(number) => (self.core.store.battle(id, number).await?, Vec::new()),
            BattleRef::Match(which) => {
                // The players are read first, so that a name in the recording is never without its row.
                let players = self.core.store.players(which).await?;
                let stored = self.core.store.match_by_id(which).await?;
                let stored = stored.filter(|_| players.iter().any(|player| player.account == id));
                (stored.and_then(|stored| stored.body.state.recording()), players)
            }
        };
        self.publish(id, recording.ok_or_else(|| refuse(PvpError::NoSuchBattle))?, &players).await
    }

    /// `players` are those whom it names, if it is of a match.
    pub(crate) async fn publish(
        &self,
        id: AccountId,
        recording: Recording,
        players: &[Player],
    ) -> Result<Shared> {
        let link = self.core.secret.replay_id(id, &serde_json::to_vec(&recording).map_err(internal)?);
        if self.core.store.replay(&link).await?.is_none() {
            let replay = Replay::of(recording).ok_or_else(|| refuse(PvpError::OlderRules))?;
            self.core.store.write(Statement::share(&link, id, &replay, players, self.core.now())?).await?;
        }
        Ok(Shared { path: format!("/replay/{link}") })
    }
}
