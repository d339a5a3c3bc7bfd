//! Tells every server of one game that something in the store has changed.
//!
//! A notification can be lost, so a listener also reads the store now and then.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use tokio::sync::broadcast;
use tokio::task::AbortHandle;

use crate::{AccountId, Database, Store};

const CHANNEL: &str = "herumon";
/// Each server has one listener, by which the others can tell that it is running.
pub(super) const LISTENER_NAME: &str = "herumon listener";
const BACKLOG: usize = 1024;
const RELISTEN_AFTER: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Notification {
    /// Another window took the account over, or someone other than its player changed it.
    Account(AccountId),
    /// Its ticket, its match or its defence has moved.
    Arena(AccountId),
    /// A new edition has been published.
    Codex,
}

pub struct Notifications(broadcast::Receiver<Notification>);

impl Notifications {
    /// Returns when one of these has come, or may have been lost in a flood.
    pub async fn any_of(&mut self, wanted: &[Notification]) {
        while self.0.recv().await.is_ok_and(|notice| !wanted.contains(&notice)) {}
    }
}

pub(super) struct Notifier {
    heard: broadcast::Sender<Notification>,
    /// Brings in the notifications of all servers, this one's too. SQLite has none.
    relay: Option<AbortHandle>,
}

impl Notifier {
    pub async fn start(database: &Database) -> sqlx::Result<Self> {
        let heard = broadcast::Sender::new(BACKLOG);
        let relay = match database.postgres() {
            Some(options) => Some(tokio::spawn(relay(listen(options).await?, heard.clone())).abort_handle()),
            None => None,
        };
        Ok(Self { heard, relay })
    }

    pub fn stop(&self) {
        self.relay.iter().for_each(AbortHandle::abort);
    }
}

async fn listen(options: &PgConnectOptions) -> sqlx::Result<PgListener> {
    let options = options.clone().application_name(LISTENER_NAME);
    let pool = PgPoolOptions::new().max_connections(1).connect_lazy_with(options);
    let mut listener = PgListener::connect_with(&pool).await?;
    listener.listen(CHANNEL).await?;
    Ok(listener)
}

async fn relay(mut listener: PgListener, heard: broadcast::Sender<Notification>) {
    loop {
        match listener.recv().await {
            // A notification from a newer build means nothing here.
            Ok(sent) => drop(serde_json::from_str(sent.payload()).map(|notice| heard.send(notice))),
            Err(error) => {
                tracing::warn!("notices from other servers are not arriving: {error}");
                tokio::time::sleep(RELISTEN_AFTER).await;
            }
        }
    }
}

impl Store {
    pub fn notices(&self) -> Notifications {
        Notifications(self.notifier.heard.subscribe())
    }

    /// Call it once the change is committed.
    pub async fn announce(&self, notice: Notification) {
        if self.notifier.relay.is_none() {
            self.notifier.heard.send(notice).ok();
        } else if let Ok(payload) = serde_json::to_string(&notice) {
            let notify = sqlx::query("SELECT CAST(pg_notify($1, $2) AS TEXT)").bind(CHANNEL).bind(payload);
            if let Err(error) = notify.execute(&self.readers).await {
                tracing::warn!("a notice was not sent: {error}");
            }
        }
    }
}
