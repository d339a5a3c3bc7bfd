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
    // Apart, so that a match's clock never waits for upkeep, nor upkeep for the archive's backlog.
    tokio::join!(
        repeat(game, || run_prompt_jobs(game)),
        repeat(game, || run_upkeep(game)),
        repeat(game, || run_archive(game)),
    );
}

/// Does whatever is due by the game's clock. A job that fails is tried again next time.
pub async fn run_once(game: &Game) {
    run_prompt_jobs(game).await;
    run_upkeep(game).await;
    run_archive(game).await;
}

async fn repeat<Round: Future>(game: &Game, round: impl Fn() -> Round) {
    let mut ticks = tokio::time::interval(PERIOD);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut notices = game.store().notices();
    loop {
        tokio::select! {
            _ = ticks.tick() => {}
            () = notices.any_of(&[Notification::Codex]) => {}
        }
        // A panic is already in the log, and must not take the server with it.
        AssertUnwindSafe(round()).catch_unwind().await.ok();
    }
}

/// What players and admins wait for.
async fn run_prompt_jobs(game: &Game) {
    // The arena logs a failure where it meets it.
    game.matches.keep_time().await.ok();
    game.matchmaking.tend_queue().await.ok();
    game.weeks.close_weeks().await.ok();
    report("following the codex", game.core.editions.follow(game.store()).await);
    report("following the admins", game.moderation.follow().await);
    report("telling open pages", game.open_pages.notify().await);
}

/// What grows with the number of players, and is done a little at a time.
async fn run_upkeep(game: &Game) {
    let store = game.store();
    report("writing telemetry", game.analytics.flush_if_due().await);
    game.boards.refresh_boards().await.ok();
    game.limits.forget_idle();
    game.accounts.forget_idle();
    report("clearing dead sign-in links", store.clear_dead_links(game.now()).await);
    report("clearing lapsed sign-ins", store.clear_lapsed_sign_ins(game.now()).await);
    report("erasing deleted accounts", game.removal.erase_due().await);
    report("erasing old telemetry", store.clear_telemetry(game.analytics.oldest_kept()).await);
}

/// What packs and unpacks blocks, on the connections that downloads and reports use too.
async fn run_archive(game: &Game) {
    report("archiving accounts", game.store().archive_accounts(game.now()).await);
    report("archiving telemetry", game.store().archive_telemetry(game.now()).await);
    report("tidying accounts", game.removal.tidy_accounts().await);
}

fn report(job: &str, done: Result<(), StoreError>) {
    if let Err(error) = done {
        tracing::warn!("{job} failed: {error}");
    }
}
