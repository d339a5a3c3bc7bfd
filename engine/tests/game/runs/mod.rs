//! The Daily Trial and the gauntlets, through their doors.

mod gauntlets;
mod offers;
mod tables;
mod trial;

use engine::account::{Offer, Run};
use engine::codex::TRIAL;
use engine::conclusion::Conclusion;
use engine::door::{PickInRun, StartRun};
use engine::refusal::{Refusal, RunError};
use engine::runs::{Choice, RunResult};

use crate::support::{Player, Tables};

/// Every fight of a run is won at once, by anybody.
fn easy() -> Tables {
    let columns = ["HP_Factor", "Attack_Factor"];
    columns.into_iter().fold(Tables::shipped().pushover(), |tables, column| {
        tables.set("run_fights.csv", "*", column, "0.001")
    })
}

fn player_on(tables: &Tables, floor: i64) -> Player {
    let mut player = Player::new(&tables.load());
    player.skip_to(floor);
    player
}

fn start(mode: &str, practice: bool) -> StartRun {
    StartRun { mode: mode.into(), practice }
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(answer: Result<T, Refusal>, reason: RunError) {
    assert_eq!(answer.unwrap_err(), reason.into());
}

impl Player {
    fn run(&self) -> &Run {
        self.account().runs.latest.as_ref().unwrap()
    }

    fn pick(&mut self, option: u8, target: Option<u8>) {
        self.must(PickInRun { step: self.run().step, choice: Choice { option, target } });
    }

    fn draft(&mut self) {
        self.must(start(TRIAL, false));
        (0..3).for_each(|_| self.pick(0, None));
    }

    fn fight_on(&mut self, path: u8) -> RunResult {
        self.pick(path, None);
        let Conclusion::Run(result) = self.finish_battle() else { panic!("it was not a run's fight") };
        result
    }

    /// Takes the first choice of each offer until `is_there`.
    fn run_until(&mut self, is_there: impl Fn(&Run) -> bool) {
        while !is_there(self.run()) {
            let Choice { option, target } = self.run().choices()[0];
            match self.run().offer {
                Offer::Paths(_) => drop(self.fight_on(option)),
                _ => self.pick(option, target),
            }
        }
    }

    fn finish_run(&mut self) {
        self.run_until(|run| run.ending().is_some());
    }

    fn edit_run(&mut self, edit: impl FnOnce(&mut Run)) {
        self.arrange(|account| edit(account.runs.latest.as_mut().unwrap()));
    }
}
