//! The line to the server: one request at a time, retried until it is answered.

use std::sync::Arc;
use std::time::Duration;

use engine::account::Account;
use engine::door::{Intent, Report};
use engine::refusal::Refusal;
use engine::units::Time;
use futures::lock::Mutex;
use leptos::prelude::*;

use super::{sleep, whim};
use crate::doors::{self, DoorError};

const FIRST_RETRY: Duration = Duration::from_millis(400);
const LONGEST_RETRY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Link {
    /// The revision of our copy. Holding its lock keeps answers in the order they were made.
    revision: StoredValue<Arc<Mutex<u64>>>,
    /// The server's last clock reading, and the page's own steady clock at that moment.
    clock: StoredValue<(Time, f64)>,
    offline: RwSignal<bool>,
}

impl Link {
    pub fn new() -> Self {
        Self {
            revision: StoredValue::new(Arc::default()),
            clock: StoredValue::new((Time::default(), 0.0)),
            offline: RwSignal::new(false),
        }
    }

    pub fn is_offline(self) -> bool {
        self.offline.get()
    }

    /// The server's time. The device's own clock plays no part.
    pub fn now(self) -> Time {
        let (heard, at) = self.clock.get_value();
        heard.plus_millis((steady_millis() - at) as u64)
    }

    /// Opens the account that this browser holds, or a new guest's.
    pub async fn sign_in(self) -> Result<Option<Account>, DoorError> {
        self.persist(doors::guest).await?;
        let revision = self.revision.get_value();
        self.snapshot(&mut *revision.lock().await).await
    }

    /// Opens the one door that needs no character, and answers the account that it made.
    pub async fn create(self, intent: Intent) -> Result<Option<Account>, DoorError> {
        let request_id = request_id();
        match self.persist(|| doors::send(request_id.clone(), intent.clone())).await {
            Ok(_) | Err(DoorError::Refused(Refusal::CharacterExists)) => self.sign_in().await,
            Err(error) => Err(error),
        }
    }

    pub(super) async fn send(self, intent: Intent, account: RwSignal<Account>) -> Result<Report, DoorError> {
        let revision = self.revision.get_value();
        let mut revision = revision.lock().await;
        let request_id = request_id();
        let answer = self.persist(|| doors::send(request_id.clone(), intent.clone())).await;
        match answer {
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
                if let Ok(Some(fresh)) = self.snapshot(&mut revision).await {
                    account.set(fresh);
                }
                answer.map(|answer| answer.report)
            }
        }
    }

    async fn snapshot(self, revision: &mut u64) -> Result<Option<Account>, DoorError> {
        let snapshot = self.persist(doors::snapshot).await?;
        *revision = snapshot.revision;
        self.hear(snapshot.now);
        Ok(snapshot.account)
    }

    fn hear(self, now: Time) {
        self.clock.set_value((now, steady_millis()));
    }

    /// Repeats a call until the server answers it. Its request id makes that safe.
    async fn persist<T, F>(self, call: impl Fn() -> F) -> Result<T, DoorError>
    where
        F: Future<Output = Result<T, DoorError>>,
    {
        let mut wait = FIRST_RETRY;
        loop {
            let result = call().await;
            let lost = result.as_ref().is_err_and(DoorError::is_transient);
            if lost != self.offline.get_untracked() {
                self.offline.set(lost);
            }
            if !lost {
                return result;
            }
            sleep(wait).await;
            wait = (wait * 2).min(LONGEST_RETRY);
        }
    }
}

fn steady_millis() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Unique within one account, which is all that a receipt needs.
fn request_id() -> String {
    let word = || (whim() * f64::from(u32::MAX)) as u32;
    format!("{:08x}{:08x}{:08x}", word(), word(), word())
}
