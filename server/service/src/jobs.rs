//! The background jobs. Any number of servers may run them at once.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures::FutureExt;
use store::{Notification, StoreError};
use tokio::time::MissedTickBehavior;

use crate::game::Game;

const PERIOD: Duration = Duration::from_secs(1);

/// Runs the jobs each second, and at once when a codex is published. Never returns.
pub async fn run_forever(game: &Game) {
    let mut ticks = tokio::time::interval(PERIOD);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut notices = game.store().notices();
    loop {
        tokio::select! {
            _ = ticks.tick() => {}
            () = notices.any_of(&[Notification::Codex]) => {}
        }
        // A panic is already in the log, and must not take the server with it.
        AssertUnwindSafe(run_once(game)).catch_unwind().await.ok();
    }
}

/// Does whatever is due by the game's clock. A job that fails is tried again next time.
pub async fn run_once(game: &Game) {
    // The arena logs a failure where it meets it.
    game.matches.keep_time().await.ok();
    game.matchmaking.tend_queue().await.ok();
    game.weeks.close_weeks().await.ok();
    game.boards.refresh_boards().await.ok();
    game.limits.forget_idle();
    game.accounts.forget_idle();
    report("tidying accounts", game.removal.tidy_accounts().await);
    report("clearing dead sign-in links", game.store().clear_dead_links(game.now()).await);
    report("clearing lapsed sign-ins", game.store().clear_lapsed_sign_ins(game.now()).await);
    report("erasing deleted accounts", game.removal.erase_due().await);
    report("following the codex", game.core.editions.follow(game.store()).await);
    report("following the admins", game.moderation.follow().await);
    report("telling open pages", game.open_pages.notify().await);
    report("keeping telemetry", game.analytics.keep().await);
}

fn report(job: &str, done: Result<(), StoreError>) {
    if let Err(error) = done {
        tracing::warn!("{job} failed: {error}");
    }
}
