//! Autoplay on the floor.

use engine::account::Bag;
use engine::autoplay::{Step, next_step};
use engine::door::{Challenge, Engage, Look, Situation};
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;

use super::{Pilot, wait};
use crate::floor::travel;
use crate::state::whim;

/// Takes step after step for as long as the calling scene is on stage and a switch is on.
pub fn roam() {
    let pilot = Pilot::get();
    let game = pilot.game;
    let is_free = Memo::new(move |_| {
        pilot.engaged.get()
            && game.veil.read().is_none()
            // A battle would have the meal refused.
            && game.devouring.read().is_none()
            && !game.link.is_offline()
            && game.link.halt().is_none()
    });
    Effect::new(move || {
        if pilot.engaged.get() && game.devouring.read().is_some() {
            game.shell.notify("Autoplay waits until the Devour window is closed.");
        }
    });
    // A reason for waiting is stale once a battle begins.
    on_cleanup(move || {
        if pilot.engaged.get_untracked() {
            pilot.remark.set(None);
        }
    });
    Effect::new(move || {
        pilot.quarry.set(None);
        if is_free.get() {
            spawn_local_scoped_with_cancellation(async move {
                loop {
                    wait(game.codex.rules.autoplay_rest_millis).await;
                    take_step(pilot).await;
                }
            });
        }
    });
}

/// Doors are opened by `act`, which outlives the scene and ignores a repeat while one is on its way.
async fn take_step(pilot: Pilot) {
    let game = pilot.game;
    let step = game.account.with_untracked(|account| {
        next_step(Situation { codex: game.codex, account, now: game.link.now() }, pilot.errand())
    });
    pilot.defeated_on.set_value(None);
    pilot.remark.set(remark(step));
    match step {
        Step::Hunt => hunt(pilot).await,
        Step::Look => game.act(Look {}),
        Step::Advance(above) => travel(game, above),
        Step::Retreat(below) => {
            if game.settings.read_untracked().play.auto_advance {
                game.configure(|settings| settings.play.auto_advance = false);
                game.shell.notify("Defeated: autoplay goes down a floor, and Auto-Advance is now off.");
            }
            travel(game, below);
        }
        Step::Challenge if untrack(|| game.shell.is_covered()) => {
            pilot.remark.set(Some("Autochallenge waits for the window to close."));
        }
        Step::Challenge => game.act(Challenge {}),
        Step::EndChallenge(next) => {
            pilot.autochallenge.set(None);
            next.into_iter().for_each(|spot| travel(game, spot));
        }
        Step::Stop(Bag::Inventory) => pilot.stop_because("Autoplay stopped: your inventory is full."),
        Step::Stop(Bag::Souls) => pilot.stop_because("Autoplay stopped: your soul bag is full."),
        Step::StopForHeld => {
            pilot.stop_because("Autoplay stopped: too many protected things wait for room in your bags.");
        }
        Step::AwaitSpawn(_) | Step::AwaitBoss | Step::AwaitPlayer => {}
    }
}

async fn hunt(pilot: Pilot) {
    let game = pilot.game;
    let quarry = game.account.with_untracked(|account| {
        let spawns = &account.pools.get(&account.climb.spot.floor(game.codex))?.spawns;
        Some(spawns.get((whim() * spawns.len() as f64) as usize)?.id)
    });
    pilot.quarry.set(quarry);
    wait(game.codex.rules.autoplay_aim_millis).await;
    quarry.into_iter().for_each(|spawn| game.act(Engage { spawn }));
}

fn remark(step: Step) -> Option<&'static str> {
    match step {
        Step::AwaitSpawn(_) => Some("Waiting for a creature to appear."),
        Step::AwaitBoss => Some("Waiting for the boss to return."),
        Step::AwaitPlayer => Some("Only you or Autochallenge can start a boss fight."),
        Step::EndChallenge(_) => Some("Out of keys for this boss."),
        _ => None,
    }
}
