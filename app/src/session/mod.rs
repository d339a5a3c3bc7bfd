//! The browser's copy of the account, and the one way to ask for a change to it.

mod codex;
mod connection;
mod follow;
mod settings;
mod socket;
mod transport;

pub use codex::{fetch_codex, fetch_extract};
pub use connection::Connection;
use doors::DoorError;
use engine::account::{Account, Settings};
use engine::codex::{Codex, RunMode};
use engine::door::{Door, Intent, Report};
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::units::{System, Uid};
use leptos::prelude::*;
use leptos::task::spawn_local;
pub use settings::{prefers_reduced_motion, stage_classes};
pub use socket::Socket;
pub use transport::read;

use crate::browser::{LastingSignal, fresh_id};
use crate::journal::{Before, Journal};
use crate::sound;
use crate::ui::{Looks, Objection, Shell};

/// Provided at the root once there is a character, so it outlives every scene and window.
#[derive(Clone, Copy)]
pub struct Game {
    pub codex: &'static Codex,
    pub account: LastingSignal<Account>,
    /// Ahead of the account's own while a change is being saved. Change them with [`Self::configure`].
    pub settings: LastingSignal<Settings>,
    saving: StoredValue<bool>,
    pub journal: LastingSignal<Journal>,
    pub connection: Connection,
    pub shell: Shell,
    /// The fight on stage. It outlasts the account's own, until its result is dismissed.
    pub shown_fight: LastingSignal<Option<u64>>,
    /// The routes that [`Self::act`] is waiting on.
    pending: StoredValue<Vec<&'static str>>,
}

impl Game {
    pub fn new(codex: &'static Codex, account: Account) -> Self {
        let settings: LastingSignal<Settings> = expect_context();
        settings.set(account.settings);
        Self {
            codex,
            settings,
            saving: StoredValue::new(false),
            journal: LastingSignal::new(Journal::load(&account)),
            shown_fight: LastingSignal::new(account.fight.as_ref().map(|fight| fight.number)),
            account: LastingSignal::new(account),
            connection: expect_context(),
            shell: expect_context(),
            pending: StoredValue::new(Vec::new()),
        }
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// A part of the account that wakes its readers only when that part changes.
    pub fn select<T>(self, part: impl Fn(&Account) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.account.with(&part))
    }

    pub fn situation(self, account: &Account) -> Situation<'_> {
        Situation { codex: self.codex, account, now: self.connection.now() }
    }

    /// A thing as it looks now. This does not follow the account.
    pub fn looks(self, uid: Uid) -> Option<Looks> {
        Looks::of_uid(self.codex, &self.account.read_untracked(), uid)
    }

    /// Asks a door's judge what the server would say.
    pub fn preview<D: Door>(self, door: &D) -> Result<D::Verdict, Refusal> {
        self.account.with(|account| door.preview(self.situation(account)))
    }

    /// Why a door would refuse, in the form that a button takes.
    pub fn objection(self, door: &impl Door) -> Option<Objection> {
        self.preview(door).err().map(Objection::from)
    }

    /// The floor that opens a system, in the same form, while it is still locked.
    pub fn lock_on(self, system: System) -> Option<Objection> {
        self.situation(&self.account.read()).require_open(system).err().map(Objection::from)
    }

    pub fn lock_on_run(self, mode: &RunMode) -> Option<Objection> {
        mode.require_open(self.situation(&self.account.read())).err().map(Objection::from)
    }

    /// Opens a door and applies its changes. A refusal is shown in words, and answers `None`.
    pub async fn send(self, intent: impl Into<Intent>) -> Option<Report> {
        self.try_send(intent.into()).await.map_err(|error| self.shell.notify(error.to_string())).ok()
    }

    /// Like [`Self::send`], for a caller that shows the refusal itself.
    pub async fn try_send(self, intent: Intent) -> Result<Report, DoorError> {
        self.try_send_as(fresh_id(), intent).await
    }

    /// For a caller that may want the same answer again, and so chooses the request's id.
    pub async fn try_send_as(self, request_id: String, intent: Intent) -> Result<Report, DoorError> {
        let report = self.open(request_id, intent).await;
        sound::answer(&report);
        if self.shown_fight.get_untracked().is_none() {
            self.show_current_fight();
        }
        report
    }

    async fn open(self, request_id: String, intent: Intent) -> Result<Report, DoorError> {
        let mut revision = self.connection.lock_revision().await;
        let before = self.account.with_untracked(Before::of);
        let mut answer = self.connection.open(request_id, intent).await;
        match &mut answer {
            Ok(answer) if revision.is_followed_by(answer) => {
                self.connection.set_clock(answer.now);
                self.account.update(|account| _ = revision.apply(answer, account));
            }
            // A gap, or a refusal that the preview did not foresee, means that our copy is behind.
            _ => match self.connection.snapshot(&mut revision).await {
                // A round that was played is still to be shown, so the scene must stay as it is.
                Ok(Some(fresh)) if answer.is_ok() => self.account.set(fresh),
                Ok(fresh) => self.adopt(fresh),
                Err(_) => {}
            },
        }
        answer.map(|answer| answer.report).inspect(|report| self.write_journal(before, report))
    }

    fn write_journal(self, before: Before, report: &Report) {
        let account = self.account.read_untracked();
        self.journal.maybe_update(|journal| journal.record(self.situation(&account), before, report));
    }

    /// Sends from a click. A second click while the first is on its way does nothing.
    pub fn act(self, intent: impl Into<Intent>) {
        self.act_then(intent, drop);
    }

    /// Like [`Self::act`]. `done` may run after its window has closed, so it reads signals with `try_`.
    pub fn act_then(self, intent: impl Into<Intent>, done: impl FnOnce(Report) + 'static) {
        self.act_boxed(intent.into(), Box::new(done));
    }

    fn act_boxed(self, intent: Intent, done: Box<dyn FnOnce(Report)>) {
        let route = intent.route();
        if self.pending.with_value(|pending| pending.contains(&route)) || self.refuse_if_offline() {
            return;
        }
        self.pending.update_value(|pending| pending.push(route));
        spawn_local(async move {
            let is_a_show = matches!(
                intent,
                Intent::Hatch(_)
                    | Intent::HatchAll(_)
                    | Intent::Upgrade(_)
                    | Intent::UpgradeAll(_)
                    | Intent::Trade(_)
            );
            let sending = Box::pin(self.send(intent));
            let report = if is_a_show { self.shell.stay_open_for(sending).await } else { sending.await };
            self.pending.update_value(|pending| pending.retain(|&waiting| waiting != route));
            report.map(done);
        });
    }

    /// Says so, if the server is away. A press must not take effect long after it seemed to do nothing.
    pub fn refuse_if_offline(self) -> bool {
        let is_offline = untrack(|| self.connection.is_offline());
        if is_offline {
            self.shell.notify("That must wait until the tower answers again.");
        }
        is_offline
    }

    /// Puts the account's fight on stage, or the floor if it has none.
    pub fn show_current_fight(self) {
        let current = self.account.with_untracked(|account| account.fight.as_ref().map(|fight| fight.number));
        if current.is_some() || self.shown_fight.get_untracked().is_some() {
            self.shown_fight.set(current);
        }
    }
}
