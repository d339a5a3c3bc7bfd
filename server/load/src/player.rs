//! One player on autoplay, who keeps a copy of the account as the browser does.

use std::net::SocketAddr;
use std::sync::{Arc, Once};
use std::time::Duration;

use anyhow::{Context, Result};
use doors::Revision;
use doors::game::{Answer, Snapshot};
use engine::account::Account;
use engine::autoplay::{Run, Step};
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::door::{Intent, Look, Report};
use engine::situation::Situation;
use serde::Serialize;
use serde_json::Map;
use service::clock::{Clock, SystemClock};
use tokio::time::{Instant, sleep_until};

use crate::connection::Connection;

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
    pub refusals: usize,
}

pub struct Player {
    connection: Connection,
    account: Account,
    revision: Revision,
    run: Run,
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
    pub async fn arrive(server: SocketAddr, cookie: &str, never_pauses: bool) -> Result<Self> {
        let mut connection = Connection::open(server, cookie).await?;
        let snapshot = connection.ask("snapshot", Map::new()).await?;
        let (revision, Snapshot { account, now, .. }) = (Revision::of(&snapshot), snapshot);
        let account = account.context("a stored account has no character")?;
        Ok(Self {
            connection,
            account,
            revision,
            run: Run::default(),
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
        Tally { refusals: self.connection.refusals, ..tally }
    }

    /// Opens one door, and answers how long to wait before the next.
    async fn take_a_step(&mut self, codex: &Codex) -> Result<Duration> {
        let situation = Situation { codex, account: &self.account, now: SystemClock.now() };
        let step = match self.run.next_step(situation, &mut self.dice) {
            // It has no keys to spend, so it leaves a den by the way that it came.
            Step::AwaitPlayer => {
                Step::Retreat(self.account.climb.spot.below().context("a den has no floor below")?)
            }
            step => step,
        };
        let intent = step.intent().unwrap_or(Look {}.into());
        let arguments = Arguments { request_id: format!("{:024x}", self.dice.seed().0), intent: &intent };
        let mut answer: Answer = self.connection.ask(intent.route(), arguments).await?;
        anyhow::ensure!(self.revision.apply(&mut answer, &mut self.account), "a revision was skipped");
        if let Report::Round { conclusion: Some(conclusion), .. } = &answer.report {
            self.run.note(conclusion, self.account.climb.spot);
        }

        let rules = &codex.rules;
        let on_the_floor = rules.autoplay_rest_millis + rules.autoplay_aim_millis;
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

    /// A run of its own looks ahead, so that this player's is left as it is.
    fn millis_to_a_spawn(&mut self, codex: &Codex) -> u64 {
        let situation = Situation { codex, account: &self.account, now: SystemClock.now() };
        match self.account.fight.is_none().then(|| Run::default().next_step(situation, &mut self.dice)) {
            Some(Step::AwaitSpawn(due)) => due.millis_since(situation.now),
            _ => 0,
        }
    }
}
