//! The planner's picks. Each option is tried in the same imagined futures, which know nothing of the real one.

use std::sync::Arc;

use engine::account::{Offer, Run};
use engine::battle::{Autoplay, Battle, Fighter, Side};
use engine::codex::{Codex, RunMode};
use engine::dice::{Dice, Seed};
use engine::pvp::arena_lineup;
use engine::refusal::Refusal;
use engine::runs::{Choice, PARTY_SIZE};

use super::{Player, imagined_dealer};
use crate::best::best;

const FUTURES: usize = 24;

/// `None` once the run is over.
pub(super) fn plan(
    run: &Run,
    codex: &Codex,
    mode: &RunMode,
    dice: &mut Dice,
) -> Result<Option<Choice>, Refusal> {
    let futures: [Seed; FUTURES] = std::array::from_fn(|_| dice.seed());
    let valued = |choice| {
        let outcomes =
            futures.iter().map(|&seed| outcome(run.clone(), choice, codex, mode, &mut Dice::new(seed)));
        Ok((outcomes.sum::<Result<f64, Refusal>>()?, choice))
    };
    Ok(best(run.choices().into_iter().map(valued).collect::<Result<Vec<_>, Refusal>>()?, f64::NEG_INFINITY))
}

/// How far the run gets after this choice, on autoplay and by a rule of thumb.
fn outcome(
    mut run: Run,
    choice: Choice,
    codex: &Codex,
    mode: &RunMode,
    dice: &mut Dice,
) -> Result<f64, Refusal> {
    let (dealer, autoplay) = (imagined_dealer(codex, mode, dice), Player::Autoplay(Autoplay::default()));
    let mut next = Some(choice);
    while let Some(choice) = next {
        autoplay.answer(&mut run, choice, dealer, dice)?;
        next = rule_of_thumb(&run);
    }
    let health: f64 = run.party.iter().map(|member| member.health).sum();
    Ok(f64::from(run.score.wins) + health)
}

/// The first option, but the last reward, which mends, once half of the party's health is gone.
fn rule_of_thumb(run: &Run) -> Option<Choice> {
    let health: f64 = run.party.iter().map(|member| member.health).sum();
    let mends = matches!(run.offer, Offer::Rewards(_)) && health < PARTY_SIZE as f64 / 2.0;
    let choices = run.choices();
    if mends { choices.last() } else { choices.first() }.copied()
}

/// The option of a duel's draft that does best against imagined rivals, with imagined partners.
pub fn plan_duel_pick(
    codex: &Codex,
    mode: &RunMode,
    party: &[Fighter],
    offer: &[Fighter],
    dice: &mut Dice,
) -> usize {
    let mut margins = vec![0.0; offer.len()];
    for _ in 0..FUTURES {
        let offers = imagined_dealer(codex, mode, dice).draft();
        let mut team = || -> Vec<_> { offers.iter().filter_map(|offer| dice.pick(offer)).cloned().collect() };
        let (partners, rival, seed) = (team(), team(), dice.seed());
        for (margin, fighter) in margins.iter_mut().zip(offer) {
            let own = party.iter().chain([fighter]).chain(partners.iter().skip(party.len() + 1));
            *margin +=
                duel(codex, own.cloned().collect(), rival.clone(), &mut Dice::new(seed)).unwrap_or(0.0);
        }
    }
    best(margins.into_iter().zip(0..), f64::NEG_INFINITY).unwrap_or(0)
}

/// By how much HP the first team ends ahead.
fn duel(codex: &Codex, own: Vec<Fighter>, rival: Vec<Fighter>, dice: &mut Dice) -> Option<f64> {
    let mut battle =
        Battle::new(Arc::new(arena_lineup(codex, [own.try_into().ok()?, rival.try_into().ok()?])));
    battle.play_out(&Autoplay::default(), dice);
    Some(battle.hp_left(Side::Home) - battle.hp_left(Side::Away))
}
