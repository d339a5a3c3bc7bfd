//! The connection to the server: its clock, its build, and whether the page may go on.

use std::future::pending;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use doors::game::{self, Answer, Version};
use doors::{DoorError, Revision, ScreenContext};
use engine::account::Account;
use engine::door::Intent;
use engine::refusal::Refusal;
use engine::units::Time;
use futures::future::select;
use futures::lock::{Mutex, OwnedMutexGuard};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::{LastingSignal, fresh_id, reload, sleep, steady_millis};

/// How often a page that is shut out asks whether it still is.
const BAN_CHECK: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Connection {
    /// The revision of our copy. Holding its lock keeps answers in the order they were made.
    revision: StoredValue<Arc<Mutex<Revision>>>,
    /// The server's last clock reading, and the page's own steady clock at that moment.
    clock: StoredValue<(Time, f64)>,
    /// Why a request is waiting to be sent again.
    outage: LastingSignal<Option<DoorError>>,
    /// What every request says is on screen.
    context: StoredValue<String>,
    /// The build that first answered this page.
    build: StoredValue<Option<String>>,
    upgraded: LastingSignal<bool>,
    halt: LastingSignal<Option<DoorError>>,
    /// Whether this window has taken the account.
    has_claimed: StoredValue<bool>,
    /// What the server last said of the account. Our copy may be ahead of it.
    pub version: LastingSignal<Version>,
}

impl Connection {
    pub fn new() -> Self {
        Self {
            revision: StoredValue::new(Arc::default()),
            clock: StoredValue::new((Time::default(), 0.0)),
            outage: LastingSignal::new(None),
            context: StoredValue::default(),
            build: StoredValue::new(None),
            upgraded: LastingSignal::new(false),
            halt: LastingSignal::new(None),
            has_claimed: StoredValue::new(false),
            version: LastingSignal::new(Version::default()),
        }
    }

    pub fn is_offline(self) -> bool {
        self.outage.read().is_some()
    }

    pub fn outage(self) -> Option<DoorError> {
        self.outage.get()
    }

    pub(super) fn set_outage(self, outage: Option<&DoorError>) {
        if outage != self.outage.read_untracked().as_ref() {
            self.outage.set(outage.cloned());
        }
    }

    pub(super) fn context(self) -> String {
        self.context.get_value()
    }

    /// Empty until the server has first answered.
    pub fn build(self) -> String {
        self.build.get_value().unwrap_or_default()
    }

    pub fn set_context(self, context: Option<&ScreenContext>) {
        self.context.set_value(context.map(ScreenContext::to_string).unwrap_or_default());
    }

    /// Whether the server now serves another build than this page.
    pub fn is_upgraded(self) -> bool {
        self.upgraded.get()
    }

    /// For a battle that this build cannot play. If there is a newer one, halts so that it is loaded.
    pub fn give_way_to_upgrade(self) -> bool {
        let is_upgraded = self.is_upgraded();
        if is_upgraded {
            self.halt.set(Some(DoorError::Outdated));
        }
        is_upgraded
    }

    /// Why this page can play no more until it is reloaded.
    pub fn halt(self) -> Option<DoorError> {
        self.halt.get()
    }

    /// The server's time. The device's own clock plays no part.
    pub fn now(self) -> Time {
        let (heard, at) = self.clock.get_value();
        heard.plus_millis((steady_millis() - at) as u64)
    }

    /// Opens the account that this browser holds, or a new guest's, and takes it from any other window.
    pub async fn sign_in(self) -> Result<Option<Account>, DoorError> {
        self.claim(&mut *self.lock_revision().await).await
    }

    async fn claim(self, revision: &mut Revision) -> Result<Option<Account>, DoorError> {
        game::guest().await?;
        self.has_claimed.set_value(true);
        self.snapshot(revision).await
    }

    /// Lets an idle page hear of a lost connection, a takeover or a new build.
    pub async fn pulse(self) {
        game::pulse().await.ok();
    }

    /// For a page that has missed one of its files. A newer server no longer has them.
    pub async fn reload_if_upgraded(self) {
        self.pulse().await;
        if self.upgraded.get_untracked() {
            reload();
        }
    }

    /// Opens the one door that needs no character, and answers the account that it made.
    pub async fn create(self, intent: Intent) -> Result<Option<Account>, DoorError> {
        let mut revision = self.lock_revision().await;
        match self.open(fresh_id(), intent).await {
            Ok(_) | Err(DoorError::Refused(Refusal::CharacterExists)) => self.claim(&mut revision).await,
            Err(error) => Err(error),
        }
    }

    /// Fetches the account if ours is older than `latest`. No door is answered before `adopt` has run.
    pub async fn catch_up(self, latest: u64, adopt: Box<dyn FnOnce(Option<Account>)>) {
        let mut revision = self.lock_revision().await;
        if revision.is_behind(latest)
            && let Ok(fresh) = self.snapshot(&mut revision).await
        {
            adopt(fresh);
        }
    }

    pub(super) async fn ask_version(self) {
        let ours = *self.lock_revision().await;
        match game::version().await {
            // The whole game has been put back to a backup.
            Ok(version) if ours.is_ahead_of(version.revision) => reload(),
            Ok(version) => self.version.set(version),
            Err(_) => {}
        }
    }

    pub(super) async fn lock_revision(self) -> OwnedMutexGuard<Revision> {
        self.revision.get_value().lock_owned().await
    }

    pub(super) async fn open(self, request_id: String, intent: Intent) -> Result<Answer, DoorError> {
        self.unless_fatal(Box::pin(game::open(request_id, intent)).await).await
    }

    pub(super) async fn snapshot(self, revision: &mut Revision) -> Result<Option<Account>, DoorError> {
        let snapshot = self.unless_fatal(game::snapshot().await).await?;
        *revision = Revision::of(&snapshot);
        self.set_clock(snapshot.now);
        Ok(snapshot.account)
    }

    pub(super) fn set_clock(self, now: Time) {
        self.clock.set_value((now, steady_millis()));
    }

    pub(super) fn compare_build(self, build: &str) {
        let is_ours = self.build.write_value().get_or_insert_with(|| build.to_owned()) == build;
        if !is_ours && !self.upgraded.get_untracked() {
            self.upgraded.set(true);
        }
    }

    /// Never returns from an error that only a reload can mend, so whatever was under way stops there.
    pub(super) async fn unless_fatal<T>(self, result: Result<T, DoorError>) -> Result<T, DoorError> {
        // A page that has yet to see its account was given its cookie a moment ago.
        let is_new = self.clock.get_value().0 == Time::default();
        let result = result.map_err(|error| match error {
            DoorError::NoSession if is_new => DoorError::NoCookies,
            error => error,
        });
        match &result {
            Err(error) if error.is_fatal() => {
                self.halt_if_fatal(error);
                pending().await
            }
            _ => result,
        }
    }

    pub(super) fn halt_if_fatal(self, error: &DoorError) {
        let old = self.halt.get_untracked();
        if error.is_fatal() && old.as_ref() != Some(error) {
            self.halt.set(Some(error.clone()));
            if error.can_be_lifted() && !old.as_ref().is_some_and(DoorError::can_be_lifted) {
                spawn_local(self.reload_when_lifted());
            }
        }
    }

    async fn reload_when_lifted(self) {
        while self.halt.read_untracked().as_ref().is_some_and(DoorError::can_be_lifted) {
            sleep(BAN_CHECK).await;
            let ask = async {
                // Asking `guest` again would take the account from a newer window.
                let answer = if self.has_claimed.get_value() {
                    game::pulse().await
                } else {
                    game::guest().await.map(drop)
                };
                if answer.is_ok() {
                    reload();
                }
            };
            // A call that is refused again never returns.
            select(pin!(ask), pin!(sleep(BAN_CHECK))).await;
        }
    }
}
