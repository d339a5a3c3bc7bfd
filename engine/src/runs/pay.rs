//! The end of a run's fight, and what a paid run gives the account.

use serde::{Deserialize, Serialize};

use super::Dealer;
use crate::account::{Egg, Kind, Offer, Run, RunEnding};
use crate::achievements::tally;
use crate::bags::{Source, Spoil, stow};
use crate::battle::{Battle, Side};
use crate::codex::{Boss, Codex, RunFight, RunMode, RunPrize};
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::tower::{boss_drops, boss_piece, egg_grade, expected_yield};
use crate::units::{Currency, Floor, LineId, Stage, round};

/// How a run's fight ended.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    pub won: bool,
    pub scrap: u32,
    pub spoils: Vec<Spoil>,
}

impl RunFight {
    pub(crate) fn pays_things(&self) -> bool {
        self.prize.is_some() || self.pieces.is_some()
    }
}

/// Settles the fight on that path of the account's run.
pub(crate) fn conclude(draft: &mut Draft, path: u8, battle: &Battle) -> Result<RunResult, Refusal> {
    let mut result = RunResult { won: battle.outcome() == Some(Side::Home), ..RunResult::default() };
    // A mended account may have lost the run that its fight belonged to.
    let Some(mut run) = draft.account().runs.latest.clone() else { return Ok(result) };
    let Some(path) = run.path(path).cloned() else { return Ok(result) };
    let mode = draft.codex.run_mode(&run.mode);
    let fight = mode.and_then(|mode| mode.fights.get(run.score.wins as usize));
    let mut choices = Vec::new();
    if run.settle(&path, battle)
        && run.is_paid
        && let Some((mode, fight)) = mode.zip(fight)
    {
        result.scrap = scrap_for(draft.codex, fight, draft.account().climb.best);
        run.scrap = run.scrap.saturating_add(result.scrap);
        draft.pay(Currency::Scrap, result.scrap.into())?;
        let mut loot = loot(draft, mode, fight);
        choices = prize_choices(draft, &run, fight);
        if choices.len() == 1 {
            loot.append(&mut choices);
        }
        result.spoils =
            loot.into_iter().map(|prize| give_prize(draft, &mut run, prize)).collect::<Result<_, _>>()?;
    }
    let deals = result.won && choices.is_empty();
    if !choices.is_empty() {
        run.put_forward(Offer::Prizes(choices));
    }
    save(draft, run, deals).map(|()| result)
}

/// Stores the run, after dealing its next offer if that is asked for.
pub(crate) fn save(draft: &mut Draft, mut run: Run, deals: bool) -> Result<(), Refusal> {
    let codex = draft.codex;
    let mode = codex.run_mode(&run.mode);
    match mode {
        Some(mode) if deals => run.deal(Dealer { codex, mode, key: draft.runs_key(), period: run.period })?,
        // The codex has lost its mode, so it cannot go on.
        None if deals => run.put_forward(Offer::Over(RunEnding::GaveUp)),
        _ => {}
    }
    let cleared = mode.filter(|_| run.is_paid && run.ending() == Some(RunEnding::Cleared));
    match cleared {
        Some(mode) if mode.row.ranked => tally(draft, |feats| &mut feats.trials, 1),
        Some(mode) if mode.row.after.is_none() => tally(draft, |feats| &mut feats.gauntlets, 1),
        _ => {}
    }
    draft.edit_runs(|runs| {
        let began = cleared.and(runs.paid.get(&run.mode).copied());
        runs.cleared.extend(began.map(|began| (run.mode.clone(), began)));
        runs.latest = Some(run);
    });
    Ok(())
}

pub(crate) fn give_prize(draft: &mut Draft, run: &mut Run, prize: Kind) -> Result<Spoil, Refusal> {
    run.prizes.push(prize.clone());
    stow(draft, prize, Source::Run)
}

/// What a win of this fight pays a player of that best floor.
pub fn scrap_for(codex: &Codex, fight: &RunFight, best: Floor) -> u32 {
    let worth =
        |battles: u16| round(expected_yield(codex, best, Currency::Scrap) * f64::from(battles)).max(1);
    fight.scrap.unwrap_or(0).saturating_add(fight.scrap_battles.map_or(0, worth))
}

/// The boss whose loot a mode pays: the last below the floor that opens it.
pub fn loot_boss<'a>(codex: &'a Codex, mode: &RunMode) -> Option<&'a Boss> {
    codex.bosses.iter().rfind(|boss| boss.row.floor < mode.row.best_floor).or(codex.bosses.first())
}

/// The prizes that are rolled.
fn loot(draft: &mut Draft, mode: &RunMode, fight: &RunFight) -> Vec<Kind> {
    let codex = draft.codex;
    let Some(boss) = loot_boss(codex, mode) else { return Vec::new() };
    let mut loot = match fight.prize {
        Some(RunPrize::BossLoot) => boss_drops(codex, boss, &mut draft.dice),
        Some(RunPrize::MutantEgg) => {
            let line = draft.dice.pick(codex.roster.lines()).map(|line| line.id);
            eggs(draft, line).into_iter().map(|egg| Kind::Egg(Egg { mutant: true, ..egg })).collect()
        }
        Some(RunPrize::Egg | RunPrize::Key) | None => Vec::new(),
    };
    loot.extend((0..fight.pieces.unwrap_or(0)).filter_map(|_| boss_piece(codex, boss, &mut draft.dice)));
    loot
}

/// The prizes of which the player takes one.
fn prize_choices(draft: &mut Draft, run: &Run, fight: &RunFight) -> Vec<Kind> {
    match fight.prize {
        Some(RunPrize::Egg) => eggs(draft, run.lines.iter().copied()).into_iter().map(Kind::Egg).collect(),
        Some(RunPrize::Key) => {
            let dens = || draft.codex.bosses.iter().map(|boss| boss.row.floor);
            let unbeaten = dens().find(|&den| !draft.account().climb.has_cleared(den));
            dens().filter(|&den| unbeaten.is_none_or(|lowest| den == lowest)).map(Kind::key_to).collect()
        }
        Some(RunPrize::BossLoot | RunPrize::MutantEgg) | None => Vec::new(),
    }
}

/// All of one grade, rolled as the best floor's drops are.
fn eggs(draft: &mut Draft, lines: impl IntoIterator<Item = LineId>) -> Vec<Egg> {
    let grade = egg_grade(draft.codex, draft.account().climb.best, &mut draft.dice);
    lines.into_iter().map(|line| Egg::new(line.form(Stage::MIN), grade)).collect()
}
