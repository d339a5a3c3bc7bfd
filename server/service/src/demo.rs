//! An account that the bot has played, for a person to take over.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use engine::account::{Account, Book, Change, Entry, Spot};
use engine::codex::Codex;
use engine::dice::Seed;
use engine::door::{Intent, Learn, Outcome};
use engine::refusal::Refusal;
use engine::units::{ClassId, Floor, Time};
use sim::bot::{Backend, Bot, PATIENCE, Plan, Sandbox};
use store::{Commit, Token};

use crate::core::Core;

const HOUR_MILLIS: u64 = 60 * 60 * 1000;
/// The bot's clock starts so long ago that the longest climb ends in the past.
const HEAD_START_HOURS: u64 = 365 * 24;
/// The reason that the ledger gives.
const REASON: &str = "demo";

pub struct Demo {
    pub name: String,
    pub battles: usize,
    /// The path that signs in to it.
    pub link: String,
}

impl Demo {
    pub const LINK_HOURS: u64 = 24;
}

pub struct Demos {
    pub(crate) core: Arc<Core>,
}

impl Demos {
    /// `watch` sees the account before each battle.
    pub async fn make(
        &self,
        class: ClassId,
        seed: Seed,
        floor: Floor,
        mut watch: impl FnMut(&Account),
    ) -> Result<Demo> {
        ensure!(
            self.core.editions.live().set_aside.is_none(),
            "the game's published tables do not load; give the server's --codex, or see /admin/tables"
        );
        let no_dice = |_| anyhow!("the system gives no random numbers");
        let name = format!("Demo {}", getrandom::u32().map_err(no_dice)? % 1_000_000);
        let start = Time(self.core.now().0.saturating_sub(HEAD_START_HOURS * HOUR_MILLIS));
        let plan = Plan { name: name.clone(), class, seed, goal: Spot::Floor(floor), start };

        let codex = self.core.codex();
        let mut bot = Bot::new(&codex, RecordingBackend::new(seed), plan)?;
        bot.climb(|account, _| watch(account))?;
        let (battles, reached) = (bot.log().battles.len(), bot.account()?.climb.best);
        ensure!(reached >= floor, "the bot is still on floor {reached} after {PATIENCE} battles");

        let mut journal = bot.into_backend();
        for lesson in codex.lessons() {
            // Those that have yet to open are refused, and stay to be taught.
            journal.open(&codex, &Learn { lesson: lesson.name.clone() }.into(), self.core.now()).ok();
        }

        let link = Token::random().map_err(no_dice)?;
        self.adopt(journal, &link).await.context("cannot store the account")?;
        Ok(Demo { name, battles, link: format!("/sign-in/{}", link.0) })
    }

    /// A climb is tens of thousands of doors, so it is stored as one: whole, or not at all.
    async fn adopt(&self, journal: RecordingBackend, link: &Token) -> Result<()> {
        let now = self.core.now();
        let expires = now.plus_millis(Demo::LINK_HOURS * HOUR_MILLIS);
        let moved = journal.books.iter().filter(|(_, amount)| **amount != 0);
        let ledger = moved.map(|(&book, &amount)| Entry { book, amount }).collect();
        let id = self.core.store.add_demo_account(link, now, expires).await?;
        let commit = Commit::new(id, 0, now, REASON, journal.changes.values(), ledger)?
            .claiming(journal.account().map(|account| account.hero.name.unique_key()));
        Ok(self.core.store.write(commit).await?)
    }
}

/// Plays in memory, and keeps the sum of what the doors would have written.
pub struct RecordingBackend {
    sandbox: Sandbox,
    /// The last change to each record.
    pub changes: BTreeMap<String, Change>,
    books: BTreeMap<Book, i64>,
}

impl RecordingBackend {
    pub fn new(seed: Seed) -> Self {
        Self { sandbox: Sandbox::new(seed), changes: BTreeMap::new(), books: BTreeMap::new() }
    }
}

impl Backend for RecordingBackend {
    fn account(&self) -> Option<&Account> {
        self.sandbox.account()
    }

    fn open(&mut self, codex: &Codex, intent: &Intent, now: Time) -> Result<Outcome, Refusal> {
        let outcome = self.sandbox.open(codex, intent, now)?;
        self.changes.extend(outcome.changes.iter().map(|change| (change.key().to_string(), change.clone())));
        for entry in &outcome.ledger {
            *self.books.entry(entry.book).or_default() += entry.amount;
        }
        Ok(outcome)
    }
}
