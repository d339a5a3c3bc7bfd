//! Beginning a run, answering its offers, and giving it up.

use serde::{Deserialize, Serialize};

use super::battle::open_fight;
use super::{Door, Report};
use crate::account::{Foe, Offer, Purpose, Run, RunEnding};
use crate::bags::require_room_for_loot;
use crate::battle::Fighter;
use crate::codex::{Codex, RunFight, RunParty};
use crate::draft::Draft;
use crate::gear::party;
use crate::refusal::{Refusal, RunError};
use crate::runs::{Choice, Dealer, give_prize, save};
use crate::situation::Situation;
use crate::units::Rarity;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StartRun {
    pub mode: String,
    /// It pays nothing, and leaves the paid run unused.
    #[serde(default)]
    pub practice: bool,
}

impl Door for StartRun {
    /// The player's own party, unless one is to be drafted.
    type Verdict = Option<[Fighter; 3]>;

    fn judge(&self, situation: Situation) -> Result<Self::Verdict, Refusal> {
        let Situation { codex, account, .. } = situation;
        let mode =
            codex.run_mode(&self.mode).filter(|mode| !mode.fights.is_empty()).ok_or(RunError::NoSuchMode)?;
        mode.require_open(situation)?;
        situation.require_peace()?;
        match (self.practice, mode.has_paid_run_left(situation)) {
            _ if account.runs.under_way().is_some() => Err(RunError::UnderWay.into()),
            (false, false) => Err(RunError::PaidRunUsed.into()),
            // Practice would show the day's offers.
            (true, true) if mode.row.ranked => Err(RunError::RankedFirst.into()),
            _ if mode.row.party == RunParty::Own => Ok(Some(party(codex, account)?.0)),
            _ => Ok(None),
        }
    }

    fn commit(&self, party: Self::Verdict, draft: &mut Draft) -> Result<Report, Refusal> {
        let codex = draft.codex;
        let mode = codex.run_mode(&self.mode).ok_or(RunError::NoSuchMode)?;
        let (now, period) = (draft.now(), mode.period(draft.now()));
        let run = Run::begin(Dealer { codex, mode, key: draft.runs_key(), period }, party, !self.practice)?;
        draft.edit_runs(|runs| {
            runs.paid.extend(run.is_paid.then(|| (run.mode.clone(), now)));
            runs.latest = Some(run);
        });
        Ok(Report::Done)
    }
}

/// Answers the run's offer. A path begins its fight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PickInRun {
    pub step: u32,
    #[serde(flatten)]
    pub choice: Choice,
}

impl Door for PickInRun {
    /// The run with the choice taken, before its next offer is dealt.
    type Verdict = Run;

    fn judge(&self, situation: Situation) -> Result<Run, Refusal> {
        let mut run = run_between_fights(situation)?.clone();
        if self.step != run.step {
            return Err(RunError::StalePick { current: run.step }.into());
        }
        run.take(self.choice)?;
        if matches!(run.offer, Offer::Paths(_)) {
            if next_fight(situation.codex, &run).is_some_and(|fight| run.is_paid && fight.pays_things()) {
                require_room_for_loot(situation.codex, situation.account)?;
            }
            situation.require_rest()?;
        }
        Ok(run)
    }

    fn commit(&self, mut run: Run, draft: &mut Draft) -> Result<Report, Refusal> {
        let option = self.choice.option;
        if let Some(path) = run.path(option) {
            let lineup = run.lineup(draft.codex, path).ok_or(RunError::NoRun)?;
            let foes = path.foes.each_ref().map(|fighter| foe(draft.codex, fighter));
            open_fight(draft, lineup, Purpose::Run { path: option }, foes, Vec::new());
            return Ok(Report::Done);
        }
        take_prize(draft, &mut run, option)?;
        save(draft, run, true).map(|()| Report::Done)
    }
}

/// Ends the run between fights. In a fight, [`Forfeit`](super::Forfeit) does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QuitRun {}

impl Door for QuitRun {
    type Verdict = Run;

    fn judge(&self, situation: Situation) -> Result<Run, Refusal> {
        run_between_fights(situation).cloned()
    }

    fn commit(&self, mut run: Run, draft: &mut Draft) -> Result<Report, Refusal> {
        // A prize that was won is not lost for want of choosing it.
        take_prize(draft, &mut run, 0)?;
        if next_fight(draft.codex, &run).is_none() {
            // Every fight is won, so the next offer is the run's end.
            return save(draft, run, true).map(|()| Report::Done);
        }
        run.put_forward(Offer::Over(RunEnding::GaveUp));
        save(draft, run, false).map(|()| Report::Done)
    }
}

fn next_fight<'a>(codex: &'a Codex, run: &Run) -> Option<&'a RunFight> {
    codex.run_mode(&run.mode)?.fights.get(run.score.wins as usize)
}

fn run_between_fights(situation: Situation<'_>) -> Result<&Run, Refusal> {
    let run = situation.account.runs.under_way().ok_or(RunError::NoRun)?;
    situation.require_peace().map(|()| run)
}

/// Does nothing unless prizes are on offer.
fn take_prize(draft: &mut Draft, run: &mut Run, option: u8) -> Result<(), Refusal> {
    let Offer::Prizes(prizes) = &run.offer else { return Ok(()) };
    let prize = prizes.get(usize::from(option)).ok_or(RunError::NoSuchOption)?.clone();
    give_prize(draft, run, prize).map(drop)
}

fn foe(codex: &Codex, fighter: &Fighter) -> Foe {
    let form = fighter.figure.form();
    let rarity = form.and_then(|form| codex.roster.form(form)).map_or(Rarity::Ssr, |form| form.rarity);
    Foe { level: fighter.level, rarity, form }
}
