//! The records of runs and draft duels.

use engine::account::Account;
use engine::battle::{Fighter, Figure};
use engine::codex::DUEL;
use engine::door::Report;
use engine::units::FormId;

use crate::event::{Ending, RunFight};

/// The run's fight that is under way, as if it were given up now.
pub(crate) fn begun(account: &Account) -> Option<RunFight> {
    let (fight, (run, path)) = account.fight.as_ref().zip(account.run_fight())?;
    Some(RunFight {
        run: run.mode.clone(),
        paid: run.is_paid,
        fight: run.score.wins + 1,
        elite: path.elite.is_some(),
        relics: run.relics.iter().map(|relic| relic.id.clone()).collect(),
        ..fought_by(&fight.lineup.teams[0], account.rounds.len(), Ending::Forfeit)
    })
}

/// `None` unless the door that made this report ended the fight.
pub(crate) fn ended(begun: RunFight, report: &Report) -> Option<RunFight> {
    match report {
        Report::Round { conclusion: Some(conclusion), .. } => {
            Some(RunFight { result: ending(conclusion.is_won()), turns: begun.turns + 1, ..begun })
        }
        Report::Forfeited(_) => Some(begun),
        _ => None,
    }
}

pub(crate) fn draft_duel(party: &[Fighter; 3], rounds: usize, won: bool) -> RunFight {
    RunFight { run: DUEL.to_owned(), ..fought_by(party, rounds, ending(won)) }
}

fn ending(won: bool) -> Ending {
    if won { Ending::Win } else { Ending::Loss }
}

fn fought_by(party: &[Fighter; 3], rounds: usize, result: Ending) -> RunFight {
    RunFight {
        run: String::new(),
        paid: false,
        fight: 1,
        elite: false,
        result,
        turns: rounds as u32,
        hero: if let Figure::Hero { class, .. } = party[0].figure { Some(class) } else { None },
        party: forms(party),
        relics: Vec::new(),
    }
}

pub(crate) fn forms(team: &[Fighter; 3]) -> Vec<FormId> {
    team.iter().filter_map(|fighter| fighter.figure.form()).collect()
}
