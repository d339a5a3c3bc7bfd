use engine::account::{Offer, Run, RunEnding};
use engine::door::{PickInRun, QuitRun, StartRun};
use engine::runs::Choice;

use super::{Arguments, Checked, Opened};

impl Checked for StartRun {
    const WEIGHT: f64 = 0.5;

    fn invent(any: &mut Arguments) -> Self {
        Self {
            mode: any.one_of(["trial", "gauntlet_1", "gauntlet_5", "duel", ""]).into(),
            practice: any.coin(),
        }
    }

    fn verify(&self, party: Self::Verdict, opened: Opened) {
        let run = opened.after.runs.under_way().unwrap();
        assert_eq!((&run.mode, run.is_paid), (&self.mode, !self.practice));
        assert!(run.party.iter().map(|member| &member.fighter).eq(party.iter().flatten()));
        opened.assert_gains([]);
    }
}

impl Checked for PickInRun {
    const WEIGHT: f64 = 2.0;

    fn invent(any: &mut Arguments) -> Self {
        let run = any.situation.account.runs.under_way();
        let sensible = run.and_then(|run| any.dice.pick(&run.choices()).copied());
        let wild = [(0, None), (1, Some(0)), (2, Some(9)), (200, None)]
            .map(|(option, target)| Choice { option, target });
        Self { step: any.mostly(run.map(|run| run.step), 0..9), choice: any.mostly(sensible, wild) }
    }

    fn verify(&self, taken: Run, opened: Opened) {
        let run = opened.after.runs.latest.as_ref().unwrap();
        assert_eq!((&run.party, &run.relics), (&taken.party, &taken.relics));
        assert_eq!(opened.after.run_fight().is_some(), matches!(taken.offer, Offer::Paths(_)));
        opened.assert_gains([]);
    }
}

impl Checked for QuitRun {
    const WEIGHT: f64 = 0.1;

    fn invent(_: &mut Arguments) -> Self {
        Self {}
    }

    fn verify(&self, _: Run, opened: Opened) {
        let run = opened.after.runs.latest.as_ref().unwrap();
        let is_won = run.score.wins as usize == opened.codex.run_mode(&run.mode).unwrap().fights.len();
        assert_eq!(run.ending(), Some(if is_won { RunEnding::Cleared } else { RunEnding::GaveUp }));
    }
}
