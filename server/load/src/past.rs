//! Days of play behind an account: the doors of the bot's climb, stored over and over and archived.

use anyhow::{Context, Result, ensure};
use doors::game::Answer;
use engine::account::{Account, Change, Entry, Record};
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::door::{Intent, Outcome};
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::units::Time;
use service::Game;
use sim::bot::Backend;
use store::{AccountId, Commit, RECEIPTS_KEPT, Receipt, TelemetryRow, Token, Transaction};
use telemetry::event::{Event, Fact};
use telemetry::{Before, Capture, Collector};

/// About autoplay's pace, give or take a second.
const DOOR_MILLIS: u64 = 4_500;
/// How long ago the last session began. It is not yet due to be archived.
const LAST_SESSION_MILLIS: u64 = 22 * 60 * 60 * 1000;
/// The archive's jobs each pack at least this many battles in a round.
const ARCHIVED_AT_ONCE: usize = 500;

#[derive(Clone, Copy)]
pub struct Age {
    pub days: u32,
    pub daily_battles: usize,
}

/// What one door left in the store.
struct PlayedDoor {
    route: &'static str,
    ledger: Vec<Entry>,
    /// Those that name what the ledger counts.
    things: Vec<Change>,
    answer: String,
    events: Vec<Event>,
}

/// Notes each door that is opened through it.
pub struct Past<B> {
    pub backend: B,
    collector: Collector,
    doors: Vec<PlayedDoor>,
}

impl<B: Backend> Backend for Past<B> {
    fn account(&self) -> Option<&Account> {
        self.backend.account()
    }

    fn open(&mut self, codex: &Codex, intent: &Intent, now: Time) -> Result<Outcome, Refusal> {
        let before = Before::of(intent, self.account());
        let outcome = self.backend.open(codex, intent, now)?;
        let Outcome { changes, ledger, report } = outcome.clone();
        let revision = self.doors.len() as u64;
        // The bot's own clock skips its waits, and telemetry samples by the clock.
        let paced = Time(revision * DOOR_MILLIS);
        if let Some(account) = self.backend.account() {
            let capture = Capture::of(before, intent, Situation { codex, account, now }, &ledger, &report);
            self.collector.note(AccountId(0), Situation { codex, account, now: paced }, capture);
        }
        let batches = self.collector.drain(paced, false).into_iter();
        self.doors.push(PlayedDoor {
            route: intent.route(),
            things: changes
                .iter()
                .filter(|change| matches!(change, Change::Put(Record::Thing(_))))
                .cloned()
                .collect(),
            answer: serde_json::json!(Answer { revision, now, changes, report }).to_string(),
            events: batches.flat_map(|(_, batch)| batch.into_events()).collect(),
            ledger,
        });
        Ok(outcome)
    }
}

impl<B> Past<B> {
    pub fn new(backend: B) -> Self {
        Self { backend, collector: Collector::default(), doors: Vec::new() }
    }

    /// Makes an account that has this past and no character.
    pub async fn store(&self, game: &Game, age: Age) -> Result<AccountId> {
        // The later half of a climb is more like an old account's play.
        let doors = &self.doors[self.doors.len() / 2..];
        ensure!(
            doors.iter().any(PlayedDoor::ends_a_battle),
            "the bot fought too little; give a higher --floor"
        );
        let (store, token) = (game.store(), Token::random().map_err(anyhow::Error::msg)?);
        let session_start = |days_ago: u32| {
            Time(game.now().0.saturating_sub(u64::from(days_ago) * Time::DAY_MILLIS + LAST_SESSION_MILLIS))
        };
        store.add_guest(&token, None, session_start(age.days)).await?;
        let account = store.session(token).await?.context("a new session has gone")?.account;

        let (mut doors, mut dice) = (doors.iter().cycle(), Dice::new(Seed(0)));
        for days_ago in (0..age.days).rev() {
            let start = session_start(days_ago);
            for _ in 0..age.daily_battles.div_ceil(ARCHIVED_AT_ONCE) {
                store.archive_accounts(start).await?;
                store.archive_telemetry(start.plus_millis(Time::DAY_MILLIS)).await?;
            }
            let mut battles = 0;
            let session = doors.by_ref().take_while(|door| {
                battles += usize::from(door.ends_a_battle());
                battles <= age.daily_battles
            });
            let session: Vec<_> = session.collect();
            store_session(game, account, &session, start, &mut dice).await?;
        }
        Ok(account)
    }
}

impl PlayedDoor {
    fn ends_a_battle(&self) -> bool {
        self.events.iter().any(|event| matches!(event.fact, Fact::Battle(_)))
    }
}

async fn store_session(
    game: &Game,
    account: AccountId,
    doors: &[&PlayedDoor],
    start: Time,
    dice: &mut Dice,
) -> Result<()> {
    let (store, player) = (game.store(), game.analytics.player_id(account));
    let (mut now, mut revision) = (start, store.revision(account).await?);
    let (mut commits, mut telemetry) = (Vec::new(), Vec::new());
    for (later_doors, door) in (0..doors.len() as u64).rev().zip(doors) {
        now = now.plus_millis(DOOR_MILLIS - 1000 + dice.below(2000) as u64);
        // No other door leaves anything in the ledger or the receipts.
        let has_receipt = later_doors < RECEIPTS_KEPT;
        if has_receipt || !door.ledger.is_empty() {
            let commit = Commit::new(account, revision, now, door.route, &door.things, door.ledger.clone())?;
            let mut written = Transaction { commits: vec![commit], ..Transaction::default() };
            if has_receipt {
                let [id, fingerprint] = [(); 2].map(|()| format!("{}{}", dice.seed(), dice.seed()));
                written.add_receipt(
                    account,
                    revision,
                    &id,
                    Receipt { fingerprint, answer: door.answer.clone() },
                );
            }
            commits.push(written);
            revision += 1;
        }
        if !door.events.is_empty() {
            let events: Vec<_> = door.events.iter().map(|event| Event { at: now, ..event.clone() }).collect();
            let (player, now) = (player.clone(), now.plus_millis(dice.below(3000) as u64));
            telemetry.push(TelemetryRow { account, player, now, events: serde_json::to_string(&events)? });
        }
    }
    Ok(store.write((commits, telemetry)).await.map(drop)?)
}
