//! What the game does unasked. Any number of servers may do it at once.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures::FutureExt;
use tokio::time::MissedTickBehavior;

use super::Game;
use crate::store::{Notice, StoreError};

const PERIOD: Duration = Duration::from_secs(1);

impl Game {
    /// Does the chores each second, and at once when a codex is published. Never returns.
    pub async fn keep_house(&self) {
        let mut ticks = tokio::time::interval(PERIOD);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut notices = self.store.notices();
        loop {
            tokio::select! {
                _ = ticks.tick() => {}
                () = notices.any_of(&[Notice::Codex]) => {}
            }
            // A panic is already in the log, and must not take the server with it.
            AssertUnwindSafe(self.do_chores()).catch_unwind().await.ok();
        }
    }

    /// Does whatever is due by the game's clock. A chore that fails is tried again next time.
    pub async fn do_chores(&self) {
        self.tend_arena().await;
        self.limits.forget_the_idle();
        report("tidying accounts", self.tidy_accounts().await);
        report("clearing dead sign-in links", self.store.clear_dead_links(self.clock.now()).await);
        report("clearing lapsed sign-ins", self.store.clear_lapsed_sign_ins(self.clock.now()).await);
        report("erasing deleted accounts", self.erase_the_deleted().await);
        report("following the codex", self.follow_editions().await);
        report("following the admins", self.follow_edicts().await);
        report("telling open pages", self.tell_open_pages().await);
        report("keeping telemetry", self.keep_telemetry().await);
    }
}

pub(super) fn report(chore: &str, done: Result<(), StoreError>) {
    if let Err(error) = done {
        tracing::warn!("{chore} failed: {error}");
    }
}
