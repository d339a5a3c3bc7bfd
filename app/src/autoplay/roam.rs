//! Autoplay on the floor.

use engine::autoplay::Step;
use engine::codex::Bag;
use engine::door::{Challenge, Engage, Look};
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;

use super::{AutoplayState, absence, wait};
use crate::navigation::{Navigation, WindowId};
use crate::travel::TravelState;

/// Takes step after step for as long as the calling scene is on stage and a switch is on.
pub fn roam() {
    let travel = TravelState::get();
    let navigation = Navigation::get();
    let autoplay = AutoplayState::get();
    let game = autoplay.game;
    let is_free = Memo::new(move |_| {
        autoplay.engaged.get()
            && !travel.is_under_way()
            // A Devour is refused during a battle.
            && navigation.devouring.read().is_none()
            // A battle would change the party under the search, and travel the floor.
            && navigation.scouting.read().is_none()
            // No run's door opens during a battle.
            && !matches!(navigation.window.get(), Some(WindowId::Runs(_)))
            && !game.connection.is_offline()
            && game.connection.halt().is_none()
    });
    Effect::new(move || {
        if autoplay.engaged.get() && navigation.devouring.read().is_some() {
            game.shell.notify("Autoplay waits until the Devour window is closed.");
        }
    });
    // A reason for waiting is stale once a battle begins.
    on_cleanup(move || {
        if autoplay.engaged.get_untracked() {
            autoplay.remark.set(None);
        }
    });
    Effect::new(move || {
        autoplay.target.set(None);
        if is_free.get() {
            spawn_local_scoped_with_cancellation(async move {
                loop {
                    wait(game.codex.rules.autoplay_rest_millis).await;
                    take_step(autoplay, travel).await;
                }
            });
        }
    });
}

/// Doors are opened by `act`, which outlives the scene and ignores a repeat while one is on its way.
async fn take_step(autoplay: AutoplayState, travel: TravelState) {
    let game = autoplay.game;
    let step = autoplay.next_step();
    let remark = remark(step);
    let is_stuck = matches!(step, Step::AwaitPlayer | Step::EndChallenge(None))
        || (matches!(step, Step::EndChallenge(_)) && !autoplay.is_on.get_untracked());
    if let Some(news) = remark.filter(|_| is_stuck && remark != autoplay.remark.get_untracked()) {
        absence::notify(game, &format!("Autoplay stopped. {news}"));
    }
    autoplay.remark.set(remark);
    match step {
        Step::Hunt(spawn) => {
            autoplay.target.set(Some(spawn));
            wait(game.codex.rules.autoplay_aim_millis).await;
            game.act(Engage { spawn });
        }
        Step::Look => game.act(Look {}),
        Step::Advance(to) | Step::Pursue(to) => travel.go(to),
        Step::Retreat(below) => {
            if game.settings.read_untracked().play.auto_advance {
                game.configure(|settings| settings.play.auto_advance = false);
                game.shell.notify("Defeated: autoplay goes down a floor, and Auto-Advance is now off.");
            }
            travel.go(below);
        }
        Step::Challenge if untrack(|| game.shell.is_covered()) => {
            autoplay.remark.set(Some("Autochallenge waits for the window to close."));
        }
        Step::Challenge => game.act(Challenge {}),
        Step::EndChallenge(next) => {
            autoplay.autochallenge.set(None);
            next.into_iter().for_each(|spot| travel.go(spot));
        }
        Step::Stop(Bag::Inventory) => autoplay.stop_because("Autoplay stopped: your inventory is full."),
        Step::Stop(Bag::Souls) => autoplay.stop_because("Autoplay stopped: your soul bag is full."),
        Step::StopForHeld => {
            autoplay.stop_because("Autoplay stopped: too many protected things wait for room in your bags.");
        }
        // A round's orders are given by the battle scene, which takes the floor's place.
        Step::Round { .. } | Step::AwaitSpawn(_) | Step::AwaitBoss | Step::AwaitPlayer => {}
    }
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
