//! One battle on autoplay, and the time that it takes.

use engine::autoplay::{Run, Step};
use engine::battle::{Autoplay, Targeting};
use engine::breeding::Pair;
use engine::door::{Report, Tend};
use engine::gear::party;
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::tower::{Conclusion, Victory};
use engine::units::{Floor, PenNumber};

use super::strength::best;
use super::{Backend, BattleRecord, Bot, Reason};
use crate::Forecaster;

/// About how long a round takes to watch. The other waits are autoplay's.
const ROUND_MILLIS: u64 = 5_000;
/// The battles that it forecasts with each way of fighting a boss that has beaten it.
const REHEARSALS: u32 = 40;

impl<G: Backend> Bot<'_, G> {
    pub(super) fn fight(&mut self, floor: Floor, reason: Reason) -> Result<(), Refusal> {
        let frontier = self.account()?.climb.open.floor(self.codex);
        let rules = &self.codex.rules;
        self.wait(u64::from(rules.autoplay_rest_millis) + u64::from(rules.autoplay_aim_millis));
        self.wait(self.account()?.climb.pace.wait_millis(self.codex, self.now));
        let (conclusion, rounds) = self.play_battle(&self.orders_for(floor)?)?;
        self.wait(rules.autoplay_result_millis.into());

        let won = matches!(conclusion, Conclusion::Victory(_));
        self.has_news |= matches!(&conclusion, Conclusion::Victory(victory) if self.is_news(victory));
        let level = self.codex.account_progress(self.account()?.hero.xp).level;
        let record = BattleRecord { floor, frontier, reason, won, rounds, level };
        self.setbacks.note(record);
        self.log.battles.push(record);
        self.tend_pens()
    }

    fn wait(&mut self, millis: u64) {
        self.now = self.now.plus_millis(millis);
        self.log.millis += millis;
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

    fn play_battle(&mut self, orders: &Autoplay) -> Result<(Conclusion, u32), Refusal> {
        let (mut run, mut rounds) = (Run::default(), 0);
        loop {
            let account = self.backend.account().ok_or(Refusal::NoCharacter)?;
            let situation = Situation { codex: self.codex, account, now: self.now };
            match run.fight_here(situation, orders, &mut self.dice) {
                Step::AwaitSpawn(due) => self.wait(due.millis_since(self.now)),
                step => {
                    if let Report::Round { conclusion, .. } =
                        self.open(step.intent().ok_or(Refusal::NoBattle)?)?
                    {
                        self.wait(ROUND_MILLIS);
                        rounds += 1;
                        if let Some(conclusion) = conclusion {
                            return Ok((conclusion, rounds));
                        }
                    }
                }
            }
        }
    }

    fn is_news(&self, victory: &Victory) -> bool {
        let level = |xp| self.codex.level(xp);
        !victory.spoils.is_empty() || victory.gains.iter().any(|gain| level(gain.before) < level(gain.after))
    }

    /// An open game keeps its pens running.
    fn tend_pens(&mut self) -> Result<(), Refusal> {
        if Pair::in_pen(self.codex, self.account()?, PenNumber::MIN).is_some() {
            let report = self.open(Tend {})?;
            self.has_news |= matches!(report, Report::Laid(eggs) if !eggs.is_empty());
        }
        Ok(())
    }
}
