//! The browser's copy of the account, and the one way to ask for a change to it.

mod follow;
mod lasting;
mod link;
mod settings;
mod socket;
mod storage;
mod timer;
mod wire;

use engine::account::{Account, Settings};
use engine::codex::Codex;
use engine::door::{Advance, Door, Intent, Report, Situation};
use engine::gear::Gradable;
use engine::refusal::Refusal;
use engine::units::{System, Uid};
pub use lasting::{LastingMemo, LastingSignal};
use leptos::prelude::*;
use leptos::task::spawn_local;
pub use link::{Link, reload};
pub use settings::{prefers_reduced_motion, stage_classes};
pub use socket::Socket;
pub use storage::Stored;
pub use timer::{sleep, steady_millis};
pub use wire::{fresh_id, read};

use crate::doors::DoorError;
use crate::journal::Journal;
use crate::menu::Pane;
use crate::sound;
use crate::ui::Shell;

/// Provided at the root once there is a character, so it outlives every scene and window.
#[derive(Clone, Copy)]
pub struct Game {
    pub codex: &'static Codex,
    pub account: LastingSignal<Account>,
    /// Ahead of the account's own while a change is being saved. Change them with [`Self::configure`].
    pub settings: LastingSignal<Settings>,
    saving: StoredValue<bool>,
    pub journal: LastingSignal<Journal>,
    pub link: Link,
    pub shell: Shell,
    /// The open window.
    pub pane: LastingSignal<Option<Pane>>,
    /// What is on the grading bench, which opens over any window.
    pub bench: LastingSignal<Option<Gradable>>,
    /// The fight on stage. It outlasts the account's own, until its result is dismissed.
    pub shown_fight: LastingSignal<Option<u64>>,
    /// Whether a match is on stage, in place of the floor or the fight.
    pub duelling: LastingSignal<bool>,
    /// The tip on the travel veil, while that is down.
    pub veil: LastingSignal<Option<&'static str>>,
    /// The advancements that have been claimed and are still to be played.
    pub advancing: LastingSignal<Vec<Advance>>,
    /// The consumer, while the Devour window is open.
    pub devouring: LastingSignal<Option<Uid>>,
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
            link: expect_context(),
            shell: expect_context(),
            pane: LastingSignal::new(None),
            bench: LastingSignal::new(None),
            duelling: LastingSignal::new(false),
            veil: LastingSignal::new(None),
            advancing: LastingSignal::new(Vec::new()),
            devouring: LastingSignal::new(None),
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

    /// Asks a door's judge what the server would say.
    pub fn preview<D: Door>(self, door: &D) -> Result<D::Verdict, Refusal> {
        self.account
            .with(|account| door.preview(Situation { codex: self.codex, account, now: self.link.now() }))
    }

    /// Why a door would refuse, in the form that a button takes.
    pub fn objection(self, door: &impl Door) -> Option<String> {
        self.preview(door).err().map(|refusal| refusal.to_string())
    }

    /// The floor that opens a system, in the same form, while it is still locked.
    pub fn lock_on(self, system: System) -> Option<String> {
        let situation = Situation { codex: self.codex, account: &self.account.read(), now: self.link.now() };
        situation.require_open(system).err().map(|refusal| refusal.to_string())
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
        let report = self.link.send(request_id, intent, self).await;
        sound::answer(&report);
        if self.shown_fight.get_untracked().is_none() {
            self.show_current_fight();
        }
        report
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
        let is_offline = untrack(|| self.link.is_offline());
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

/// Randomness for what only the eye sees. Every roll that matters is the server's.
pub fn whim() -> f64 {
    js_sys::Math::random()
}
