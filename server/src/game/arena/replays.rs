//! Sharing a finished battle.

use app::doors::arena::{Fought, Shared};
use engine::pvp::Foul;
use engine::replay::{Recording, Replay};

use super::{Result, foul};
use crate::game::{Game, internal};
use crate::store::{AccountId, Statement};

impl Game {
    pub(super) async fn share(&self, id: AccountId, fought: Fought) -> Result<Shared> {
        let recording = self.recording(id, fought).await?.ok_or_else(|| foul(Foul::NoSuchBattle))?;
        let link = self.secret.replay_id(id, &serde_json::to_vec(&recording).map_err(internal)?);
        if self.store.replay(&link).await?.is_none() {
            let replay = Replay::of(recording).ok_or_else(|| foul(Foul::OlderRules))?;
            self.store.write(Statement::share(&link, id, &replay, self.clock.now())?).await?;
        }
        Ok(Shared { path: format!("/replay/{link}") })
    }

    async fn recording(&self, id: AccountId, fought: Fought) -> Result<Option<Recording>> {
        Ok(match fought {
            Fought::Battle(number) => self.store.battle(id, number).await?,
            Fought::Match(which)
                if self.store.players(which).await?.iter().any(|player| player.account == id) =>
            {
                self.store.match_by_id(which).await?.and_then(|kept| kept.terms.contest.recording())
            }
            Fought::Match(_) => None,
        })
    }
}
