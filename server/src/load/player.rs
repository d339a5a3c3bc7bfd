//! One player on autoplay, who keeps a copy of the account as the browser does.

use std::sync::{Arc, Once};
use std::time::Duration;

use anyhow::{Context, Result};
use app::doors::{Answer, Snapshot};
use engine::account::Account;
use engine::autoplay::{Errand, Step, next_step};
use engine::battle::Side;
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::door::{Engage, Intent, Look, Report, Round, Situation, Travel};
use engine::tower::{Conclusion, current_battle};
use serde::Serialize;
use serde_json::Map;
use tokio::time::{Instant, sleep_until};

use super::line::Line;
use super::subject::Subject;
use crate::clock::{Clock, SystemClock};

/// How long the stage takes to show a round at normal speed.
const ROUND_MILLIS: u32 = 4_500;

/// The time that is measured.
#[derive(Clone, Copy)]
pub struct Window {
    pub from: Instant,
    pub until: Instant,
}

#[derive(Default)]
pub struct Tally {
    /// From when each door was due to be sent, so that a backlog anywhere counts.
    pub waits: Vec<Duration>,
    pub errors: usize,
}

pub struct Player {
    line: Line,
    account: Account,
    revision: u64,
    errand: Errand,
    dice: Dice,
    never_pauses: bool,
}

#[derive(Serialize)]
struct Arguments<'a> {
    request_id: String,
    #[serde(flatten)]
    intent: &'a Intent,
}

impl Player {
    pub async fn arrive(subject: &Subject, cookie: &str, never_pauses: bool) -> Result<Self> {
        let mut line = Line::open(subject.address, cookie).await?;
        let Snapshot { revision, account, now } = line.ask("snapshot", Map::new()).await?;
        let account = account.context("a stored account has no character")?;
        Ok(Self {
            line,
            account,
            revision,
            errand: Errand::default(),
            dice: Dice::new(Seed(now.0)),
            never_pauses,
        })
    }

    /// Its first error ends it, because its copy can no longer be trusted.
    pub async fn play(mut self, codex: Arc<Codex>, mut due: Instant, window: Window) -> Tally {
        static COMPLAIN: Once = Once::new();
        let mut tally = Tally::default();
        while due < window.until {
            if due > Instant::now() {
                sleep_until(due).await;
            }
            match self.take_a_step(&codex).await {
                Ok(pause) => {
                    let now = Instant::now();
                    tally.waits.extend((window.from..window.until).contains(&now).then(|| now - due));
                    due = now + pause;
                }
                Err(error) => {
                    COMPLAIN.call_once(|| tracing::warn!("a player stopped: {error:#}"));
                    tally.errors += 1;
                    break;
                }
            }
        }
        tally
    }

    /// Opens one door, and answers how long to wait before the next.
    async fn take_a_step(&mut self, codex: &Codex) -> Result<Duration> {
        let intent = self.decide(codex)?;
        let arguments = Arguments { request_id: format!("{:024x}", self.dice.seed().0), intent: &intent };
        let answer: Answer = self.line.ask(intent.route(), arguments).await?;
        anyhow::ensure!(answer.revision == self.revision + 1, "a revision was skipped");
        self.revision = answer.revision;
        answer.changes.into_iter().for_each(|change| drop(self.account.apply(change)));

        let rules = &codex.rules;
        let on_the_floor = rules.autoplay_rest_millis + rules.autoplay_aim_millis;
        self.errand.defeated =
            matches!(answer.report, Report::Round { conclusion: Some(Conclusion::Defeat { .. }), .. });
        let shown = match answer.report {
            _ if self.never_pauses => 0,
            Report::Round { conclusion: Some(_), .. } => {
                ROUND_MILLIS + rules.autoplay_result_millis + on_the_floor
            }
            Report::Round { .. } => ROUND_MILLIS + rules.autoplay_order_millis,
            _ if self.account.fight.is_some() => rules.autoplay_order_millis,
            _ => on_the_floor,
        };
        Ok(Duration::from_millis(self.millis_to_a_spawn(codex).max(shown.into())))
    }

    fn millis_to_a_spawn(&self, codex: &Codex) -> u64 {
        let situation = Situation { codex, account: &self.account, now: SystemClock.now() };
        match self.account.fight.is_none().then(|| next_step(situation, self.errand)) {
            Some(Step::AwaitSpawn(due)) => due.millis_since(situation.now),
            _ => 0,
        }
    }

    fn decide(&mut self, codex: &Codex) -> Result<Intent> {
        let account = &self.account;
        if account.fight.is_some() {
            let battle = current_battle(account)?;
            let orders = battle.autoplay(Side::Home, &account.settings.play.orders, &mut self.dice);
            return Ok(Round { round: battle.round(), orders }.into());
        }
        let spot = account.climb.spot;
        Ok(match next_step(Situation { codex, account, now: SystemClock.now() }, self.errand) {
            Step::Hunt => {
                let spawn =
                    account.pools.get(&spot.floor(codex)).and_then(|pool| self.dice.pick(&pool.spawns));
                Engage { spawn: spawn.context("the floor is empty")?.id }.into()
            }
            Step::Advance(floor) | Step::Retreat(floor) => Travel { floor }.into(),
            Step::AwaitPlayer => Travel { floor: spot.below().context("a den has no floor below")? }.into(),
            _ => Look {}.into(),
        })
    }
}
