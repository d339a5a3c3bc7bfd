//! The line to the server: one door at a time, retried until it is answered.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use engine::account::Account;
use engine::door::{Intent, Report};
use engine::refusal::Refusal;
use engine::units::Time;
use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;

use super::{Game, LastingSignal, sleep, steady_millis, wire};
use crate::doors::{Answer, Context, Denial, DoorError, Filed, Letter, Snapshot, Version};
use crate::journal::{self, Before};

const FIRST_RETRY: Duration = Duration::from_millis(400);
const LONGEST_RETRY: Duration = Duration::from_secs(5);
/// How often a barred page asks whether it still is.
const APPEAL: Duration = Duration::from_secs(5);
const NO_ARGUMENTS: &str = "{}";

#[derive(Clone, Copy)]
pub struct Link {
    /// The revision of our copy. Holding its lock keeps answers in the order they were made.
    revision: StoredValue<Arc<Mutex<u64>>>,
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

impl Link {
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

    pub fn set_context(self, context: Option<&Context>) {
        self.context.set_value(context.map(Context::to_string).unwrap_or_default());
    }

    pub async fn report(self, letter: Letter) -> Result<Filed, DoorError> {
        #[derive(Serialize)]
        struct Arguments {
            request_id: String,
            #[serde(flatten)]
            letter: Letter,
        }
        let browser = window().navigator().user_agent().unwrap_or_default();
        let letter =
            Letter { build: format!("{} {browser}", self.build.get_value().unwrap_or_default()), ..letter };
        let arguments = serde_json::to_string(&Arguments { request_id: wire::fresh_id(), letter });
        wire::read(&self.persist("report", &arguments.map_err(DoorError::malformed)?).await?)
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
        self.claim(&mut *self.revision.get_value().lock().await).await
    }

    async fn claim(self, revision: &mut u64) -> Result<Option<Account>, DoorError> {
        self.persist("guest", NO_ARGUMENTS).await?;
        self.has_claimed.set_value(true);
        self.snapshot(revision).await
    }

    /// Lets an idle page hear of a lost connection, a takeover or a new build.
    pub async fn pulse(self) {
        self.persist("pulse", NO_ARGUMENTS).await.ok();
    }

    /// For a door that must not take effect long after it was asked for, as a reset must not.
    pub async fn ask_once(self, route: &str, json: &str) -> Result<String, DoorError> {
        self.unless_fatal(self.attempt(route, json).await).await
    }

    /// Opens the one door that needs no character, and answers the account that it made.
    pub async fn create(self, intent: Intent) -> Result<Option<Account>, DoorError> {
        let revision = self.revision.get_value();
        let mut revision = revision.lock().await;
        match self.open(wire::fresh_id(), &intent).await {
            Ok(_) | Err(DoorError::Refused(Refusal::CharacterExists)) => self.claim(&mut revision).await,
            Err(error) => Err(error),
        }
    }

    pub(super) async fn send(
        self,
        request_id: String,
        intent: Intent,
        game: Game,
    ) -> Result<Report, DoorError> {
        let revision = self.revision.get_value();
        let mut revision = revision.lock().await;
        let account = game.account;
        let before = account.with_untracked(Before::of);
        let answer = self.open(request_id, &intent).await;
        let report = match answer {
            Ok(answer) if answer.revision == *revision + 1 => {
                *revision = answer.revision;
                self.hear(answer.now);
                account.update(|account| {
                    answer.changes.into_iter().for_each(|change| drop(account.apply(change)));
                });
                Ok(answer.report)
            }
            // A gap, or a refusal that the preview did not foresee, means that our copy is behind.
            _ => {
                match self.snapshot(&mut revision).await {
                    // A round that was played is still to be shown, so the scene must stay as it is.
                    Ok(Some(fresh)) if answer.is_ok() => account.set(fresh),
                    Ok(fresh) => game.adopt(fresh),
                    Err(_) => {}
                }
                answer.map(|answer| answer.report)
            }
        };
        report.inspect(|report| journal::record(game, before, report))
    }

    /// Fetches the account if ours is older than `latest`. No door is answered before `adopt` has run.
    pub async fn catch_up(self, latest: u64, adopt: Box<dyn FnOnce(Option<Account>)>) {
        let revision = self.revision.get_value();
        let mut revision = revision.lock().await;
        if *revision < latest
            && let Ok(fresh) = self.snapshot(&mut revision).await
        {
            adopt(fresh);
        }
    }

    pub(super) async fn ask_version(self) {
        let ours = *self.revision.get_value().lock().await;
        match self.persist("version", NO_ARGUMENTS).await.and_then(|answer| wire::read::<Version>(&answer)) {
            // The whole game has been put back to a backup.
            Ok(version) if version.revision < ours => reload(),
            Ok(version) => self.version.set(version),
            Err(_) => {}
        }
    }

    async fn open(self, request_id: String, intent: &Intent) -> Result<Answer, DoorError> {
        #[derive(Serialize)]
        struct Arguments<'a> {
            request_id: String,
            #[serde(flatten)]
            intent: &'a Intent,
        }
        let arguments = serde_json::to_string(&Arguments { request_id, intent });
        let answer = self.persist(intent.route(), &arguments.map_err(DoorError::malformed)?).await?;
        self.unless_fatal(wire::read(&answer)).await
    }

    async fn snapshot(self, revision: &mut u64) -> Result<Option<Account>, DoorError> {
        let snapshot = self.persist("snapshot", NO_ARGUMENTS).await?;
        let snapshot: Snapshot = self.unless_fatal(wire::read(&snapshot)).await?;
        *revision = snapshot.revision;
        self.hear(snapshot.now);
        Ok(snapshot.account)
    }

    fn hear(self, now: Time) {
        self.clock.set_value((now, steady_millis()));
    }

    /// Repeats a request until the server answers it. Its request id makes that safe.
    pub async fn persist(self, route: &str, json: &str) -> Result<String, DoorError> {
        let mut retry = FIRST_RETRY;
        loop {
            let result = self.attempt(route, json).await;
            let outage = result.as_ref().err().filter(|error| error.is_transient()).cloned();
            let lost = outage.is_some();
            if outage != self.outage.get_untracked() {
                self.outage.set(outage);
            }
            match result.as_ref().err().and_then(DoorError::retry_after) {
                Some(wait) => sleep(wait).await,
                None if lost => {
                    sleep(retry).await;
                    retry = (retry * 2).min(LONGEST_RETRY);
                }
                None => return self.unless_fatal(result).await,
            }
        }
    }

    async fn attempt(self, route: &str, json: &str) -> Result<String, DoorError> {
        let (context, build) = (self.context.get_value(), self.build.get_value().unwrap_or_default());
        let reply = wire::post(route, json, &context, &build).await.ok_or(DoorError::Unreachable)?;
        reply.build.iter().for_each(|build| self.compare_build(build));
        reply.accepted()
    }

    fn compare_build(self, build: &str) {
        let is_ours = self.build.write_value().get_or_insert_with(|| build.to_owned()) == build;
        if !is_ours && !self.upgraded.get_untracked() {
            self.upgraded.set(true);
        }
    }

    /// Never returns from an error that only a reload can mend, so whatever was under way stops there.
    async fn unless_fatal<T>(self, result: Result<T, DoorError>) -> Result<T, DoorError> {
        // A page that has yet to see its account was given its cookie a moment ago.
        let is_new = self.clock.get_value().0 == Time::default();
        let result = result.map_err(|error| match error {
            DoorError::NoSession if is_new => DoorError::NoCookies,
            error => error,
        });
        match &result {
            Err(error) if is_fatal(error) => {
                self.halt_if_fatal(error);
                pending().await
            }
            _ => result,
        }
    }

    pub(super) fn halt_if_fatal(self, error: &DoorError) {
        let old = self.halt.get_untracked();
        if is_fatal(error) && old.as_ref() != Some(error) {
            self.halt.set(Some(error.clone()));
            if can_be_lifted(error) && !old.as_ref().is_some_and(can_be_lifted) {
                spawn_local(self.reload_when_lifted());
            }
        }
    }

    async fn reload_when_lifted(self) {
        // Asking `guest` again would take the account from a newer window.
        let route = if self.has_claimed.get_value() { "pulse" } else { "guest" };
        while self.halt.read_untracked().as_ref().is_some_and(can_be_lifted) {
            sleep(APPEAL).await;
            match self.attempt(route, NO_ARGUMENTS).await {
                Ok(_) => return reload(),
                Err(error) => self.halt_if_fatal(&error),
            }
        }
    }
}

/// What an admin has done, an admin can undo.
fn can_be_lifted(error: &DoorError) -> bool {
    matches!(error, DoorError::Banned { .. } | DoorError::AddressBlocked)
}

fn is_fatal(error: &DoorError) -> bool {
    can_be_lifted(error)
        || matches!(
            error,
            DoorError::Superseded
                | DoorError::NoSession
                | DoorError::NoCookies
                | DoorError::AccountDamaged { .. }
                | DoorError::Outdated
                | DoorError::Denied(Denial::Leaving { .. } | Denial::TooYoung)
        )
}

pub fn reload() {
    window().location().reload().ok();
}
