//! Shows a round's events one after another.

use std::ops::Range;
use std::time::Duration;

use engine::battle::{ChipId, Event, Harm, Lineup, Loss, Seat, Skip, Status, Transcript};
use engine::codex::{Colour, Cue, Flourish};
use engine::recording::Turn;
use engine::replay::BoardState;
use leptos::prelude::*;

use super::BattleState;
use super::action::{self, Reach};
use super::board::Board;
use super::effects::MoveEffect;
use crate::sound;
use crate::ui::format;

// How long each kind of event holds the stage. The style sheet's animations are cut to these.
const IMPACT: Duration = Duration::from_millis(300);
const NEXT_HIT: Duration = Duration::from_millis(120);
const NEXT_TARGET: Duration = Duration::from_millis(40);
const ASIDE: Duration = Duration::from_millis(160);
const FALL: Duration = Duration::from_millis(550);
const BETWEEN_ACTIONS: Duration = Duration::from_millis(140);

/// A hit that takes this share of a unit's health shakes the screen.
const HEAVY_SHARE: f64 = 1.0 / 3.0;

/// Plays a round that the server has accepted. Were it refused here, the next door would resynchronise.
pub(super) async fn show_round(scene: BattleState, turn: &Turn) {
    let (mut after, mut transcript) = (scene.battle.get_untracked(), Transcript::default());
    if turn.play(&mut after, &mut transcript).is_err() {
        return;
    }
    scene.note_turn(*turn);
    scene.board.log.update(|log| log.push(Vec::new()));
    for action in transcript.actions() {
        show_action(scene, after.lineup(), &transcript, action).await;
    }
    scene.board.settle(&BoardState::of(&after));
    scene.stand_at(after);
}

pub(super) async fn show_action(
    scene: BattleState,
    lineup: &Lineup,
    round: &Transcript,
    indices: Range<usize>,
) {
    let action = &round.events[indices.clone()];
    scene.announce_action(action, lineup);
    for (moment, index) in indices.enumerate() {
        if let Some(lines) = scene.board.log.write().last_mut() {
            lines.extend(round.line(index, lineup));
        }
        let hold = show(scene, lineup, action, moment).await;
        if !hold.is_zero() {
            scene.pause(hold).await;
        }
    }
    scene.pause(BETWEEN_ACTIONS).await;
}

/// Draws one event of an action, and answers how long to dwell on it.
async fn show(scene: BattleState, lineup: &Lineup, action: &[Event], moment: usize) -> Duration {
    let board = scene.board;
    let say = |seat, text: &str, class, hold| {
        board.unit(seat).float(text, None, class);
        hold
    };
    match action[moment] {
        Event::Acted { user, used, target } => {
            action::begin(scene, lineup, user, used, Reach::Aimed(target)).await;
            Duration::ZERO
        }
        Event::Echoed { user, used } => {
            action::begin(scene, lineup, user, used, Reach::Echo).await;
            Duration::ZERO
        }
        Event::Skipped { seat, cause } => match cause {
            Skip::Bound => say(seat, "Bound", "note", IMPACT),
            Skip::Waiting => say(seat, "Waits", "note", IMPACT),
            Skip::NoTarget => say(seat, "No target", "note", IMPACT),
        },
        Event::Damaged { seat, by, harm: Harm::Hit { weak }, amount, hp } => {
            board.unit(seat).wound(hp, tint(scene, lineup, action));
            scene.flourish(Flourish::Hit, by, seat);
            sound::effect(Cue::Hit);
            if f64::from(amount) >= HEAVY_SHARE * f64::from(lineup.fighter(seat).max_hp) {
                board.shake();
            }
            tally(board, seat, weak, action.split_at(moment + 1))
        }
        Event::Damaged { seat, harm, amount, hp, .. } => {
            board.unit(seat).wound(hp, None);
            sound::effect(Cue::Hit);
            say(
                seat,
                &format::stat(amount),
                if matches!(harm, Harm::Tick(_)) { "tick" } else { "graze" },
                IMPACT,
            )
        }
        Event::Healed { seat, amount, hp } => {
            board.unit(seat).hp.set(hp);
            say(seat, &format!("+{}", format::stat(amount)), "heal", IMPACT)
        }
        Event::StatusGained { seat, status } if !action[moment].repeats(&action[..moment], lineup) => {
            set_chip(board, lineup, seat, &status);
            say(
                seat,
                &format!("+{}", status.label(lineup)),
                if status.hostile { "curse" } else { "boon" },
                ASIDE,
            )
        }
        Event::StatusGained { seat, status } | Event::StatusChanged { seat, status } => {
            set_chip(board, lineup, seat, &status);
            Duration::ZERO
        }
        Event::StatusLost { seat, status, cause } => {
            board.unit(seat).chips.update(|chips| chips.retain(|chip| chip.id != ChipId::Status(status.key)));
            match cause {
                Loss::Expired | Loss::Spent => Duration::ZERO,
                _ => say(seat, &format!("−{}", status.label(lineup)), "note", ASIDE),
            }
        }
        Event::Empowered { seat, attack } => say(seat, &format!("{attack:+} Attack"), "boon", ASIDE),
        Event::Survived { seat } => say(seat, "Endures", "boon", IMPACT),
        Event::Downed { seat } => {
            board.unit(seat).chips.set(Vec::new());
            scene.flourish(Flourish::Fall, seat, seat);
            sound::effect(Cue::Fall);
            say(seat, "KO", "ko", FALL)
        }
        Event::Revived { seat, hp } => {
            board.unit(seat).hp.set(hp);
            scene.flourish(Flourish::Omen, seat, seat);
            sound::cry_of(&lineup.fighter(seat).figure);
            say(seat, "Rises", "heal", FALL)
        }
        Event::Signature { boss, .. } => {
            match untrack(|| scene.signature_look(boss)) {
                // A signature that answers every hit is drawn once, or it would hide the boss.
                _ if action[..moment].iter().any(|event| matches!(event, Event::Signature { .. })) => {}
                Some(look) => board.flare(MoveEffect::on_itself(look, boss)),
                None => scene.flourish(Flourish::Omen, boss, boss),
            }
            say(boss, lineup.fighter(boss).signature.as_ref().map_or("", |(title, _)| title), "omen", FALL)
        }
        Event::Ended { .. } => IMPACT,
    }
}

/// The colour of the move that an action opens with.
fn tint(scene: BattleState, lineup: &Lineup, action: &[Event]) -> Option<Colour> {
    let Event::Acted { used, .. } = action.first()? else { return None };
    lineup.move_at(*used).map(|used| untrack(|| scene.look(used)).colour)
}

/// Floats the latest hit on `seat`, and after the last of several, their total.
fn tally(board: Board, seat: Seat, weak: bool, (shown, coming): (&[Event], &[Event])) -> Duration {
    let hit = |event: &Event| match *event {
        Event::Damaged { seat, harm: Harm::Hit { .. }, amount, .. } => Some((seat, amount)),
        _ => None,
    };
    let landed: Vec<u32> =
        shown.iter().filter_map(hit).filter(|hit| hit.0 == seat).map(|hit| hit.1).collect();
    let next = coming.iter().find_map(hit).map(|(seat, _)| seat);
    let (unit, is_last) = (board.unit(seat), next != Some(seat));
    if let Some(&latest) = landed.last().filter(|_| landed.len() > 1 || !is_last) {
        unit.float(format::stat(latest), None, "graze");
    }
    if !is_last {
        return NEXT_HIT;
    }
    let total = format::stat(landed.iter().fold(0, |sum, &amount| amount.saturating_add(sum)));
    let tags =
        [(landed.len() > 1).then(|| format!("IN {} HITS", landed.len())), weak.then(|| "WEAK".to_owned())];
    unit.float(total, tags.into_iter().flatten().reduce(|hits, weak| format!("{hits} · {weak}")), "hit");
    if next.is_some() { NEXT_TARGET } else { IMPACT }
}

fn set_chip(board: Board, lineup: &Lineup, seat: Seat, status: &Status) {
    let chip = status.chip(lineup);
    board.unit(seat).chips.update(|chips| match chips.iter_mut().find(|shown| shown.id == chip.id) {
        Some(shown) => *shown = chip,
        None => chips.push(chip),
    });
}
