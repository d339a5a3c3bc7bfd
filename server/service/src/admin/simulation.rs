//! Simulated win rates, by which one codex is held against another.
//!
//! Both meet the same parties, foes and seeds, so a difference between them is not luck of the draw.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::account::{Account, Spot};
use engine::battle::Autoplay;
use engine::codex::{Codex, Sources, TRIAL};
use engine::dice::{Dice, Seed};
use engine::door::{Intent, Outcome};
use engine::gear::party;
use engine::refusal::Refusal;
use engine::units::{Floor, LineId, Time};
use sim::Forecaster;
use sim::balance::LineTrial;
use sim::bot::{Backend, Bot, Plan, Reason, Sandbox};
use sim::runs::{Depths, Player, TrialStudy, intended_party};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

pub const LINE_BATTLES: u64 = 150;
pub const FLOOR_BATTLES: u32 = 100;
pub const TRIAL_DAYS: u64 = 300;
const CLIMB_BATTLES: u64 = 4000;
/// The live codex's, and a few drafts'.
const KEPT: usize = 4;

/// The bot's account as it first fought each boss, and on the floor below each.
type Climbers = BTreeMap<Floor, Account>;

pub struct WinRates {
    /// In even fights among random mates and foes.
    pub lines: BTreeMap<LineId, f64>,
    pub floors: BTreeMap<Floor, f64>,
    /// The share that are cleared on autoplay, by mode.
    pub runs: BTreeMap<String, f64>,
}

/// Runs one simulation at a time, on one thread, so that the doors keep the other cores.
pub struct Simulator {
    /// The parties are raised under these, so that every edition is tried by the same ones.
    own_tables: Arc<Sources>,
    results: Arc<Mutex<Results>>,
}

#[derive(Default)]
struct Results {
    climbers: Option<Climbers>,
    /// By digest, the latest first.
    rates: Vec<(String, Arc<WinRates>)>,
}

impl Simulator {
    pub fn new(own_tables: Arc<Sources>) -> Self {
        Self { own_tables, results: Arc::default() }
    }

    /// Its results are kept even if whoever asked has gone meanwhile.
    pub async fn run(&self, codex: &Arc<Codex>) -> anyhow::Result<Arc<WinRates>> {
        let mut results = Arc::clone(&self.results).lock_owned().await;
        let (codex, own_tables) = (Arc::clone(codex), Arc::clone(&self.own_tables));
        spawn_blocking(move || results.rates_of(&codex, &own_tables)).await?
    }
}

impl Results {
    fn rates_of(&mut self, codex: &Codex, own_tables: &Sources) -> anyhow::Result<Arc<WinRates>> {
        let climbers = match &mut self.climbers {
            Some(climbers) => climbers,
            vacant => vacant.insert(climb(&Codex::load(own_tables)?)),
        };
        let rates = match self.rates.iter().position(|(digest, _)| digest == codex.digest()) {
            Some(kept) => self.rates.remove(kept).1,
            None => Arc::new(win_rates(codex, climbers)?),
        };
        self.rates.insert(0, (codex.digest().to_owned(), Arc::clone(&rates)));
        self.rates.truncate(KEPT);
        Ok(rates)
    }
}

/// As far as the bot gets in its battles.
fn climb(codex: &Codex) -> Climbers {
    let mut climbers = Climbers::new();
    let gate = Limited(Sandbox::new(Seed(1)));
    let bot = codex
        .classes
        .first()
        .and_then(|class| Bot::new(codex, gate, Plan::new(class.id, Seed(1), Spot::Abyss)).ok());
    let Some(mut bot) = bot else { return climbers };
    let watch = |account: &Account, reason| {
        let floor = account.climb.spot.floor(codex);
        let by_a_den =
            [Some(floor), floor.next()].into_iter().flatten().any(|floor| codex.boss(floor).is_some());
        if reason == Reason::Progress && by_a_den {
            climbers.entry(floor).or_insert_with(|| account.clone());
        }
    };
    bot.climb(watch).ok();
    climbers
}

/// Refuses every door once the battles are used up, since an admin is waiting.
struct Limited(Sandbox);

impl Backend for Limited {
    fn account(&self) -> Option<&Account> {
        self.0.account()
    }

    fn open(&mut self, codex: &Codex, intent: &Intent, now: Time) -> Result<Outcome, Refusal> {
        match self.account() {
            Some(account) if account.climb.battles > CLIMB_BATTLES => Err(Refusal::NoBattle),
            _ => self.0.open(codex, intent, now),
        }
    }
}

fn win_rates(codex: &Codex, climbers: &Climbers) -> Result<WinRates, Refusal> {
    let lines = codex.roster.lines().iter();
    let lines = lines.map(|line| Ok((line.id, LineTrial::run(codex, line, 0..LINE_BATTLES)?.win_rate())));
    // A party that this codex cannot field has no rate.
    let floors = climbers.iter().filter_map(|(&floor, account)| {
        let (party, _) = party(codex, account).ok()?;
        let forecast =
            Forecaster::new(codex, party, account.settings.play.orders, floor, 0).fight(FLOOR_BATTLES);
        Some((floor, forecast.ok()?.chance()))
    });
    Ok(WinRates {
        lines: lines.collect::<Result<_, Refusal>>()?,
        floors: floors.collect(),
        runs: clear_rates(codex, climbers)?,
    })
}

fn clear_rates(codex: &Codex, climbers: &Climbers) -> Result<BTreeMap<String, f64>, Refusal> {
    let days = (0..TRIAL_DAYS)
        .map(|day| TrialStudy::clears(codex, Player::Autoplay(Autoplay::default()), day).map(f64::from));
    let mut rates =
        BTreeMap::from([(TRIAL.to_owned(), days.sum::<Result<f64, Refusal>>()? / TRIAL_DAYS as f64)]);
    for mode in codex.gauntlets() {
        if let Some((_, party, orders)) = intended_party(codex, mode, climbers) {
            let depths = Depths::of(codex, mode, &party, orders, &mut Dice::new(Seed(1)))?;
            rates.insert(mode.row.id.clone(), depths.chance(mode.fights.len()));
        }
    }
    Ok(rates)
}
