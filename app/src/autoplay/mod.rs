//! Autoplay's switches and tally. `engine::autoplay` decides; the floor and the battle carry it out.

mod hud;
mod roam;

use std::time::Duration;

use engine::account::Spot;
use engine::autoplay::{Errand, Tally};
use engine::tower::Conclusion;
use engine::units::System;
pub use hud::{Autochallenge, AutoplayHud};
use leptos::prelude::*;
pub use roam::roam;

use crate::state::{Game, LastingMemo, LastingSignal, Stored, sleep};

/// The switches and the tally, so that a reload ends no run.
const RUN: Stored = Stored::InTab("autoplay");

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
    /// Of the run under way, or of the last until it is dismissed.
    tally: LastingSignal<Option<Tally>>,
    /// Why the run is waiting, or why it ended by itself.
    remark: LastingSignal<Option<&'static str>>,
}

impl Pilot {
    pub fn provide(game: Game) {
        // After a reset, the same name may belong to a character without autoplay.
        let run =
            untrack(|| RUN.load(&game.account.read()).filter(|_| game.lock_on(System::Autoplay).is_none()));
        let (autoplay, autochallenge, tally): (bool, Option<Spot>, Option<Tally>) = run.unwrap_or_default();
        let (autoplay, autochallenge) = (LastingSignal::new(autoplay), LastingSignal::new(autochallenge));
        let (tally, remark) = (LastingSignal::new(tally), LastingSignal::new(None));
        Effect::new(move || {
            RUN.save(&game.account.read_untracked(), &(autoplay.get(), autochallenge.get(), tally.get()));
        });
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
            tally,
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

    fn stop_because(self, remark: &'static str) {
        self.game.shell.notify(remark);
        self.stop(Some(remark));
    }

    /// Takes note of a battle that has just been shown to its end.
    pub fn count(self, conclusion: &Conclusion) {
        if !self.engaged.get_untracked() {
            return;
        }
        self.defeated_on.set_value(matches!(conclusion, Conclusion::Defeat(_)).then(|| self.spot()));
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
}

/// Sleeps for one of the codex's waits.
pub async fn wait(millis: u32) {
    sleep(Duration::from_millis(millis.into())).await;
}
