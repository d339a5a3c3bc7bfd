//! The keyboard in battle.

use engine::battle::Action;
use leptos::prelude::*;

use super::Arena;
use crate::lessons::Tutor;
use crate::ui::{let_go_of_clicked_buttons, on_key};

pub const HELP: &str = "1–4 choose a move, U the ultimate.\n1–3, or ← → and Enter, choose its target.\n\
    ↑ ↓ turn to another unit.\nBackspace takes an order back; Esc stops aiming.\nEnter locks in. C opens the log.";

pub(super) fn bind(arena: Arena) {
    let tutor = use_context::<Tutor>();
    let_go_of_clicked_buttons();
    on_key(move |key| {
        untrack(|| arena.is_choosing() && !arena.shell.is_covered() && press(arena, tutor, key))
    });
}

fn press(arena: Arena, tutor: Option<Tutor>, key: &str) -> bool {
    let targets = arena.plan.with(|plan| plan.targets(&arena.battle.read()));
    let aiming = !targets.is_empty();
    let pointed = arena.pointed.get().and_then(|pointed| targets.iter().position(|&seat| seat == pointed));
    let digit = key.parse::<u8>().ok().and_then(|digit| digit.checked_sub(1));
    let stands_for = |anchor| tutor.into_iter().for_each(|tutor| tutor.notice_press(anchor));
    let choose = |anchor, action| {
        stands_for(anchor);
        arena.edit_plan(|plan, battle| plan.choose(battle, action));
    };
    let aim = |target| {
        stands_for("bt-target");
        arena.edit_plan(|plan, battle| plan.aim(battle, target));
    };
    match (key, digit) {
        (_, Some(position)) if aiming => {
            targets.iter().filter(|seat| seat.position() == position).copied().for_each(aim);
        }
        (_, Some(slot)) => choose("bt-move-slot", Action::Move(slot)),
        ("u", _) => choose("bt-ultimate", Action::Ultimate),
        ("arrowleft" | "arrowright", _) if aiming => {
            // Positions run outwards from the centre, so the two sides count in opposite directions.
            let outwards = (key == "arrowright") == arena.is_foe(targets[0]);
            let step = if outwards { 1 } else { targets.len() - 1 };
            arena.pointed.set(Some(targets[pointed.map_or(0, |index| (index + step) % targets.len())]));
        }
        ("arrowup" | "arrowdown", _) => arena.edit_plan(|plan, _| {
            let (seats, step) = (arena.side.seats(), if key == "arrowdown" { 1 } else { 2 });
            let mut others =
                (1..seats.len()).map(|turn| seats[(plan.active.index() + turn * step) % seats.len()]);
            if let Some(seat) = others.find(|&seat| plan.can_choose(seat)) {
                plan.select(seat);
            }
        }),
        ("enter" | " ", _) if aiming => aim(targets[pointed.unwrap_or(0)]),
        ("enter" | " ", _) => {
            stands_for("bt-lock-in");
            arena.lock_in();
        }
        ("backspace", _) => arena.edit_plan(|plan, _| plan.go_back()),
        ("escape", _) if aiming => arena.edit_plan(|plan, _| plan.go_back()),
        _ => return false,
    }
    true
}
