//! Autoplay's switches and tally. `engine::autoplay` decides; the floor and the battle carry it out.

mod hud;
mod roam;

use std::time::Duration;

use engine::account::{Bag, Spot};
use engine::autoplay::{Errand, Tally};
use engine::tower::Conclusion;
use engine::units::System;
pub use hud::{Autochallenge, AutoplayHud};
use leptos::prelude::*;
pub use roam::roam;

use crate::state::{Game, LastingMemo, LastingSignal, sleep};

/// Where the switches wait out a reload that the player did not ask for.
const NOTE: &str = "autoplay";

#[derive(Clone, Copy)]
pub struct Pilot {
    game: Game,
    autoplay: LastingSignal<bool>,
    /// The den in which Autochallenge Boss was switched on. It is on while the player stays there.
    autochallenge: LastingSignal<Option<Spot>>,
    /// Whether either switch is on, so that battles play themselves.
    pub engaged: LastingMemo<bool>,
    /// The spawn that is about to be attacked.
    pub quarry: LastingSignal<Option<u32>>,
    defeated_on: StoredValue<Option<Spot>>,
    tally: LastingSignal<Option<Tally>>,
    /// Why the run is waiting, or why it ended by itself.
    remark: LastingSignal<Option<&'static str>>,
}

impl Pilot {
    pub fn provide(game: Game) {
        let (autoplay, autochallenge, tally) = take_note().unwrap_or_default();
        let (autoplay, autochallenge) = (LastingSignal::new(autoplay), LastingSignal::new(autochallenge));
        let remark = LastingSignal::new(None);
        let spot = game.select(|account| account.climb.spot);
        Effect::new(move || {
            if autochallenge.get().is_some_and(|den| den != spot.get()) {
                autochallenge.set(None);
                remark.set(None);
            }
        });
        provide_context(Self {
            game,
            autoplay,
            autochallenge,
            engaged: Memo::new(move |_| autoplay.get() || autochallenge.read().is_some()).into(),
            quarry: LastingSignal::new(None),
            defeated_on: StoredValue::new(None),
            tally: LastingSignal::new(tally),
            remark,
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// The AUTOPLAY button. Switching off takes back all control, so Autochallenge goes off too.
    pub fn toggle(self) {
        if let Some(lock) = self.game.lock_on(System::Autoplay) {
            self.game.shell.notify(lock);
        } else if self.engaged.get_untracked() {
            self.stop(None);
        } else {
            self.begin_run();
            self.autoplay.set(true);
        }
    }

    fn toggle_autochallenge(self) {
        if self.autochallenge.get_untracked().is_some() {
            self.autochallenge.set(None);
            self.remark.set(None);
        } else {
            self.begin_run();
            self.autochallenge.set(Some(self.spot()));
        }
    }

    fn begin_run(self) {
        if !self.engaged.get_untracked() {
            self.tally.set(Some(Tally::begin(self.game.link.now())));
            self.defeated_on.set_value(None);
            self.remark.set(None);
        }
    }

    fn stop(self, remark: Option<&'static str>) {
        self.autoplay.set(false);
        self.autochallenge.set(None);
        self.remark.set(remark);
    }

    fn stop_for(self, full: Bag) {
        let remark = match full {
            Bag::Inventory => "Autoplay stopped: your inventory is full.",
            Bag::Souls => "Autoplay stopped: your soul bag is full.",
        };
        self.game.shell.notify(remark);
        self.stop(Some(remark));
    }

    /// Takes note of a battle that has just been shown to its end.
    pub fn count(self, conclusion: &Conclusion) {
        if !self.engaged.get_untracked() {
            return;
        }
        self.defeated_on.set_value(matches!(conclusion, Conclusion::Defeat { .. }).then(|| self.spot()));
        if let Some(tally) = self.tally.write().as_mut() {
            tally.count(conclusion, self.game.link.now());
        }
    }

    fn errand(self) -> Errand {
        Errand {
            autochallenge: self.autochallenge.get_untracked().is_some(),
            defeated: self.defeated_on.get_value() == Some(self.spot()),
        }
    }

    fn spot(self) -> Spot {
        self.game.account.read_untracked().climb.spot
    }

    /// Lets the next load of this tab carry on with the run.
    pub fn leave_note(self) {
        let note =
            (self.autoplay.get_untracked(), self.autochallenge.get_untracked(), self.tally.get_untracked());
        if let (Ok(Some(storage)), Ok(note)) = (window().session_storage(), serde_json::to_string(&note)) {
            storage.set_item(NOTE, &note).ok();
        }
    }
}

fn take_note() -> Option<(bool, Option<Spot>, Option<Tally>)> {
    let storage = window().session_storage().ok()??;
    let note = storage.get_item(NOTE).ok()??;
    storage.remove_item(NOTE).ok()?;
    serde_json::from_str(&note).ok()
}

/// Sleeps for one of the codex's waits.
pub async fn wait(millis: u32) {
    sleep(Duration::from_millis(millis.into())).await;
}
