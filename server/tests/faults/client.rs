//! One bot's backend: a client that drops answers, repeats and reorders requests, and races itself.

use std::collections::{BTreeSet, VecDeque};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use doors::DoorError;
use doors::game::{Answer, Snapshot};
use engine::account::{Account, Spot};
use engine::battle::{Autoplay, Side};
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::door::{Forfeit, Intent, Outcome, PickInRun, QuitRun, Round, StartRun};
use engine::refusal::Refusal;
use engine::tower::current_battle;
use engine::units::{Floor, Time};
use futures::future::join_all;
use reqwest::RequestBuilder;
use serde_json::json;
use sim::bot::{Backend, Bot, Plan};
use tokio::runtime::Handle;

use crate::book::Book;
use crate::fleet::Fleet;

/// How far back a stale request may come from.
const MEMORY: usize = 40;
/// Before each wild battle.
const RUN_STEP_CHANCE: f64 = 0.5;
const RETRY_AFTER: Duration = Duration::from_millis(20);

#[derive(Clone)]
struct Request {
    id: u64,
    door: &'static str,
    body: String,
}

type Verdict = Result<String, Refusal>;

pub struct Client<'a> {
    fleet: &'a Fleet,
    runtime: &'a Handle,
    http: reqwest::Client,
    cookie: String,
    dice: Dice,
    book: Book,
    sent: u64,
    latest: VecDeque<Request>,
    opened: BTreeSet<&'static str>,
}

impl<'a> Client<'a> {
    pub fn join(fleet: &'a Fleet, runtime: &'a Handle, seed: Seed) -> Self {
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        let guest = http.post(format!("{}/api/guest", fleet.life(0).unwrap().url)).json(&json!({}));
        let welcome = runtime.block_on(async { guest.send().await }).unwrap();
        let cookie = welcome.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned();
        let (book, sent, latest, opened) = Default::default();
        Self { fleet, runtime, http, cookie, dice: Dice::new(seed), book, sent, latest, opened }
    }

    pub fn token(&self) -> &str {
        self.cookie.split_once('=').unwrap().1
    }

    pub fn doors_opened(&self) -> BTreeSet<&'static str> {
        self.opened.clone()
    }

    pub fn play(&mut self, codex: &Codex, number: usize) {
        let (fleet, class) = (self.fleet, codex.classes[number % 3].id);
        let plan = Plan {
            name: format!("Bot {number}"),
            ..Plan::new(class, self.dice.seed(), Spot::Floor(Floor::MAX))
        };
        let mut bot = Bot::new(codex, self, plan).unwrap();
        // The faults spoil its plans, and it makes new ones.
        while !fleet.is_closing() {
            bot.climb(|_, _| ()).ok();
            std::thread::sleep(RETRY_AFTER);
        }
    }

    pub fn assert_nothing_lost_or_doubled(&mut self) {
        self.collect_late_answers();
        let ask = Request { id: 0, door: "snapshot", body: "{}".into() };
        let stored: Snapshot =
            serde_json::from_str(&self.runtime.block_on(self.deliver(&ask, 0)).unwrap()).unwrap();
        assert_eq!(stored.revision, self.book.revision, "the stored doors are not the acknowledged ones");
        assert_eq!(stored.account, self.book.account);
    }

    fn request(&mut self, intent: &Intent) -> Request {
        self.sent += 1;
        let mut arguments = json!(intent);
        arguments["request_id"] = self.sent.to_string().into();
        let request = Request { id: self.sent, door: intent.route(), body: arguments.to_string() };
        self.latest.push_front(request.clone());
        self.latest.truncate(MEMORY);
        request
    }

    fn post(&self, url: &str, request: &Request) -> RequestBuilder {
        let post = self.http.post(format!("{url}/api/{}", request.door)).body(request.body.clone());
        post.header("content-type", "application/json").header("cookie", &self.cookie)
    }

    /// Tries one server after another until the request is served or refused.
    async fn deliver(&self, request: &Request, first_machine: usize) -> Verdict {
        let began = Instant::now();
        for machine in self.fleet.machines().cycle().skip(first_machine) {
            let exchange = async {
                let life = self.fleet.life(machine)?;
                let response = self.post(&life.url, request).send().await.ok()?;
                Some((life, response.status().is_success(), response.text().await.ok()?))
            };
            if let Some((life, served, body)) = exchange.await {
                self.fleet.counts.replies.fetch_add(1, Relaxed);
                if served {
                    return Ok(body);
                }
                match serde_json::from_str(&body).unwrap() {
                    DoorError::Refused(refusal) => return Err(refusal),
                    DoorError::Internal if life.had_a_full_disk.load(Relaxed) => {
                        self.fleet.counts.failed_writes.fetch_add(1, Relaxed);
                    }
                    // Retries through a full disk can outrun the game's clock.
                    DoorError::RateLimited { .. } => {}
                    error => panic!("{} {}: {error}\n{}", request.door, request.body, self.fleet.log()),
                }
            }
            assert!(began.elapsed() < crate::STALL, "no server answers");
            tokio::time::sleep(RETRY_AFTER).await;
        }
        unreachable!("a fleet has a machine");
    }

    /// Sends them all at once, and enters what comes back.
    fn exchange(&mut self, requests: &[Request]) -> Vec<Verdict> {
        let first = self.dice.below(2);
        let deliveries =
            requests.iter().zip(first..).map(|(request, machine)| self.deliver(request, machine));
        let verdicts = self.runtime.block_on(join_all(deliveries));
        for (request, _) in requests.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_err()) {
            assert!(
                !self.book.is_answered(request.id),
                "request {} was served, and is now refused",
                request.id
            );
        }
        for (request, verdict) in requests.iter().zip(&verdicts) {
            if verdict.as_ref().is_ok_and(|body| self.book.enter(request.id, body)) {
                self.fleet.counts.doors.fetch_add(1, Relaxed);
                self.opened.insert(request.door);
            }
        }
        verdicts
    }

    /// Hangs up at any point from before the request is read to after its answer is sent.
    fn send_and_hang_up(&mut self, request: &Request) {
        let patience = Duration::from_micros(self.dice.below(20_000) as u64);
        if let Some(life) = self.fleet.life(self.dice.below(self.fleet.machines().len())) {
            self.runtime
                .block_on(async { self.post(&life.url, request).timeout(patience).send().await.ok() });
        }
    }

    /// A copy that was hung up on can take effect after its retry was refused.
    fn collect_late_answers(&mut self) {
        let unanswered = self.latest.iter().filter(|request| !self.book.is_answered(request.id));
        self.exchange(&unanswered.cloned().collect::<Vec<_>>());
        assert!(!self.book.has_a_gap(), "revision {} was made by no request", self.book.revision + 1);
    }

    /// The bot plays no runs, so they are played between its battles. A refusal only ends the step.
    fn take_a_step_of_a_run(&mut self) {
        let run = self.book.account.as_ref().and_then(|account| account.runs.under_way());
        let intent: Intent = match run.and_then(|run| Some((run.step, *self.dice.pick(&run.choices())?))) {
            Some(_) if self.dice.chance(0.05) => QuitRun {}.into(),
            Some((step, choice)) => PickInRun { step, choice }.into(),
            None => {
                let mode = if self.dice.chance(0.7) { "trial" } else { "gauntlet_1" };
                StartRun { mode: mode.into(), practice: self.dice.chance(0.3) }.into()
            }
        };
        let mut is_served = self.open_unreliably(&intent).is_ok();
        while is_served && let Some(Ok(battle)) = self.book.account.as_ref().map(current_battle) {
            let orders = battle.autoplay(Side::Home, &Autoplay::default(), &mut self.dice);
            is_served = self.open_unreliably(&Round { round: battle.round(), orders }.into()).is_ok();
        }
    }

    fn open_unreliably(&mut self, intent: &Intent) -> Verdict {
        let (counts, request) = (&self.fleet.counts, self.request(intent));
        let count = |count: &AtomicU64| count.fetch_add(1, Relaxed);
        let verdict = match self.dice.below(20) {
            0 => {
                count(&counts.dropped);
                self.send_and_hang_up(&request);
                self.exchange(&[request]).remove(0)
            }
            1 => {
                count(&counts.repeated);
                let mut verdicts = self.exchange(&[request.clone(), request]);
                verdicts.remove(0).or(verdicts.remove(0))
            }
            2 if self.latest.len() > 1 => {
                count(&counts.reordered);
                let stale = self.latest[1 + self.dice.below(self.latest.len() - 1)].clone();
                self.exchange(&[stale, request]).remove(1)
            }
            3 => {
                count(&counts.raced);
                let rival = self.request(intent);
                let mut verdicts = self.exchange(&[request, rival]);
                verdicts.remove(0).or(verdicts.remove(0))
            }
            _ => self.exchange(&[request]).remove(0),
        };
        if self.book.has_a_gap() {
            self.collect_late_answers();
        }
        verdict
    }
}

impl Backend for &mut Client<'_> {
    fn account(&self) -> Option<&Account> {
        self.book.account.as_ref()
    }

    fn open(&mut self, _: &Codex, intent: &Intent, _: Time) -> Result<Outcome, Refusal> {
        if self.fleet.is_closing() {
            return Err(Refusal::NoCharacter);
        }
        // A battle that the bot has lost track of.
        if self.account().is_some_and(|account| account.fight.is_some()) && intent.route() != "round" {
            self.open_unreliably(&Forfeit {}.into()).ok();
        }
        if intent.route() == "engage" && self.dice.chance(RUN_STEP_CHANCE) {
            self.take_a_step_of_a_run();
        }
        let Answer { changes, report, .. } = serde_json::from_str(&self.open_unreliably(intent)?).unwrap();
        Ok(Outcome { changes, ledger: Vec::new(), report })
    }
}
