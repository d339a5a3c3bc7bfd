//! The keyboard in battle.

use engine::battle::Action;
use leptos::prelude::*;

use super::BattleState;
use crate::lessons::LessonGuide;
use crate::session::Game;
use crate::ui::{let_go_of_clicked_buttons, on_key};

pub const HELP: &str = "1–4 choose a move, U the ultimate.\n1–3, or ← → and Enter, choose its target.\n\
    ↑ ↓ turn to another unit.\nBackspace takes an order back; Esc stops aiming.\nEnter locks in. R repeats the last orders. C opens the log.";

pub(super) fn bind(scene: BattleState) {
    let (guide, settings) = (use_context::<LessonGuide>(), Game::get().settings);
    let_go_of_clicked_buttons();
    on_key(move |key| {
        // R may be bound to a hotkey, which then has it.
        let is_free = || settings.read().hotkeys.meaning(key).is_none() && !scene.shell.is_covered();
        untrack(|| {
            scene.is_choosing() && !scene.is_in_entrance.get() && is_free() && press(scene, guide, key)
        })
    });
}

fn press(scene: BattleState, guide: Option<LessonGuide>, key: &str) -> bool {
    let targets = scene.plan.with(|plan| plan.targets(&scene.battle.read()));
    let aiming = !targets.is_empty();
    let pointed = scene.pointed.get().and_then(|pointed| targets.iter().position(|&seat| seat == pointed));
    let digit = key.parse::<u8>().ok().and_then(|digit| digit.checked_sub(1));
    let stands_for = |anchor| guide.into_iter().for_each(|guide| guide.notice_press(anchor));
    let choose = |anchor, action| {
        stands_for(anchor);
        scene.edit_plan(|plan, battle| plan.choose(battle, action));
    };
    let aim = |target| {
        stands_for("bt-target");
        scene.edit_plan(|plan, battle| plan.aim(battle, target));
    };
    match (key, digit) {
        (_, Some(position)) if aiming => {
            targets.iter().filter(|seat| seat.position() == position).copied().for_each(aim);
        }
        (_, Some(slot)) => choose("bt-move-slot", Action::Move(slot)),
        ("u", _) => choose("bt-ultimate", Action::Ultimate),
        ("arrowleft" | "arrowright", _) if aiming => {
            // Positions run outwards from the centre, so the two sides count in opposite directions.
            let outwards = (key == "arrowright") == scene.is_foe(targets[0]);
            let step = if outwards { 1 } else { targets.len() - 1 };
            scene.pointed.set(Some(targets[pointed.map_or(0, |index| (index + step) % targets.len())]));
        }
        ("arrowup" | "arrowdown", _) => scene.edit_plan(|plan, _| {
            let (seats, step) = (scene.side.seats(), if key == "arrowdown" { 1 } else { 2 });
            let mut others =
                (1..seats.len()).map(|turn| seats[(plan.active.index() + turn * step) % seats.len()]);
            if let Some(seat) = others.find(|&seat| plan.can_choose(seat)) {
                plan.select(seat);
            }
        }),
        ("enter" | " ", _) if aiming => aim(targets[pointed.unwrap_or(0)]),
        ("enter" | " ", _) => {
            stands_for("bt-lock-in");
            scene.lock_in();
        }
        ("r", _) if !scene.autoplayed.get() => scene.repeat_orders(),
        ("backspace", _) => scene.edit_plan(|plan, _| plan.go_back()),
        ("escape", _) if aiming => scene.edit_plan(|plan, _| plan.go_back()),
        _ => return false,
    }
    true
}
