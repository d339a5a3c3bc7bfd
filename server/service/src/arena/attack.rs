//! Finding somebody to attack.

use std::sync::Arc;

use doors::DoorError;
use engine::calendar;
use engine::dice::Dice;
use engine::pvp::judges::{self, DefenderStatus};
use engine::pvp::{self, Mode, Team};
use engine::situation::Situation;
use engine::units::{Floor, Time};
use store::AccountId;

use super::matches::Entrant;
use super::{Boards, Matches, Result};
use crate::accounts::{Accounts, Writes};
use crate::core::Core;
use crate::moderation::Moderation;

/// Finds whom a player is to fight: a defender, a rival in the queue, or the owner of a code.
pub struct Matchmaking {
    pub(crate) core: Arc<Core>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) matches: Arc<Matches>,
    pub(crate) boards: Arc<Boards>,
}

impl Matchmaking {
    pub(super) async fn attack(&self, id: AccountId, situation: Situation<'_>) -> Result<Writes> {
        let mut writes = Writes::default();
        let attacker = self.matches.admit(&mut writes, id, Mode::Auto).await?;
        let mut dice = self
            .core
            .secret
            .arena_dice(id, writes.transaction.commits.first().map_or(0, |commit| commit.revision));
        let defender = match self.find_defender(id, situation, attacker.team.power, &mut dice).await? {
            Some(defender) => self.defender(defender, false).await?,
            None => Entrant {
                rated: None,
                team: Team::echo(situation.codex, situation.account, &mut dice)?,
                best: Floor::MAX,
                is_fighting: false,
            },
        };
        self.matches.begin(writes, Mode::Auto, [attacker, defender])
    }

    /// An attack on the owner of a code, whatever their power.
    pub(super) async fn attack_player(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        owner: AccountId,
    ) -> Result<Writes> {
        let mut writes = Writes::default();
        let attacker = self.matches.admit(&mut writes, id, Mode::Auto).await?;
        let rests = self.resting(id, situation).await?.contains(&owner);
        self.boards.enrol(owner).await?;
        self.matches.begin(writes, Mode::Auto, [attacker, self.defender(owner, rests).await?])
    }

    async fn find_defender(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        power: u32,
        dice: &mut Dice,
    ) -> Result<Option<AccountId>> {
        let rules = &situation.codex.rules;
        let rating = situation.account.career.skill(rules, Mode::Auto, situation.now).rating;
        let mut barred = self.resting(id, situation).await?;
        barred.push(id);
        for window in pvp::power_windows(rules, power) {
            let mut eligible = self
                .core
                .store
                .defenders(id, window, rating, usize::from(rules.nearest_defenders) + barred.len())
                .await?;
            eligible.retain(|(defender, _)| !barred.contains(defender));
            if let Some(defender) = pvp::pick_defender(rules, rating, eligible, dice) {
                return Ok(Some(defender));
            }
        }
        Ok(None)
    }

    /// Those whom the player may not attack again today.
    async fn resting(
        &self,
        id: AccountId,
        Situation { codex, now, .. }: Situation<'_>,
    ) -> Result<Vec<AccountId>> {
        let midnight = Time(calendar::day(now) * Time::DAY_MILLIS);
        Ok(self.core.store.attacked(id, midnight, codex.rules.attacks_per_defender).await?)
    }

    async fn defender(&self, id: AccountId, rests: bool) -> Result<Entrant> {
        let defence = self.core.store.defence(id).await?.filter(|defence| defence.defends);
        let is_banned = self.moderation.state().is_banned(id);
        judges::defender(DefenderStatus { rests, has_defence: defence.is_some(), is_banned })?;
        let defence = defence.ok_or(DoorError::Internal)?;
        Ok(Entrant {
            rated: Some((id, defence.skill)),
            team: defence.team,
            best: Floor::MAX,
            is_fighting: false,
        })
    }
}
