//! Autoplay's switches, tally and findings. `engine::autoplay` decides; the floor and the battle carry it out.

mod absence;
mod hud;
mod roam;
mod strip;

use std::time::Duration;

use engine::account::{Kind, Spot};
use engine::autoplay::{Findings, Run, Step, Tally};
use engine::breeding::Laid;
use engine::conclusion::Conclusion;
use engine::dice::{Dice, Seed};
use engine::units::System;
pub use hud::{Autochallenge, AutoplayHud, RunAutoplay};
use leptos::prelude::*;
pub use roam::roam;
pub use strip::{Strip, StripButton};

use crate::browser::{LastingMemo, LastingSignal, random, sleep};
use crate::session::Game;
use crate::storage::Stored;
use crate::ui::Looks;

#[derive(Clone, Copy)]
pub struct AutoplayState {
    game: Game,
    is_on: LastingSignal<bool>,
    /// The den in which Autochallenge Boss was switched on. It is on while the player stays there.
    autochallenge: LastingSignal<Option<Spot>>,
    /// Whether either switch is on, so that battles play themselves.
    pub engaged: LastingMemo<bool>,
    /// Whether the fights of a run play themselves. The switches of the tower have no say there.
    pub plays_runs: LastingSignal<bool>,
    /// The spawn that is about to be attacked.
    pub target: LastingSignal<Option<u32>>,
    run: StoredValue<Run>,
    /// Of the run under way, or of the last until it is dismissed.
    tally: LastingSignal<Option<Tally>>,
    /// Since the player last closed the report. There are none until a run begins.
    pub findings: LastingSignal<Option<Findings>>,
    /// Why the run is waiting, or why it ended by itself.
    remark: LastingSignal<Option<&'static str>>,
}

impl AutoplayState {
    pub fn provide(game: Game) {
        // After a reset, the same name may belong to a character without autoplay.
        let saved = untrack(|| {
            Stored::Autoplay.load(&game.account.read()).filter(|_| game.lock_on(System::Autoplay).is_none())
        });
        let (is_on, autochallenge, tally): (bool, Option<Spot>, Option<Tally>) = saved.unwrap_or_default();
        let (is_on, autochallenge) = (LastingSignal::new(is_on), LastingSignal::new(autochallenge));
        let (tally, remark) = (LastingSignal::new(tally), LastingSignal::new(None));
        Effect::new(move || {
            Stored::Autoplay
                .save(&game.account.read_untracked(), &(is_on.get(), autochallenge.get(), tally.get()));
        });
        let findings = LastingSignal::new(Stored::Findings.load(&game.account.read_untracked()).flatten());
        Effect::new(move || Stored::Findings.save(&game.account.read_untracked(), &*findings.read()));
        let spot = game.select(|account| account.climb.spot);
        Effect::new(move || {
            if autochallenge.get().is_some_and(|den| den != spot.get()) {
                autochallenge.set(None);
                remark.set(None);
            }
        });
        let autoplay = Self {
            game,
            is_on,
            autochallenge,
            engaged: Memo::new(move |_| is_on.get() || autochallenge.read().is_some()).into(),
            plays_runs: LastingSignal::new(false),
            target: LastingSignal::new(None),
            run: StoredValue::default(),
            tally,
            findings,
            remark,
        };
        provide_context(autoplay);
        absence::watch(autoplay);
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// In the tower, or in a run's fight.
    pub fn is_running(self) -> bool {
        self.engaged.get() || (self.plays_runs.get() && self.game.account.read().run_fight().is_some())
    }

    /// The AUTOPLAY button. Switching off takes back all control, so Autochallenge goes off too.
    pub fn toggle(self) {
        if let Some(lock) = self.game.lock_on(System::Autoplay) {
            self.game.shell.notify(lock);
        } else if self.engaged.get_untracked() {
            self.stop(None);
        } else {
            self.begin_run();
            self.is_on.set(true);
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
            self.tally.set(Some(Tally::begin(self.game.connection.now())));
            self.findings
                .write()
                .get_or_insert_with(|| self.fresh_findings())
                .resume(&self.game.account.read_untracked());
            self.run.set_value(Run::default());
            self.remark.set(None);
        }
    }

    fn fresh_findings(self) -> Findings {
        Findings::begin(&self.game.account.read_untracked(), self.game.connection.now())
    }

    /// The player has read the report.
    pub fn clear_findings(self) {
        self.findings.set(self.engaged.get_untracked().then(|| self.fresh_findings()));
    }

    pub fn stop(self, remark: Option<&'static str>) {
        self.is_on.set(false);
        self.autochallenge.set(None);
        self.remark.set(remark);
    }

    fn stop_because(self, remark: &'static str) {
        self.game.shell.notify(remark);
        absence::notify(self.game, remark);
        self.stop(Some(remark));
    }

    /// Takes note of a battle that has just been shown to its end.
    pub fn count(self, conclusion: &Conclusion) {
        if !self.engaged.get_untracked() || matches!(conclusion, Conclusion::Run(_)) {
            return;
        }
        self.run.write_value().note(conclusion, self.spot());
        if let Some(tally) = self.tally.write().as_mut() {
            tally.count(conclusion, self.game.connection.now());
        }
        let (codex, account) = (self.game.codex, self.game.account.read_untracked());
        for egg in self
            .findings
            .write()
            .get_or_insert_with(|| self.fresh_findings())
            .count(codex, &account, conclusion)
        {
            absence::notify(
                self.game,
                &format!("Found a wanted egg: {}.", Looks::of(codex, &Kind::Egg(egg)).graded_name()),
            );
        }
    }

    pub fn count_laid(self, laid: &[Laid]) {
        if let Some(findings) = self.findings.write().as_mut().filter(|_| self.engaged.get_untracked()) {
            findings.count_laid(laid);
        }
    }

    fn next_step(self) -> Step {
        let mut run = self.run.write_value();
        run.autochallenge = self.autochallenge.get_untracked().is_some();
        run.next_step(self.game.situation(&self.game.account.read_untracked()), &mut dice())
    }

    fn spot(self) -> Spot {
        self.game.account.read_untracked().climb.spot
    }
}

/// Sleeps for one of the codex's waits.
pub async fn wait(millis: u32) {
    sleep(Duration::from_millis(millis.into())).await;
}

/// For autoplay's own choices, which the player could as well have made.
pub fn dice() -> Dice {
    Dice::new(Seed(random().to_bits()))
}
