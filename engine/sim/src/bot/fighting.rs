//! One battle, and the time that it takes.

use engine::autoplay::{Run, Step};
use engine::breeding::Pair;
use engine::conclusion::Conclusion;
use engine::door::{Report, Round, Tend};
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::tower::{Victory, current_battle};
use engine::units::{Floor, PenNumber};

use super::{Backend, BattleRecord, Bot, Reason};
use crate::planner::plan;

/// About how long a round takes to watch. The other waits are autoplay's.
const ROUND_MILLIS: u64 = 5_000;

impl<G: Backend> Bot<'_, G> {
    pub(super) fn fight(&mut self, floor: Floor, reason: Reason) -> Result<(), Refusal> {
        let frontier = self.account()?.climb.open.floor(self.codex);
        let rules = &self.codex.rules;
        self.wait(u64::from(rules.autoplay_rest_millis) + u64::from(rules.autoplay_aim_millis));
        self.wait(self.account()?.climb.pace.wait_millis(self.codex, self.now));
        let (conclusion, rounds) =
            self.play_battle(self.codex.boss(floor).is_some() && self.setbacks.has_lost())?;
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

    fn play_battle(&mut self, by_hand: bool) -> Result<(Conclusion, u32), Refusal> {
        let (mut run, mut rounds) = (Run::default(), 0);
        loop {
            let account = self.backend.account().ok_or(Refusal::NoCharacter)?;
            let situation = Situation { codex: self.codex, account, now: self.now };
            let intent = match run.fight_here(situation, &account.settings.play.orders, &mut self.dice) {
                Step::AwaitSpawn(due) => {
                    self.wait(due.millis_since(self.now));
                    continue;
                }
                _ if by_hand && account.fight.is_some() => {
                    let battle = current_battle(account)?;
                    Round { round: battle.round(), orders: plan(&battle, &mut self.dice) }.into()
                }
                step => step.intent().ok_or(Refusal::NoBattle)?,
            };
            if let Report::Round { conclusion, .. } = self.open(intent)? {
                self.wait(ROUND_MILLIS);
                rounds += 1;
                if let Some(conclusion) = conclusion {
                    return Ok((conclusion, rounds));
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
