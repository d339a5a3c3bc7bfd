//! One battle on autoplay, and the time that it takes.

use super::strength::best;
use super::{Bot, Bout, Errand, Gate};
use crate::battle::{Autoplay, Side, Targeting};
use crate::breeding::Pair;
use crate::door::{Challenge, Engage, Look, Report, Round, Tend};
use crate::gear::party;
use crate::refusal::Refusal;
use crate::sim::Forecaster;
use crate::tower::{Conclusion, Victory, current_battle, next_spawn};
use crate::units::{Floor, PenNumber};

/// About how long a round takes to watch. The other waits are autoplay's.
const ROUND_MILLIS: u64 = 5_000;
/// The battles that it forecasts with each way of fighting a boss that has beaten it.
const REHEARSALS: u32 = 40;

impl<G: Gate> Bot<'_, G> {
    pub(super) fn fight(&mut self, floor: Floor, errand: Errand) -> Result<(), Refusal> {
        let frontier = self.account()?.climb.open.floor(self.codex);
        let rules = &self.codex.rules;
        self.wait(u64::from(rules.autoplay_rest_millis) + u64::from(rules.autoplay_aim_millis));
        if let Err(Refusal::TooSoon { millis }) = self.account()?.climb.pace.check(self.codex, self.now) {
            self.wait(millis);
        }
        let settings = self.orders_for(floor)?;
        if self.codex.boss(floor).is_some() {
            self.open(Challenge {})?;
        } else {
            let spawn = self.find_spawn(floor)?;
            self.open(Engage { spawn })?;
        }
        let (conclusion, rounds) = self.play_rounds(settings)?;
        self.wait(rules.autoplay_result_millis.into());

        let won = matches!(conclusion, Conclusion::Victory(_));
        self.has_news |= matches!(&conclusion, Conclusion::Victory(victory) if self.is_news(victory));
        let level = self.codex.account_progress(self.account()?.hero.xp).level;
        let bout = Bout { floor, frontier, errand, won, rounds, level };
        self.setbacks.note(bout);
        self.diary.bouts.push(bout);
        self.beat_heart()
    }

    fn wait(&mut self, millis: u64) {
        self.now = self.now.plus_millis(millis);
        self.diary.millis += millis;
    }

    /// Its usual settings, until a boss has beaten them. Then it takes those that the odds favour.
    fn orders_for(&self, floor: Floor) -> Result<Autoplay, Refusal> {
        let usual = self.account()?.settings.play.orders;
        if self.codex.boss(floor).is_none() || !self.setbacks.has_lost() {
            return Ok(usual);
        }
        let (fighters, _) = party(self.codex, self.account()?)?;
        let mut options = Vec::new();
        for targeting in [Targeting::Highest, Targeting::Lowest] {
            for (prioritize_debuffs, prioritize_buffs) in [(true, false), (false, true), (false, false)] {
                let settings = Autoplay { targeting, prioritize_debuffs, prioritize_buffs, ..usual };
                let forecast =
                    Forecaster::new(self.codex, fighters.clone(), settings, floor, 0).fight(REHEARSALS)?;
                options.push((forecast.chance(), settings));
            }
        }
        Ok(best(options, 0.0).unwrap_or(usual))
    }

    /// Any of the floor's creatures, as autoplay picks. On an empty floor it waits for the next.
    fn find_spawn(&mut self, floor: Floor) -> Result<u32, Refusal> {
        let account = self.account()?;
        let is_empty = account.pools.get(&floor).is_some_and(|pool| pool.spawns.is_empty());
        if let Some(due) = next_spawn(self.codex, account, floor).filter(|_| is_empty) {
            self.wait(due.millis_since(self.now));
            self.open(Look {})?;
        }
        let pool = self.gate.account().and_then(|account| account.pools.get(&floor));
        pool.and_then(|pool| self.dice.pick(&pool.spawns)).map(|spawn| spawn.id).ok_or(Refusal::NoSuchSpawn)
    }

    /// Like a browser, it follows the battle from the seeds that each answer reveals.
    fn play_rounds(&mut self, settings: Autoplay) -> Result<(Conclusion, u32), Refusal> {
        let mut battle = current_battle(self.account()?)?;
        loop {
            let (round, orders) = (battle.round(), battle.autoplay(Side::Home, &settings, &mut self.dice));
            let report = self.open(Round { round, orders })?;
            self.wait(ROUND_MILLIS);
            match report {
                Report::Round { conclusion: Some(conclusion), .. } => return Ok((conclusion, round)),
                Report::Round { played, .. } => battle
                    .play(&played.orders, played.seed, &mut ())
                    .map_err(|reason| Refusal::IllegalOrder { reason })?,
                _ => return Err(Refusal::NoBattle),
            }
        }
    }

    fn is_news(&self, victory: &Victory) -> bool {
        let level = |xp| self.codex.level(xp);
        !victory.spoils.is_empty() || victory.gains.iter().any(|gain| level(gain.before) < level(gain.after))
    }

    /// An open game keeps its pens running.
    fn beat_heart(&mut self) -> Result<(), Refusal> {
        if Pair::in_pen(self.codex, self.account()?, PenNumber::MIN).is_some() {
            let report = self.open(Tend {})?;
            self.has_news |= matches!(report, Report::Laid(eggs) if !eggs.is_empty());
        }
        Ok(())
    }
}
