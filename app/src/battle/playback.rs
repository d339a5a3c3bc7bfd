//! Shows a round's events one after another.

use std::time::Duration;

use engine::account::PlayedRound;
use engine::battle::{ChipId, Event, Harm, Lineup, Loss, MoveRef, Seat, Skip, Status};
use leptos::prelude::*;

use super::Arena;
use super::board::{Board, events_of, log_line};
use crate::ui::format;

// How long each kind of event holds the stage. The style sheet's animations are cut to these.
const WIND_UP: Duration = Duration::from_millis(380);
const IMPACT: Duration = Duration::from_millis(280);
const ASIDE: Duration = Duration::from_millis(160);
const FALL: Duration = Duration::from_millis(450);
const BETWEEN_ACTIONS: Duration = Duration::from_millis(140);

pub(super) async fn show_round(arena: Arena, played: &PlayedRound) {
    let board = arena.board;
    let mut after = arena.battle.get_untracked();
    let events = events_of(&mut after, played);
    board.log.update(|log| log.push(Vec::new()));
    for event in events {
        if matches!(event, Event::Acted { .. }) && board.caption.read_untracked().is_some() {
            arena.game.pause(BETWEEN_ACTIONS).await;
        }
        if let Some(round) = board.log.write().last_mut() {
            round.extend(log_line(&event, after.lineup()));
        }
        let hold = show(board, after.lineup(), event);
        if !hold.is_zero() {
            arena.game.pause(hold).await;
        }
    }
    arena.game.pause(BETWEEN_ACTIONS).await;
    board.settle(&after);
    arena.battle.set(after);
}

/// Draws one event, and answers how long to dwell on it.
fn show(board: Board, lineup: &Lineup, event: Event) -> Duration {
    let say = |seat, text: &str, class, hold| {
        board.unit(seat).float(text, class);
        hold
    };
    match event {
        Event::Acted { user, used, .. } | Event::Echoed { user, used } => act(board, lineup, user, used),
        Event::Skipped { seat, cause } => match cause {
            Skip::Bound => say(seat, "Bound", "note", IMPACT),
            Skip::Waiting => say(seat, "Waits", "note", IMPACT),
            Skip::NoTarget => say(seat, "No target", "note", IMPACT),
        },
        Event::Damaged { seat, harm, amount, hp, .. } => {
            board.unit(seat).hp.set(hp);
            board.unit(seat).animate("jolt");
            if harm == (Harm::Hit { weak: true }) {
                board.unit(seat).float("WEAK", "weak");
            }
            say(
                seat,
                &format::stat(amount),
                if matches!(harm, Harm::Tick(_)) { "tick" } else { "hit" },
                IMPACT,
            )
        }
        Event::Healed { seat, amount, hp } => {
            board.unit(seat).hp.set(hp);
            say(seat, &format!("+{}", format::stat(amount)), "heal", IMPACT)
        }
        Event::StatusGained { seat, status } => {
            set_chip(board, lineup, seat, &status);
            say(
                seat,
                &format!("+{}", status.label(lineup)),
                if status.hostile { "curse" } else { "boon" },
                ASIDE,
            )
        }
        Event::StatusChanged { seat, status } => {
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
            say(seat, "KO", "ko", FALL)
        }
        Event::Revived { seat, hp } => {
            board.unit(seat).hp.set(hp);
            say(seat, "Rises", "heal", FALL)
        }
        Event::Signature { boss, .. } => {
            let title = lineup.fighter(boss).signature.as_ref().map_or("", |(title, _)| title);
            say(boss, title, "weak", FALL)
        }
        Event::Ended { .. } => IMPACT,
    }
}

fn act(board: Board, lineup: &Lineup, user: Seat, used: MoveRef) -> Duration {
    let Some(used) = lineup.move_at(used) else { return Duration::ZERO };
    board.caption.set(Some((user, used.name.clone())));
    board.unit(user).animate(if used.is_attack() { "lunge" } else { "cast" });
    WIND_UP
}

fn set_chip(board: Board, lineup: &Lineup, seat: Seat, status: &Status) {
    let chip = status.chip(lineup);
    board.unit(seat).chips.update(|chips| match chips.iter_mut().find(|shown| shown.id == chip.id) {
        Some(shown) => *shown = chip,
        None => chips.push(chip),
    });
}
