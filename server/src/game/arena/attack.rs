//! Finding somebody to attack.

use engine::dice::Dice;
use engine::door::Situation;
use engine::pvp::{self, Foul, Mode, Team};
use engine::units::{Floor, Time};

use super::contest::Entrant;
use super::{Result, Step, foul};
use crate::game::{Game, Sanction};
use crate::store::AccountId;

impl Game {
    pub(super) async fn attack(&self, id: AccountId, situation: Situation<'_>) -> Result<Step> {
        let mut step = Step::default();
        let attacker = self.admit(&mut step, id, Mode::Auto).await?;
        let mut dice = self.secret.arena_dice(id, step.commits.first().map_or(0, |commit| commit.revision));
        let defender = match self.find_defender(id, situation, attacker.team.power, &mut dice).await? {
            Some(defender) => self.defender(defender).await?,
            None => Entrant {
                rated: None,
                team: Team::echo(situation.codex, situation.account, &mut dice)?,
                best: Floor::MAX,
                is_fighting: false,
            },
        };
        self.begin(step, Mode::Auto, [attacker, defender])
    }

    /// An attack on the owner of a code, whatever their power.
    pub(super) async fn attack_player(
        &self,
        id: AccountId,
        situation: Situation<'_>,
        owner: AccountId,
    ) -> Result<Step> {
        let mut step = Step::default();
        let attacker = self.admit(&mut step, id, Mode::Auto).await?;
        if self.resting(id, situation).await?.contains(&owner) {
            return Err(foul(Foul::DefenderRests));
        }
        self.enrol(owner).await?;
        self.begin(step, Mode::Auto, [attacker, self.defender(owner).await?])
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
        let midnight = Time(pvp::day(now) * Time::DAY_MILLIS);
        Ok(self.store.attacked(id, midnight, codex.rules.attacks_per_defender).await?)
    }

    async fn defender(&self, id: AccountId) -> Result<Entrant> {
        let is_banned = matches!(self.edicts().sanctions.get(&id), Some((Sanction::Banned, _)));
        let defence = self.store.defence(id).await?.filter(|defence| defence.defends && !is_banned);
        let defence = defence.ok_or_else(|| foul(Foul::NoDefence))?;
        Ok(Entrant {
            rated: Some((id, defence.skill)),
            team: defence.team,
            best: Floor::MAX,
            is_fighting: false,
        })
    }
}
